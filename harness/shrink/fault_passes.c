/* The ways in which a script is made simpler. */
#include "shrink/shrinker.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    SHORT_RUN_MAX = 4, /* a turn is a few moves, which go together or not at all */
    SEEDS_TRIED = 3,
    /* See spare_items. */
    CAUTIOUS_LIST_MIN = 5,
    IMPROVISING_MOVES_MIN = 3,
    /* Improvising ends after so much work without a shorter game. */
    PATIENCE = 30000,
    PATIENCE_PER_MOVE = 2000
};

typedef enum line_kind { MOVES, OPTIONS, SETS } line_kind;

#define WHOLE_LINES SIZE_MAX

/* What a sweep takes away: whole lines of a kind, or the items of one line. */
typedef struct sweep {
    line_kind kind;
    size_t line;
} sweep;

static misdeal_assignments *lines_of(shrink_script *script, line_kind kind) {
    if (kind == MOVES) {
        return &script->moves;
    }
    return kind == OPTIONS ? &script->opening.options : &script->opening.sets;
}

/* Returns where the list of a line starts in its value: in a move, after the verb. */
static size_t list_start(line_kind kind, const char *value) {
    const size_t verb_length = strcspn(value, " ");
    return kind == MOVES ? verb_length + (value[verb_length] == ' ') : 0;
}

/* Returns whether a path is an unordered list, such as the hand, of the seat that moves first. */
static bool is_movers_own(const shrinker *shrinking, const char *path) {
    const shrink_script *best = &shrinking->best;
    const char *rest = path;
    if (best->moves.count == 0 || misdeal_take_seat(&rest) != shrink_script_seat(best, 0)) {
        return false;
    }
    const misdeal_field *field = shrinking->settings->plugin->game.fields;
    while (field->path != NULL && strcmp(field->path + strcspn(field->path, "."), rest) != 0) {
        field++;
    }
    return field->path != NULL && field->shape == MISDEAL_UNORDERED;
}

/* Returns how many items of a `set` line must stay. A tester who expected three cards to be drawn,
 * and saw two, is not helped by a deck of two; and only a fixed build could tell. What the mover
 * needs of its own cards, its moves name. */
static size_t spare_items(const shrinker *shrinking, sweep what) {
    const misdeal_assignments *sets = &shrinking->best.opening.sets;
    return what.kind == SETS && what.line < sets->count && shrinking->keeps_effect &&
                   !is_movers_own(shrinking, sets->items[what.line].name)
               ? CAUTIOUS_LIST_MIN
               : 0;
}

static size_t count_removable(shrinker *shrinking, sweep what) {
    const misdeal_assignments *lines = lines_of(&shrinking->best, what.kind);
    /* The move before a check stays as it is. */
    const bool keeps_last = what.kind == MOVES && shrinking->target.check != NULL;
    const size_t line_count = lines->count - (keeps_last && lines->count > 0);
    if (what.line == WHOLE_LINES) {
        return line_count;
    }
    if (what.line >= line_count) {
        return 0;
    }
    const char *value = lines->items[what.line].value;
    const char *list = value + list_start(what.kind, value);
    const bool is_number = list[strspn(list, "-0123456789")] == '\0';
    return is_number ? 0 : shrink_list_count(list);
}

static bool propose_without(shrinker *shrinking, sweep what, size_t first, size_t count) {
    if (count + spare_items(shrinking, what) > count_removable(shrinking, what)) {
        return false;
    }
    shrink_script candidate = shrink_script_copy(&shrinking->best);
    misdeal_assignments *lines = lines_of(&candidate, what.kind);
    if (what.line == WHOLE_LINES) {
        shrink_lines_remove(lines, first, count);
    } else {
        const char *value = lines->items[what.line].value;
        const size_t start = list_start(what.kind, value);
        char *list = shrink_list_without(value + start, first, count);
        shrink_lines_replace(lines, what.line,
                             misdeal_format_string("%.*s%s", (int)start, value, list));
        free(list);
    }
    return shrink_propose(shrinking, &candidate);
}

/* Tries to take away each run of `length`, from the last to the first, `stride` apart. */
static bool sweep_runs(shrinker *shrinking, sweep what, size_t length, size_t stride) {
    bool improved = false;
    for (size_t end = count_removable(shrinking, what);
         end >= length && shrink_goes_on(shrinking);) {
        const bool removed = propose_without(shrinking, what, end - length, length);
        const size_t step = removed ? length : stride;
        const size_t count = count_removable(shrinking, what);
        end = end > step ? end - step : 0;
        end = end < count ? end : count;
        improved |= removed;
    }
    return improved;
}

/* Takes away all at once, then halves, quarters and so on down to single ones. */
static bool sweep_all(shrinker *shrinking, sweep what) {
    const bool tries_short_runs = what.kind == MOVES && what.line == WHOLE_LINES;
    bool improved = false;
    for (size_t length = count_removable(shrinking, what); length > 0;) {
        const bool is_short = tries_short_runs && length <= SHORT_RUN_MAX;
        improved |= sweep_runs(shrinking, what, length, is_short ? 1 : length);
        if (tries_short_runs && length / 2 < SHORT_RUN_MAX) {
            length = is_short ? length - 1 : SHORT_RUN_MAX;
        } else {
            length /= 2;
        }
    }
    return improved;
}

/* Returns whether a line's value is a number, and stores it. */
static bool read_number(shrinker *shrinking, sweep what, int64_t *number) {
    const misdeal_assignments *lines = lines_of(&shrinking->best, what.kind);
    const char *value = what.line < lines->count ? lines->items[what.line].value : "";
    return misdeal_take_number(&value, number) && misdeal_at_end(value);
}

