/* Packing a game into one block, and keeping a bounded number of them. */
#include "search/kept.h"
#include "search/chance.h"

#include <stdlib.h>

enum { SHELF_GAME_MAX = 2048, SHELF_SIZE_MAX = 8 << 20, CONTESTANT_COUNT = 4, RECENT_COUNT = 256 };

static size_t text_size(const misdeal_assignments *list) {
    size_t size = 0;
    for (size_t index = 0; index < list->count; index++) {
        size += strlen(list->items[index].name) + strlen(list->items[index].value) + 2;
    }
    return size;
}

static char *pack_text(char *cursor, const misdeal_assignments *list) {
    for (size_t index = 0; index < list->count; index++) {
        cursor = stpcpy(cursor, list->items[index].name) + 1;
        cursor = stpcpy(cursor, list->items[index].value) + 1;
    }
    return cursor;
}

static const char *unpack_text(const char *cursor, uint32_t count, misdeal_assignments *list) {
    for (uint32_t index = 0; index < count; index++) {
        const char *value = cursor + strlen(cursor) + 1;
        misdeal_assignments_add(list, cursor, value, 0);
        cursor = value + strlen(value) + 1;
    }
    return cursor;
}

/* Most bytes of most moves are zero. So a move is packed as its seat, each other byte followed by
 * its offset, and a zero. */
_Static_assert(MISDEAL_MOVE_SIZE_MAX <= UINT8_MAX + 1, "an offset takes one byte");

static unsigned char *pack_move(unsigned char *cursor, misdeal_seat seat, const unsigned char *move,
                                size_t move_size) {
    *cursor++ = seat;
    size_t offset = 0;
    while (offset < move_size) {
        const size_t end = offset + sizeof(uint64_t);
        if (end <= move_size && memcmp(move + offset, &(uint64_t){0}, sizeof(uint64_t)) == 0) {
            offset = end;
        }
        /* Without a branch: the pair of a zero byte is written over. */
        for (; offset < end && offset < move_size; offset++) {
            cursor[0] = move[offset];
            cursor[1] = (unsigned char)offset;
            cursor += move[offset] != 0 ? 2 : 0;
        }
    }
    *cursor++ = 0;
    return cursor;
}

misdeal_bookmark misdeal_kept_moves(const misdeal_kept *kept) {
    return (misdeal_bookmark){kept->bytes + kept->text_size, kept->move_count, kept->move_size};
}

misdeal_seat misdeal_next_move(misdeal_bookmark *place, misdeal_move *move) {
    if (place->moves_left == 0) {
        return 0;
    }
    const unsigned char *cursor = place->next;
    const misdeal_seat seat = *cursor++;
    memset(move->bytes, 0, place->move_size);
    for (; cursor[0] != 0; cursor += 2) {
        move->bytes[cursor[1]] = cursor[0];
    }
    place->next = cursor + 1;
    place->moves_left--;
    return seat;
}

misdeal_kept *misdeal_kept_new(const misdeal_plugin *plugin, const misdeal_journal *journal,
                               uint64_t move_count) {
    misdeal_opening opening = {0};
    misdeal_journal_opening(journal, &opening);
    misdeal_kept head = {.seed = opening.seed,
                         .rules = opening.rules,
                         .exact = opening.exact,
                         .wishes = opening.wishes,
                         .option_count = (uint32_t)opening.options.count,
                         .set_count = (uint32_t)opening.sets.count,
                         .move_count = (uint32_t)move_count,
                         .move_size = plugin->game.move_size};
    head.text_size = text_size(&opening.options) + text_size(&opening.sets);
    const size_t room = head.text_size + (size_t)move_count * 2 * (head.move_size + 1);
    misdeal_kept *roomy = misdeal_reallocate(NULL, 1, sizeof head + room);
    *roomy = head;
    pack_text(pack_text((char *)roomy->bytes, &opening.options), &opening.sets);
    misdeal_opening_clear(&opening);
    unsigned char *cursor = roomy->bytes + head.text_size;
    for (uint64_t index = 0; index < move_count; index++) {
        misdeal_seat seat = 0;
        const void *move = misdeal_journal_move(journal, index, &seat);
        cursor = pack_move(cursor, seat, move, head.move_size);
    }
    roomy->size = (size_t)(cursor - (unsigned char *)roomy);
    misdeal_kept *kept = misdeal_kept_copy(roomy);
    free(roomy);
    return kept;
}

misdeal_kept *misdeal_kept_copy(const misdeal_kept *kept) {
    return memcpy(misdeal_allocate(1, kept->size), kept, kept->size);
}

void misdeal_kept_opening(const misdeal_kept *kept, const misdeal_plugin *plugin,
                          misdeal_opening *opening) {
    misdeal_opening_clear(opening);
    snprintf(opening->game, sizeof opening->game, "%s", plugin->game.name);
    opening->seed = kept->seed;
    opening->rules = kept->rules;
    opening->exact = kept->exact;
    opening->wishes = kept->wishes;
    const char *text = (const char *)kept->bytes;
    unpack_text(unpack_text(text, kept->option_count, &opening->options), kept->set_count,
                &opening->sets);
}

