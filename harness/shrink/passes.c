/* The passes that make a trace simpler, and the order that says what is simpler. */
#include "shrink/passes.h"
#include "process/process.h"
#include "run/cost.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    /* Runs of lines up to this long are tried at every place: a turn is a few moves, which go
     * together or not at all. */
    SLIDING_RUN_MAX = 4,
    THOROUGH_SLIDING_RUN_MAX = 16,
    SEEDS_TRIED = 3,
    LOST_SECONDS_MAX = 5,
    PLAYS_MIN = 256 /* of the best trace, however slow the game */
};

/* ---- Lists ---- */

/* So many copies of one item of a list. */
typedef struct item_run {
    const char *name;
    int length;
    size_t copies;
} item_run;

/* Reads the run at `*cursor`. Returns false at the end of the list. */
static bool take_run(const char **cursor, item_run *run) {
    if (misdeal_at_end(*cursor)) {
        return false;
    }
    run->copies = misdeal_take_copies(cursor);
    run->name = misdeal_skip_spaces(*cursor);
    run->length = (int)strcspn(run->name, ",;");
    *cursor = run->name + run->length;
    misdeal_take_separator(cursor);
    return true;
}

size_t misdeal_list_count(const char *list) {
    if (strcasecmp(list, "none") == 0) {
        return 0;
    }
    size_t count = 0;
    for (item_run run; take_run(&list, &run);) {
        count += run.copies;
    }
    return count;
}

static void write_run(FILE *stream, const item_run *run) {
    if (run->copies > 0) {
        fputs(ftell(stream) > 0 ? ", " : "", stream);
        if (run->copies > 1) {
            fprintf(stream, "%zu ", run->copies);
        }
        fprintf(stream, "%.*s", run->length, run->name);
    }
}

char *misdeal_list_without(const char *list, size_t first, size_t count) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&text, &length);
    item_run unwritten = {.name = ""};
    size_t start = 0;
    for (item_run run; take_run(&list, &run);) {
        const size_t end = start + run.copies;
        const size_t cut_start = first > start ? first : start;
        const size_t cut_end = first + count < end ? first + count : end;
        run.copies -= cut_end > cut_start ? cut_end - cut_start : 0;
        start = end;
        if (run.length == unwritten.length &&
            memcmp(run.name, unwritten.name, (size_t)run.length) == 0) {
            unwritten.copies += run.copies;
        } else if (run.copies > 0) {
            write_run(stream, &unwritten);
            unwritten = run;
        }
    }
    write_run(stream, &unwritten);
    fputs(ftell(stream) == 0 ? "none" : "", stream);
    fclose(stream);
    return text;
}

char *misdeal_list_without_item(const char *list, const char *name) {
    const char *cursor = list;
    size_t first = 0;
    for (item_run run; take_run(&cursor, &run); first += run.copies) {
        if ((size_t)run.length == strlen(name) && memcmp(run.name, name, strlen(name)) == 0) {
            return misdeal_list_without(list, first, run.copies);
        }
    }
    return misdeal_copy_string(list);
}

/* ---- The parts of a trace ---- */

typedef enum trace_part { LINES, OPTIONS, SETS } trace_part;

static size_t count_lines(const misdeal_trace *trace, trace_part part) {
    if (part == LINES) {
        return trace->count;
    }
    return part == OPTIONS ? trace->opening.options.count : trace->opening.sets.count;
}

/* Returns a line's move, or the value that it assigns. */
static const char *value_of(const misdeal_trace *trace, trace_part part, size_t line) {
    if (part == LINES) {
        return trace->lines[line].text;
    }
    return (part == OPTIONS ? &trace->opening.options : &trace->opening.sets)->items[line].value;
}

enum { MEASURE_COUNT = 3 };

/* Writes what makes a trace less simple, the weightiest first, and returns its text to free(). */
static char *measure(const misdeal_trace *trace, size_t measures[MEASURE_COUNT]) {
    char *text = misdeal_trace_text(trace);
    measures[0] = count_lines(trace, OPTIONS) + count_lines(trace, SETS);
    measures[1] = 0;
    for (trace_part part = LINES; part <= SETS; part++) {
        for (size_t line = 0; line < count_lines(trace, part); line++) {
            measures[1] += misdeal_list_count(value_of(trace, part, line));
        }
    }
    measures[2] = strlen(text);
    return text;
}