static bool propose_number(shrinker *shrinking, sweep what, int64_t number) {
    shrink_script candidate = shrink_script_copy(&shrinking->best);
    shrink_lines_replace(lines_of(&candidate, what.kind), what.line,
                         misdeal_format_string("%" PRId64, number));
    return shrink_propose(shrinking, &candidate);
}

/* Tries 0, 1 and 2, then halves the way between what fails and what does not. */
static bool lower_number(shrinker *shrinking, sweep what) {
    bool improved = false;
    int64_t too_low = -1;
    int64_t number = 0;
    while (read_number(shrinking, what, &number) && number > too_low + 1 &&
           shrink_goes_on(shrinking)) {
        const int64_t lower = too_low < 2 ? too_low + 1 : too_low + (number - too_low) / 2;
        if (propose_number(shrinking, what, lower)) {
            improved = true;
        } else {
            too_low = lower;
        }
    }
    return improved;
}

static bool shrink_lines(shrinker *shrinking, line_kind kind) {
    bool improved = sweep_all(shrinking, (sweep){kind, WHOLE_LINES});
    for (size_t line = 0; line < lines_of(&shrinking->best, kind)->count; line++) {
        const sweep items = {kind, line};
        /* A move with one argument has no list to shorten. */
        if (kind != MOVES || count_removable(shrinking, items) > 1) {
            improved |= sweep_all(shrinking, items);
        }
        if (spare_items(shrinking, items) == 0) {
            improved |= lower_number(shrinking, items);
        }
    }
    return improved;
}

bool shrink_moves(shrinker *shrinking) {
    return shrink_lines(shrinking, MOVES);
}

bool shrink_options(shrinker *shrinking) {
    return shrink_lines(shrinking, OPTIONS);
}

bool shrink_sets(shrinker *shrinking) {
    return shrink_lines(shrinking, SETS);
}

static uint64_t end_of_patience(const shrinker *shrinking) {
    const uint64_t end =
        shrinking->tally->work + PATIENCE + PATIENCE_PER_MOVE * shrinking->best.moves.count;
    /* A half of what is left stays for the other passes. */
    const uint64_t latest = (shrinking->tally->work + shrinking->work_limit) / 2;
    return end < latest ? end : latest;
}

bool shrink_by_improvising(shrinker *shrinking) {
    bool improved = false;
    uint64_t work_limit = end_of_patience(shrinking);
    while (shrinking->target.check == NULL && shrinking->best.moves.count > IMPROVISING_MOVES_MIN &&
           shrinking->tally->work < work_limit && shrink_goes_on(shrinking)) {
        /* Each gain costs a replay, so small ones are left until the game is short. A short
         * seed is a gain too. */
        const size_t move_count = shrinking->best.moves.count;
        const size_t gain = shrinking->best.opening.seed > SHRINK_SEED_MAX ? 0 : 1;
        const shrink_request request = {TASK_IMPROVISE, move_count - gain - move_count / 16,
                                        work_limit};
        shrink_script played = {0};
        if (!shrink_ask(shrinking, &request, &shrinking->best, &played) ||
            !shrink_script_is_simpler(&played, &shrinking->best)) {
            shrink_script_clear(&played);
        } else if (shrink_adopt(shrinking, &played)) {
            improved = true;
            work_limit = end_of_patience(shrinking);
        }
    }
    return improved;
}

bool shrink_seed(shrinker *shrinking) {
    for (uint64_t seed = 1; seed <= SEEDS_TRIED && seed < shrinking->best.opening.seed; seed++) {
        shrink_script candidate = shrink_script_copy(&shrinking->best);
        candidate.opening.seed = seed;
        if (shrink_propose(shrinking, &candidate)) {
            return true;
        }
    }
    return false;
}

/* Returns the seat that moves first; or without moves, the first that a `set` line gives. */
static misdeal_seat leading_seat(const shrink_script *script) {
    misdeal_seat seat = script->moves.count > 0 ? shrink_script_seat(script, 0) : 0;
    for (size_t index = 0; seat == 0 && index < script->opening.sets.count; index++) {
        const char *value = script->opening.sets.items[index].value;
        seat = misdeal_take_seat(&value);
    }
    return seat;
}

bool shrink_seats(shrinker *shrinking) {
    const shrink_script *best = &shrinking->best;
    if (shrinking->target.check != NULL || leading_seat(best) <= 1) {
        return false;
    }
    const char other = (char)('0' + leading_seat(best));
    char *text = shrink_script_write(best, NULL);
    for (char *at = text + 1; *at != '\0'; at++) {
        if (at[0] == 'p' && (at[1] == '1' || at[1] == other) &&
            !misdeal_is_word_character(at[-1]) && !misdeal_is_word_character(at[2])) {
            at[1] = (char)(at[1] == other ? '1' : other);
        }
    }
    shrink_script candidate = shrink_script_read(text, strlen(text));
    free(text);
    /* The seats are only other names, so the script need not be simpler yet. */
    shrink_script played = {0};
    const bool fails =
        shrink_ask(shrinking, &(shrink_request){.task = TASK_REHEARSE}, &candidate, &played);
    shrink_script_clear(&candidate);
    if (fails && leading_seat(&played) <= 1) {
        return shrink_adopt(shrinking, &played);
    }
    shrink_script_clear(&played);
    return false;
}