bool misdeal_kept_replay(const misdeal_kept *kept, uint64_t move_count, misdeal_table *table,
                         misdeal_fault *fault) {
    const bool wanted_events = table->wants_events;
    table->wants_events = false;
    misdeal_bookmark place = misdeal_kept_moves(kept);
    bool intact = true;
    for (uint64_t index = 0; index < move_count && intact; index++) {
        misdeal_move move;
        const misdeal_seat seat = misdeal_next_move(&place, &move);
        if (!misdeal_table_validate(table, seat, &move, NULL)) {
            break;
        }
        intact = misdeal_table_play(table, seat, &move, fault);
    }
    table->wants_events = wanted_events;
    return intact;
}

void misdeal_kept_write(const misdeal_kept *kept, const misdeal_plugin *plugin, FILE *stream) {
    misdeal_opening opening = {0};
    misdeal_kept_opening(kept, plugin, &opening);
    misdeal_journal *journal = misdeal_journal_new(plugin, (uint64_t)kept->move_count + 1);
    misdeal_journal_begin(journal, &opening);
    misdeal_bookmark place = misdeal_kept_moves(kept);
    for (uint32_t index = 0; index < kept->move_count; index++) {
        misdeal_move move;
        const misdeal_seat seat = misdeal_next_move(&place, &move);
        misdeal_journal_add(journal, seat, &move);
    }
    misdeal_journal_write(journal, NULL, stream);
    misdeal_journal_free(journal);
    misdeal_opening_clear(&opening);
}

/* ---- Shelves ---- */

void misdeal_shelf_add(misdeal_shelf *shelf, misdeal_kept *kept) {
    shelf->games =
        misdeal_make_room(shelf->games, shelf->count, &shelf->capacity, sizeof(misdeal_kept *));
    shelf->games[shelf->count++] = kept;
    shelf->size += kept->size;
}

void misdeal_shelf_clear(misdeal_shelf *shelf) {
    for (size_t index = 0; index < shelf->count; index++) {
        free(shelf->games[index]);
    }
    free(shelf->games);
    *shelf = (misdeal_shelf){0};
}

/* Returns how dull a mark is: first by its distance, if that is wanted, then by its level. */
static uint64_t dullness(const misdeal_mark *mark, const misdeal_levels *levels, bool by_distance) {
    return (by_distance ? (uint64_t)mark->distance << 8U : 0) + levels->of[mark->feature];
}

static const misdeal_mark *best_mark(const misdeal_kept *kept, const misdeal_levels *levels,
                                     bool by_distance) {
    /* With its place in the lowest bits, the least dull mark is a plain minimum. */
    uint64_t best = UINT64_MAX;
    for (uint32_t index = 0; index < kept->mark_count; index++) {
        const uint64_t rank =
            dullness(&kept->marks[index], levels, by_distance) * MISDEAL_MARK_MAX + index;
        best = rank < best ? rank : best;
    }
    return &kept->marks[best % MISDEAL_MARK_MAX];
}

unsigned misdeal_kept_level(const misdeal_kept *kept, const misdeal_levels *levels) {
    return levels->of[best_mark(kept, levels, false)->feature];
}

void misdeal_shelf_offer(misdeal_shelf *shelf, misdeal_kept *kept, const misdeal_levels *levels,
                         misdeal_stream *random) {
    while (shelf->count >= SHELF_GAME_MAX ||
           (shelf->count > 0 && shelf->size + kept->size > SHELF_SIZE_MAX)) {
        size_t loser = 0;
        uint64_t worst = 0;
        for (unsigned round = 0; round < CONTESTANT_COUNT; round++) {
            const size_t index = (size_t)misdeal_random_below(random, shelf->count);
            const uint64_t dull =
                dullness(best_mark(shelf->games[index], levels, true), levels, true);
            if (dull >= worst) {
                worst = dull;
                loser = index;
            }
        }
        shelf->size -= shelf->games[loser]->size;
        if (!shelf->is_borrowed) {
            free(shelf->games[loser]);
        }
        memmove(&shelf->games[loser], &shelf->games[loser + 1],
                (--shelf->count - loser) * sizeof(misdeal_kept *));
    }
    misdeal_shelf_add(shelf, kept);
}

const misdeal_kept *misdeal_shelf_recent(const misdeal_shelf *shelf, misdeal_stream *random) {
    const uint64_t reach = shelf->count < RECENT_COUNT ? shelf->count : RECENT_COUNT;
    /* Of a few, the one that showed most. */
    const misdeal_kept *winner = NULL;
    for (unsigned round = 0; round < CONTESTANT_COUNT; round++) {
        const misdeal_kept *kept =
            shelf->games[shelf->count - 1 - misdeal_random_below(random, reach)];
        winner = winner == NULL || kept->mark_count > winner->mark_count ? kept : winner;
    }
    return winner;
}

const misdeal_kept *misdeal_shelf_pick(const misdeal_shelf *shelf, const misdeal_levels *levels,
                                       misdeal_stream *random, misdeal_mark *mark) {
    const bool by_distance = !misdeal_one_in(random, 4);
    /* Small contests keep the search broad, and large ones press on from the very best. */
    const uint64_t contestant_count = misdeal_any_scale(random, 1, 6);
    const misdeal_kept *winner = NULL;
    for (uint64_t round = 0; round < contestant_count || winner == NULL; round++) {
        const misdeal_kept *kept = shelf->games[misdeal_random_below(random, shelf->count)];
        const misdeal_mark *own = best_mark(kept, levels, by_distance);
        if (winner == NULL ||
            dullness(own, levels, by_distance) < dullness(mark, levels, by_distance)) {
            winner = kept;
            *mark = *own;
        }
    }
    return winner;
}