bool misdeal_trace_is_simpler(const misdeal_trace *left, const misdeal_trace *right) {
    if (left->count != right->count) {
        return left->count < right->count;
    }
    size_t left_measures[MEASURE_COUNT];
    size_t right_measures[MEASURE_COUNT];
    char *left_text = measure(left, left_measures);
    char *right_text = measure(right, right_measures);
    size_t index = 0;
    while (index < MEASURE_COUNT && left_measures[index] == right_measures[index]) {
        index++;
    }
    const bool simpler = index < MEASURE_COUNT ? left_measures[index] < right_measures[index]
                                               : strcmp(left_text, right_text) < 0;
    free(left_text);
    free(right_text);
    return simpler;
}

/* ---- Candidates ---- */

void misdeal_shrinker_allow(misdeal_shrinker *shrinker, const misdeal_plugin *plugin,
                            uint64_t moves) {
    const uint64_t share = misdeal_budget(plugin, moves);
    const uint64_t plays = (uint64_t)PLAYS_MIN * (shrinker->best->count + 1);
    const uint64_t least = plays < moves ? plays : moves;
    shrinker->work_limit = shrinker->work + (share > least ? share : least);
    shrinker->engine = plugin->engine;
    if (plugin->engine != NULL) {
        shrinker->lost_limit = plugin->engine->seconds_lost(plugin->engine) + LOST_SECONDS_MAX;
    }
}

bool misdeal_shrinker_is_late(const misdeal_shrinker *shrinker) {
    return shrinker->deadline != 0 && misdeal_wall_seconds() >= shrinker->deadline;
}

bool misdeal_shrinker_goes_on(const misdeal_shrinker *shrinker) {
    const misdeal_engine *engine = shrinker->engine;
    return shrinker->work < shrinker->work_limit && !misdeal_shrinker_is_late(shrinker) &&
           (engine == NULL || engine->seconds_lost(engine) < shrinker->lost_limit) &&
           (shrinker->outlasts_stop || misdeal_stop_signal() == 0);
}

bool misdeal_shrinker_adopt(misdeal_shrinker *shrinker, misdeal_trace *played) {
    if (shrinker->accept != NULL && !shrinker->accept(shrinker, played)) {
        misdeal_trace_clear(played);
        return false;
    }
    misdeal_trace_clear(shrinker->best);
    *shrinker->best = *played;
    *played = (misdeal_trace){0};
    return true;
}

bool misdeal_shrinker_try(misdeal_shrinker *shrinker, const misdeal_trace *candidate) {
    misdeal_trace played = {0};
    const bool holds =
        misdeal_shrinker_goes_on(shrinker) && shrinker->predicate(shrinker, candidate, &played);
    shrinker->lines_unchanged = 0;
    if (holds && misdeal_trace_is_simpler(&played, shrinker->best)) {
        return misdeal_shrinker_adopt(shrinker, &played);
    }
    misdeal_trace_clear(&played);
    return false;
}

/* Takes out `count` lines from `first` on, or if `value` is not null gives that to the first. */
typedef struct line_edit {
    size_t first, count;
    const char *value;
} line_edit;

/* The candidate borrows the best trace's strings, which cost as much to copy as to play. */
static bool try_lines(misdeal_shrinker *shrinker, line_edit edit) {
    const misdeal_trace *best = shrinker->best;
    misdeal_trace candidate = *best;
    candidate.count = candidate.capacity = best->count - edit.count;
    candidate.lines = misdeal_allocate(best->count, sizeof *best->lines);
    memcpy(candidate.lines, best->lines, edit.first * sizeof *best->lines);
    memcpy(candidate.lines + edit.first, best->lines + edit.first + edit.count,
           (candidate.count - edit.first) * sizeof *best->lines);
    if (edit.value != NULL) {
        candidate.lines[edit.first].text = edit.value;
    }
    shrinker->lines_unchanged = edit.first;
    const bool improved = misdeal_shrinker_try(shrinker, &candidate);
    free(candidate.lines);
    return improved;
}

