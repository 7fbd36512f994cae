/* Finds where the traces of a file begin and end, and hands out their lines in order. */
#include "shared/move_limit.h"
#include "trace/header.h"
#include "trace/prose.h"
#include "trace/recorded_move.h"

#include <inttypes.h>
#include <misdeal/plugin/scan.h>
#include <stdlib.h>

struct misdeal_reader {
    misdeal_decoder *decoder;
    const misdeal_opening *fallback;
    misdeal_statement statement;
    bool holds_statement; /* it has been looked at, but not used */
    bool has_answered;    /* a trace or an error has been given for this file */
    bool is_muted;        /* after one stray line, those up to the next trace are not reported */
    /* The current trace. */
    bool in_trace;
    size_t quote_depth;
    bool is_recording;
    uint64_t line_count, move_count; /* after its opening */
    uint64_t end_line;
};

/* What the prose above a trace without `misdeal 1` had in it. */
typedef struct preamble {
    uint64_t header_line;   /* the first that reads as `game`, `rules` or `seed` */
    bool contradicts;       /* one of those differs from the fallback */
    uint64_t doubtful_line; /* the last statement, if it could have been a move after all */
} preamble;

misdeal_reader *misdeal_reader_new(FILE *stream, const misdeal_opening *fallback) {
    misdeal_reader *reader = misdeal_allocate(1, sizeof *reader);
    reader->decoder = misdeal_decoder_new(stream);
    /* Moves replayed from a seed that nobody gave would only seem to diverge. */
    const bool is_whole = fallback != NULL && fallback->game[0] != '\0' && !fallback->lacks_seed;
    reader->fallback = is_whole ? fallback : NULL;
    return reader;
}

void misdeal_reader_free(misdeal_reader *reader) {
    if (reader != NULL) {
        misdeal_decoder_free(reader->decoder);
        free(reader->statement.watcher);
        free(reader);
    }
}

void misdeal_reader_watch_comments(misdeal_reader *reader, misdeal_comment_visitor *visit,
                                   void *context) {
    free(reader->statement.watcher);
    reader->statement.watcher = misdeal_allocate(1, sizeof *reader->statement.watcher);
    reader->statement.watcher->visit = visit;
    reader->statement.watcher->context = context;
}

/* Makes `reader->statement` the next one that is not used up. */
static misdeal_reading look(misdeal_reader *reader, misdeal_input_error *error) {
    if (reader->holds_statement) {
        return MISDEAL_READ_OK;
    }
    const misdeal_reading reading =
        misdeal_statement_next(reader->decoder, &reader->statement, error);
    reader->holds_statement = reading == MISDEAL_READ_OK;
    return reading;
}

static bool starts_trace(const misdeal_statement *statement, uint32_t *version) {
    return statement->keyword == MISDEAL_KEYWORD_MISDEAL &&
           misdeal_version_parse(statement->text, version);
}

/* As look, but finished where the trace ends: at a fence, where its quotation stops, at the next
 * trace, and after `end`. */
static misdeal_reading look_within_trace(misdeal_reader *reader, misdeal_input_error *error) {
    if (!reader->in_trace) {
        return MISDEAL_READ_FINISHED;
    }
    const misdeal_reading reading = look(reader, error);
    const misdeal_statement *statement = &reader->statement;
    uint32_t version = 0;
    reader->in_trace = reading == MISDEAL_READ_OK && !statement->after_fence &&
                       statement->quote_depth >= reader->quote_depth &&
                       !starts_trace(statement, &version);
    return reading == MISDEAL_READ_OK && !reader->in_trace ? MISDEAL_READ_FINISHED : reading;
}

/* Refuses a statement that is wrong wherever in a trace it stands. */
static bool check_statement(const misdeal_statement *statement, misdeal_text *error) {
    if (statement->flaw != NULL) {
        return misdeal_refuse(error, "%s", statement->flaw);
    }
    if (statement->keyword == MISDEAL_KEYWORD_MISDEAL) {
        return misdeal_refuse(error, "'misdeal' takes the format's version alone: 'misdeal %d'",
                              MISDEAL_TRACE_VERSION);
    }
    if (statement->keyword != MISDEAL_KEYWORD_UNKNOWN) {
        return true;
    }
    size_t edits = 0;
    const misdeal_keyword nearest = misdeal_keyword_nearest(statement->text, &edits);
    const size_t length = strcspn(statement->text, " ");
    misdeal_text_format(error, "unknown keyword '%.*s'", length < 40 ? (int)length : 40,
                        statement->text);
    if (nearest != MISDEAL_KEYWORD_UNKNOWN && edits <= 2) {
        return misdeal_refuse(error, "; did you mean '%s'?", misdeal_keyword_name(nearest));
    }
    return misdeal_refuse(error,
                          "; a move starts with its seat, as in 'p1', and a remark with '#'");
}

