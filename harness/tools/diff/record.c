/* Packs games into a record, and unpacks them as traces. */
#include "tools/diff/private.h"

#include <stdlib.h>

/* Room for the texts of any batch of fresh games. Pages that are never touched cost nothing. */
enum { USUAL_TEXT_BYTES = 8 << 20 };

static size_t record_size(size_t capacity, size_t byte_capacity) {
    return sizeof(diff_record) + capacity * sizeof(diff_step) + byte_capacity;
}

static diff_record *share_record(size_t capacity, size_t byte_capacity) {
    diff_record *record = misdeal_share(record_size(capacity, byte_capacity));
    record->capacity = capacity;
    record->byte_capacity = byte_capacity;
    record->bytes = (char *)(record->steps + capacity);
    record->stream = fmemopen(record->bytes, byte_capacity, "w");
    if (record->stream == NULL) {
        misdeal_fatal("cannot get memory");
    }
    return record;
}

diff_record *diff_record_new(size_t capacity, size_t extra_bytes) {
    return share_record(capacity,
                        capacity * (sizeof(misdeal_line) + 2) + USUAL_TEXT_BYTES + extra_bytes);
}

diff_record *diff_record_like(const diff_record *other) {
    diff_record *record = share_record(other->capacity, other->byte_capacity);
    record->only_options = other->only_options;
    return record;
}

void diff_record_free(diff_record *record) {
    if (record != NULL) {
        fclose(record->stream);
        misdeal_unshare(record, record_size(record->capacity, record->byte_capacity));
    }
}

static size_t start_of(const diff_record *record, size_t step) {
    return step > 0 ? record->steps[step - 1].end : 0;
}

static bool add_step(diff_record *record, diff_step_kind kind, uint64_t line, size_t end) {
    if (record->count == record->capacity || end >= record->byte_capacity) {
        return false;
    }
    record->steps[record->count++] = (diff_step){.kind = kind, .line = line, .end = end};
    return true;
}

bool diff_record_add_opening(diff_record *record, const misdeal_opening *opening) {
    const size_t start = start_of(record, record->count);
    const size_t size =
        misdeal_opening_pack(opening, record->bytes + start, record->byte_capacity - start);
    return add_step(record, DIFF_OPENING, opening->first_line, start + size);
}

bool diff_record_add_line(diff_record *record, const misdeal_line *line) {
    /* Each process has its own copy of the stream, which knows nothing of the others' steps. */
    fseek(record->stream, (long)start_of(record, record->count), SEEK_SET);
    misdeal_line_pack(line, record->stream);
    return fflush(record->stream) == 0 &&
           add_step(record, line->kind == MISDEAL_LINE_MOVE ? DIFF_MOVE : DIFF_PROBE, line->number,
                    (size_t)ftell(record->stream));
}

uint64_t diff_record_count(const diff_record *record, size_t step_count, diff_step_kind kind) {
    uint64_t count = 0;
    for (size_t index = 0; index < step_count; index++) {
        count += record->steps[index].kind == kind;
    }
    return count;
}

size_t diff_record_game(const diff_record *record, size_t first, misdeal_trace *game) {
    misdeal_trace_remove(game, 0, game->count);
    const size_t start = start_of(record, first);
    misdeal_opening_unpack(record->bytes + start, record->steps[first].end - start, &game->opening);
    size_t index = first + 1;
    for (; index < record->count && record->steps[index].kind != DIFF_OPENING; index++) {
        misdeal_line line = misdeal_line_unpack(record->bytes + start_of(record, index));
        line.kind =
            record->steps[index].kind == DIFF_MOVE ? MISDEAL_LINE_MOVE : MISDEAL_LINE_REJECT;
        misdeal_trace_add(game, &line);
    }
    return index;
}

diff_games diff_record_games(const diff_record *record) {
    diff_games games = {0};
    for (size_t step = 0; step < record->count; games.count++) {
        games.traces =
            misdeal_make_room(games.traces, games.count, &games.capacity, sizeof *games.traces);
        games.traces[games.count] = (misdeal_trace){0};
        step = diff_record_game(record, step, &games.traces[games.count]);
    }
    return games;
}

void diff_record_deal(const diff_record *record, const misdeal_opening *opening,
                      misdeal_opening *dealt) {
    misdeal_opening borrowed = *opening;
    if (record->only_options != NULL) {
        borrowed.options = *record->only_options;
    }
    misdeal_opening_copy(dealt, &borrowed);
}

void diff_games_clear(diff_games *games) {
    for (size_t index = 0; index < games->count; index++) {
        misdeal_trace_clear(&games->traces[index]);
    }
    free(games->traces);
    *games = (diff_games){0};
}