static bool try_edit(misdeal_shrinker *shrinker, trace_part part, line_edit edit) {
    if (part == LINES) {
        return try_lines(shrinker, edit);
    }
    /* An engine need not check its options, so it is sent no value that nobody gave it. */
    if (part == OPTIONS && edit.value != NULL && shrinker->engine != NULL) {
        return false;
    }
    misdeal_trace candidate = misdeal_trace_copy(shrinker->best);
    misdeal_assignments *lines =
        part == OPTIONS ? &candidate.opening.options : &candidate.opening.sets;
    for (size_t left = edit.count; left > 0; left--) {
        misdeal_assignments_remove(lines, edit.first + left - 1);
    }
    if (edit.value != NULL) {
        free((void *)lines->items[edit.first].value);
        lines->items[edit.first].value = misdeal_copy_string(edit.value);
    }
    const bool improved = misdeal_shrinker_try(shrinker, &candidate);
    misdeal_trace_clear(&candidate);
    return improved;
}

/* ---- Taking away lines and items ---- */

#define WHOLE_LINES SIZE_MAX

/* What a sweep takes away: the whole lines of a part, or the items of one line. */
typedef struct sweep {
    trace_part part;
    size_t line;
} sweep;

/* Returns where the list of a line starts in its value: in a move, after the verb. */
static size_t list_start(trace_part part, const char *value) {
    const size_t verb_length = strcspn(value, " ");
    return part == LINES ? verb_length + (value[verb_length] == ' ') : 0;
}

static size_t count_kept(const misdeal_shrinker *shrinker, sweep what) {
    const misdeal_assignments *sets = &shrinker->best->opening.sets;
    return what.part == SETS && what.line < sets->count && shrinker->items_kept != NULL
               ? shrinker->items_kept(shrinker, sets->items[what.line].name)
               : 0;
}

static size_t count_removable(const misdeal_shrinker *shrinker, sweep what) {
    const size_t all = count_lines(shrinker->best, what.part);
    const size_t kept = what.part == LINES ? shrinker->last_lines_kept : 0;
    const size_t line_count = all > kept ? all - kept : 0;
    if (what.line == WHOLE_LINES) {
        return line_count;
    }
    if (what.line >= line_count) {
        return 0;
    }
    const char *value = value_of(shrinker->best, what.part, what.line);
    const char *list = value + list_start(what.part, value);
    const bool is_number = list[strspn(list, "-0123456789")] == '\0';
    return is_number ? 0 : misdeal_list_count(list);
}

static bool try_without(misdeal_shrinker *shrinker, sweep what, size_t first, size_t count) {
    if (count + count_kept(shrinker, what) > count_removable(shrinker, what)) {
        return false;
    }
    if (what.line == WHOLE_LINES) {
        return try_edit(shrinker, what.part, (line_edit){.first = first, .count = count});
    }
    const char *value = value_of(shrinker->best, what.part, what.line);
    const size_t start = list_start(what.part, value);
    char *list = misdeal_list_without(value + start, first, count);
    char *shorter = misdeal_format_string("%.*s%s", (int)start, value, list);
    const bool improved =
        try_edit(shrinker, what.part, (line_edit){.first = what.line, .value = shorter});
    free(shorter);
    free(list);
    return improved;
}

/* Tries to take away each run of `length`, `stride` apart. It starts at the end, where a gap upsets
 * the fewest later moves. */
static bool sweep_runs(misdeal_shrinker *shrinker, sweep what, size_t length, size_t stride) {
    bool improved = false;
    for (size_t end = count_removable(shrinker, what);
         end >= length && misdeal_shrinker_goes_on(shrinker);) {
        const bool removed = try_without(shrinker, what, end - length, length);
        const size_t step = removed ? length : stride;
        const size_t count = count_removable(shrinker, what);
        end = end > step ? end - step : 0;
        end = end < count ? end : count;
        improved |= removed;
    }
    return improved;
}