/* ---- Finding a trace ---- */

static misdeal_reading skip_rest_of_trace(misdeal_reader *reader, misdeal_input_error *error) {
    misdeal_reading reading;
    while ((reading = look_within_trace(reader, error)) == MISDEAL_READ_OK) {
        reader->holds_statement = false;
        if (reader->statement.keyword == MISDEAL_KEYWORD_END && *reader->statement.rest == '\0') {
            reader->end_line = reader->statement.number;
            reader->in_trace = false;
        }
    }
    return reading;
}

static void begin_trace(misdeal_reader *reader) {
    *reader = (misdeal_reader){.decoder = reader->decoder,
                               .fallback = reader->fallback,
                               .statement = reader->statement,
                               .holds_statement = reader->holds_statement,
                               .in_trace = true,
                               .quote_depth = reader->statement.quote_depth};
    reader->statement.after_fence = false;
}

static misdeal_reading read_opening(misdeal_reader *reader, misdeal_opening *opening,
                                    misdeal_input_error *error) {
    const misdeal_statement *statement = &reader->statement;
    misdeal_header header = {.opening = opening};
    misdeal_text message = MISDEAL_TEXT(error->message);
    misdeal_reading reading;
    while ((reading = look_within_trace(reader, error)) == MISDEAL_READ_OK &&
           (statement->keyword < MISDEAL_KEYWORD_START ||
            statement->keyword == MISDEAL_KEYWORD_UNKNOWN)) {
        reader->holds_statement = false;
        if (!check_statement(statement, &message) ||
            !misdeal_header_add(&header, statement, &message)) {
            if (header.is_past_limit) {
                misdeal_decoder_stop(reader->decoder); /* there may be no end to them */
            }
            error->line = statement->number;
            return MISDEAL_READ_ERROR;
        }
    }
    if (reading != MISDEAL_READ_ERROR && opening->game[0] == '\0') {
        return misdeal_reading_error(error, opening->first_line,
                                     "this trace names no game: 'game NAME' must come next");
    }
    return reading == MISDEAL_READ_ERROR ? reading : MISDEAL_READ_OK;
}

static misdeal_reading read_versioned(misdeal_reader *reader, uint32_t version,
                                      misdeal_opening *opening, misdeal_input_error *error) {
    const misdeal_statement *statement = &reader->statement;
    reader->holds_statement = false;
    begin_trace(reader);
    if (statement->flaw != NULL) {
        return misdeal_reading_error(error, statement->number, "%s", statement->flaw);
    }
    if (version != MISDEAL_TRACE_VERSION) {
        return misdeal_reading_error(
            error, statement->number, "this trace is in format %.20s, and this misdeal reads %d%s",
            statement->rest, MISDEAL_TRACE_VERSION, version == 0 ? "" : "; upgrade misdeal");
    }
    opening->first_line = statement->number;
    return read_opening(reader, opening, error);
}

/* Deals with a line that was meant for misdeal, but has no `misdeal 1` above it. */
static misdeal_reading read_stray(misdeal_reader *reader, const preamble *above,
                                  misdeal_opening *opening, misdeal_input_error *error) {
    const misdeal_statement *statement = &reader->statement;
    const bool may_fall_back = reader->fallback != NULL && !reader->has_answered;
    if (may_fall_back && !above->contradicts) {
        begin_trace(reader);
        if (above->doubtful_line != 0) {
            return misdeal_reading_error(error, above->doubtful_line,
                                         "is this line a move or a remark? Put 'misdeal 1' and "
                                         "'game NAME' above a move, or '#' before a remark");
        }
        misdeal_opening_copy(opening, reader->fallback);
        opening->first_line = statement->number;
        return read_opening(reader, opening, error);
    }
    reader->holds_statement = false;
    reader->is_muted = true;
    if (statement->flaw != NULL) {
        return misdeal_reading_error(error, statement->number, "%s", statement->flaw);
    }
    if (above->header_line != 0) {
        return misdeal_reading_error(error, above->header_line,
                                     "a trace starts with 'misdeal %d'; put that above this line",
                                     MISDEAL_TRACE_VERSION);
    }
    misdeal_text message = MISDEAL_TEXT(error->message);
    misdeal_text_format(&message, "'%.60s' stands outside any trace", statement->text);
    if (reader->end_line != 0) {
        misdeal_text_format(&message, ", after the 'end' on line %" PRIu64, reader->end_line);
    } else if (reader->has_answered) {
        misdeal_text_add(&message, ": the one above ends with its code fence or quotation");
    } else {
        misdeal_text_add(&message, ": put 'misdeal 1' and 'game NAME' above it, or give --game "
                                   "and --seed; a remark starts with '#'");
    }
    error->line = statement->number;
    return MISDEAL_READ_ERROR;
}

static void note_prose(const misdeal_reader *reader, preamble *above) {
    const misdeal_statement *statement = &reader->statement;
    const misdeal_keyword keyword = statement->keyword;
    const bool could_be_move =
        keyword == MISDEAL_KEYWORD_SEAT &&
        misdeal_is_word_character(statement->rest[statement->rest_length - 1]);
    above->doubtful_line = could_be_move ? statement->number : 0;
    if (keyword < MISDEAL_KEYWORD_GAME || keyword > MISDEAL_KEYWORD_SEED) {
        return;
    }
    const misdeal_opening given = reader->fallback ? *reader->fallback : (misdeal_opening){0};
    misdeal_opening told = given;
    if (misdeal_header_parse(keyword, statement->rest, &told, NULL)) {
        above->header_line = above->header_line != 0 ? above->header_line : statement->number;
        above->contradicts |= strcmp(told.game, given.game) != 0 || told.seed != given.seed ||
                              told.rules != given.rules;
    }
}

static misdeal_reading find_trace(misdeal_reader *reader, misdeal_opening *opening,
                                  misdeal_input_error *error) {
    const misdeal_statement *statement = &reader->statement;
    preamble above = {0};
    misdeal_reading reading;
    while ((reading = look(reader, error)) == MISDEAL_READ_OK) {
        uint32_t version = 0;
        if (starts_trace(statement, &version)) {
            return read_versioned(reader, version, opening, error);
        }
        above.doubtful_line = statement->after_fence ? 0 : above.doubtful_line;
        const bool opens_position = reader->fallback != NULL && *statement->rest == '\0' &&
                                    statement->keyword == MISDEAL_KEYWORD_EXACT;
        /* Where bare moves are awaited, any line is as likely to be one as in a fence. */
        const bool is_code = statement->in_fence || reader->fallback != NULL;
        if (!reader->is_muted && (opens_position || misdeal_reads_as_trace(statement->text, is_code,
                                                                           reader->has_answered))) {
            return read_stray(reader, &above, opening, error);
        }
        note_prose(reader, &above);
        reader->holds_statement = false;
    }
    if (reading == MISDEAL_READ_FINISHED && !reader->has_answered) {
        return misdeal_reading_error(error, above.header_line != 0 ? above.header_line : 1,
                                     "found no trace: one starts with the line 'misdeal %d'",
                                     MISDEAL_TRACE_VERSION);
    }
    return reading;
}

misdeal_reading misdeal_reader_next_trace(misdeal_reader *reader, misdeal_opening *opening,
                                          misdeal_input_error *error) {
    misdeal_opening_clear(opening);
    misdeal_reading reading = skip_rest_of_trace(reader, error);
    if (reading != MISDEAL_READ_ERROR) {
        reading = find_trace(reader, opening, error);
    }
    reader->has_answered = true;
    return reading;
}

/* ---- The lines of a trace ---- */

static bool check_place(const misdeal_reader *reader, misdeal_text *error) {
    const misdeal_keyword keyword = reader->statement.keyword;
    if (keyword == MISDEAL_KEYWORD_START && reader->is_recording) {
        return misdeal_refuse(error, "'start' is given twice");
    }
    if (keyword <= MISDEAL_KEYWORD_START && reader->line_count > 0) {
        return misdeal_refuse(error, "'%s' must come before %smoves and checks",
                              misdeal_keyword_name(keyword),
                              reader->is_recording ? "'start', " : "all ");
    }
    return true;
}

/* `Island #2` is a slip for `Island#2`. Read as a comment, it would play another Island. */
static bool check_comment(const misdeal_statement *statement, const misdeal_line *line,
                          misdeal_text *error) {
    const bool ends_in_move = line->kind == MISDEAL_LINE_MOVE || line->kind == MISDEAL_LINE_TRY ||
                              (line->kind == MISDEAL_LINE_REJECT && *line->value == '\0');
    if (statement->comment == NULL || !misdeal_is_digit(*statement->comment) || !ends_in_move) {
        return true;
    }
    const int length = (int)strspn(statement->comment, "0123456789");
    return misdeal_refuse(error,
                          "' #%.*s' after a move: if it is part of a name, leave out the space "
                          "before '#'; if it is a comment, put one after",
                          length < 20 ? length : 20, statement->comment);
}