/* Takes away all at once, then halves, quarters and so on down to single ones. */
static bool sweep_all(misdeal_shrinker *shrinker, sweep what) {
    const bool slides = what.part == LINES && what.line == WHOLE_LINES;
    const bool overlaps = slides && shrinker->thorough;
    const size_t lines_sliding_max = overlaps ? THOROUGH_SLIDING_RUN_MAX : SLIDING_RUN_MAX;
    const size_t sliding_max = slides ? lines_sliding_max : 1;
    bool improved = false;
    for (size_t length = count_removable(shrinker, what); length > 0;) {
        if (length <= sliding_max) {
            improved |= sweep_runs(shrinker, what, length--, 1);
        } else {
            improved |= sweep_runs(shrinker, what, length, overlaps ? length / 4 : length);
            length = length / 2 > sliding_max ? length / 2 : sliding_max;
        }
    }
    return improved;
}

/* ---- Lowering numbers ---- */

/* Returns whether a line's value is a number, and stores it. */
static bool read_number(const misdeal_trace *trace, sweep what, int64_t *number) {
    const char *value =
        what.line < count_lines(trace, what.part) ? value_of(trace, what.part, what.line) : "";
    return misdeal_take_number(&value, number) && misdeal_at_end(value);
}

/* Tries 0, 1 and 2, then halves the way between what holds and what does not. */
static bool lower_number(misdeal_shrinker *shrinker, sweep what) {
    bool improved = false;
    int64_t too_low = -1;
    int64_t number = 0;
    while (read_number(shrinker->best, what, &number) && number > too_low + 1 &&
           misdeal_shrinker_goes_on(shrinker)) {
        const int64_t lower = too_low < 2 ? too_low + 1 : too_low + (number - too_low) / 2;
        char *value = misdeal_format_string("%" PRId64, lower);
        if (try_edit(shrinker, what.part, (line_edit){.first = what.line, .value = value})) {
            improved = true;
        } else {
            too_low = lower;
        }
        free(value);
    }
    return improved;
}

/* ---- The passes ---- */

static bool shrink_move_items(misdeal_shrinker *shrinker) {
    bool improved = false;
    for (size_t line = 0; line < shrinker->best->count; line++) {
        const sweep items = {LINES, line};
        /* A move with one argument has no list to shorten. */
        improved |= count_removable(shrinker, items) > 1 && sweep_all(shrinker, items);
    }
    return improved;
}

static bool shrink_assignments(misdeal_shrinker *shrinker, trace_part part) {
    bool improved = sweep_all(shrinker, (sweep){part, WHOLE_LINES});
    for (size_t line = 0; line < count_lines(shrinker->best, part); line++) {
        const sweep items = {part, line};
        improved |= sweep_all(shrinker, items);
        improved |= count_kept(shrinker, items) == 0 && lower_number(shrinker, items);
    }
    return improved;
}

static bool lower_seed(misdeal_shrinker *shrinker) {
    bool improved = false;
    for (uint64_t seed = 1; seed <= SEEDS_TRIED && seed < shrinker->best->opening.seed; seed++) {
        misdeal_trace candidate = *shrinker->best;
        candidate.opening.seed = seed;
        improved |= misdeal_shrinker_try(shrinker, &candidate);
    }
    return improved;
}

bool misdeal_shrink_once(misdeal_shrinker *shrinker, unsigned passes) {
    bool improved =
        (passes & MISDEAL_SHRINK_LINES) != 0 && sweep_all(shrinker, (sweep){LINES, WHOLE_LINES});
    improved |= (passes & MISDEAL_SHRINK_MOVE_ITEMS) != 0 && shrink_move_items(shrinker);
    improved |= (passes & MISDEAL_SHRINK_OPTIONS) != 0 && shrink_assignments(shrinker, OPTIONS);
    improved |= (passes & MISDEAL_SHRINK_SETS) != 0 && shrink_assignments(shrinker, SETS);
    improved |= (passes & MISDEAL_SHRINK_SEED) != 0 && lower_seed(shrinker);
    return improved;
}

bool misdeal_shrink_trace(misdeal_shrinker *shrinker, unsigned passes) {
    bool improved = false;
    while (misdeal_shrink_once(shrinker, passes)) {
        improved = true;
    }
    return improved;
}