/* A recording that breaks off within a hash still has the whole of that move. */
static void drop_unfinished_hash(misdeal_statement *statement) {
    char *mark = strstr(statement->rest, " @");
    if (mark != NULL && statement->keyword == MISDEAL_KEYWORD_SEAT) {
        const size_t digit_count = strspn(mark + 2, "0123456789abcdef");
        if (digit_count < MISDEAL_HASH_DIGITS && mark[2 + digit_count] == '\0') {
            *mark = '\0';
            statement->rest_length = (size_t)(mark - statement->rest);
        }
    }
}

static bool count_line(misdeal_reader *reader, const misdeal_line *line, misdeal_text *error) {
    reader->line_count++;
    reader->is_recording |= line->kind == MISDEAL_LINE_START;
    if (line->kind == MISDEAL_LINE_END) {
        reader->end_line = line->number;
        reader->in_trace = false;
    }
    reader->move_count += line->kind == MISDEAL_LINE_MOVE || line->kind == MISDEAL_LINE_TRY;
    if (reader->move_count > MISDEAL_TRACE_MOVE_MAX) {
        misdeal_decoder_stop(reader->decoder);
        return misdeal_refuse(error, "too many moves: the limit is ten million");
    }
    return true;
}

static misdeal_reading read_any_line(misdeal_reader *reader, misdeal_line *line,
                                     misdeal_input_error *error) {
    const misdeal_reading reading = look_within_trace(reader, error);
    if (reading != MISDEAL_READ_OK) {
        return reading;
    }
    reader->holds_statement = false;
    misdeal_statement *statement = &reader->statement;
    const bool breaks_off = statement->unfinished && reader->is_recording;
    if (breaks_off) {
        drop_unfinished_hash(statement);
    }
    misdeal_text message = MISDEAL_TEXT(error->message);
    const bool is_valid = check_statement(statement, &message) && check_place(reader, &message) &&
                          misdeal_line_parse(statement->keyword, statement->rest,
                                             statement->rest_length, line, &message) &&
                          check_comment(statement, line, &message);
    line->number = statement->number;
    if (is_valid && count_line(reader, line, &message)) {
        return MISDEAL_READ_OK;
    }
    if (breaks_off) {
        misdeal_text_add(&message, " (the recording is cut short within this line)");
    }
    error->line = statement->number;
    return MISDEAL_READ_ERROR;
}

misdeal_reading misdeal_reader_next_line(misdeal_reader *reader, misdeal_line *line,
                                         misdeal_input_error *error) {
    const bool may_be_move = reader->in_trace && !reader->holds_statement &&
                             reader->quote_depth == 0 &&
                             reader->move_count < MISDEAL_TRACE_MOVE_MAX;
    if (may_be_move && misdeal_recorded_move_take(reader->decoder, line)) {
        reader->line_count++;
        reader->move_count++;
        return MISDEAL_READ_OK;
    }
    return read_any_line(reader, line, error);
}

bool misdeal_has_room_for_too_many_moves(uint64_t size) {
    return size / strlen("p1 x\n") >= MISDEAL_TRACE_MOVE_MAX;
}

bool misdeal_has_too_many_moves(FILE *stream, uint64_t size, const misdeal_opening *fallback,
                                misdeal_input_error *error) {
    if (!misdeal_has_room_for_too_many_moves(size)) {
        return false;
    }
    misdeal_reader *reader = misdeal_reader_new(stream, fallback);
    misdeal_opening opening = {0};
    misdeal_reading reading;
    while (reader->move_count <= MISDEAL_TRACE_MOVE_MAX &&
           (reading = misdeal_reader_next_trace(reader, &opening, error)) !=
               MISDEAL_READ_FINISHED) {
        misdeal_line line;
        while (reading == MISDEAL_READ_OK) {
            reading = misdeal_reader_next_line(reader, &line, error);
            if (reading == MISDEAL_READ_OK && reader->in_trace && reader->quote_depth == 0) {
                reader->move_count += misdeal_decoder_skip_moves(
                    reader->decoder, MISDEAL_TRACE_MOVE_MAX - reader->move_count);
            }
        }
    }
    const bool has_too_many = reader->move_count > MISDEAL_TRACE_MOVE_MAX;
    misdeal_opening_clear(&opening);
    misdeal_reader_free(reader);
    return has_too_many;
}
