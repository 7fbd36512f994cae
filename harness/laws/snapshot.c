/* The law `snapshot`: the declared fields are the whole position. The mirror is a state that was
 * rebuilt from them, as a trace's `exact` set lines would rebuild it.
 *
 * Something undeclared shows only when a rule reads it. A thorough referee makes a mirror at every
 * move, so it has one just then. A sampling one keeps its mirror in step for as long as undeclared
 * bytes differ, and when that goes astray, does what the thorough one would have done. */
#include "laws/checks.h"
#include "laws/lines.h"
#include "laws/undeclared.h"

#include <stdlib.h>

struct laws_mirror {
    void *state;
    bool in_step;
    uint64_t moves_made; /* since it was rebuilt */
    laws_undeclared undeclared;
    laws_lines *lines;
    /* The set lines: names and values in turn, each with its NUL. */
    char *strings;
    size_t strings_length, strings_capacity;
    misdeal_assignment *sets;
    size_t set_count, set_capacity;
};

struct laws_mirror *laws_mirror_new(const misdeal_plugin *plugin) {
    struct laws_mirror *mirror = misdeal_allocate(1, sizeof *mirror);
    mirror->state = misdeal_state_new(plugin);
    mirror->undeclared = laws_undeclared_find(plugin);
    mirror->lines = laws_lines_new(plugin);
    return mirror;
}

void laws_mirror_free(const misdeal_plugin *plugin, struct laws_mirror *mirror) {
    misdeal_state_free(plugin, mirror->state);
    free(mirror->undeclared.gaps);
    laws_lines_free(mirror->lines);
    free(mirror->strings);
    free(mirror->sets);
    free(mirror);
}

void laws_mirror_drop(struct laws_mirror *mirror) {
    mirror->in_step = false;
}

static void keep_string(struct laws_mirror *mirror, const char *string) {
    const size_t size = strlen(string) + 1;
    if (mirror->strings_length + size > mirror->strings_capacity) {
        mirror->strings_capacity = 2 * (mirror->strings_length + size);
        mirror->strings = misdeal_reallocate(mirror->strings, mirror->strings_capacity, 1);
    }
    memcpy(mirror->strings + mirror->strings_length, string, size);
    mirror->strings_length += size;
}

static void keep_set_line(const misdeal_assignment *set, void *context) {
    struct laws_mirror *mirror = context;
    keep_string(mirror, set->name);
    keep_string(mirror, set->value);
    mirror->sets = misdeal_make_room(mirror->sets, mirror->set_count++, &mirror->set_capacity,
                                     sizeof *mirror->sets);
}

/* Makes the mirror as a trace would, so that a failure can name its line. */
static bool rebuild_by_text(misdeal_referee *referee, const void *state, size_t *culprit) {
    struct laws_mirror *mirror = referee->mirror;
    mirror->strings_length = mirror->set_count = 0;
    misdeal_beat("get");
    misdeal_describe(referee->plugin, state, keep_set_line, mirror);
    const char *string = mirror->strings;
    for (size_t index = 0; index < mirror->set_count; index++) {
        const char *value = string + strlen(string) + 1;
        mirror->sets[index] = (misdeal_assignment){string, value};
        string = value + strlen(value) + 1;
    }
    memcpy(mirror->state, referee->table->dealt, referee->plugin->game.state_size);
    misdeal_text error = MISDEAL_TEXT(referee->reason);
    misdeal_beat("after_set");
    return misdeal_set(referee->plugin, mirror->state, mirror->sets, mirror->set_count, true,
                       culprit, &error);
}

/* Makes the mirror from `state`. On failure, the cause is in `referee->reason`. */
static bool rebuild(misdeal_referee *referee, const void *state, size_t *culprit) {
    struct laws_mirror *mirror = referee->mirror;
    mirror->moves_made = 0;
    memcpy(mirror->state, referee->table->dealt, referee->plugin->game.state_size);
    return laws_lines_set(mirror->lines, mirror->state, state, referee->thorough) ||
           rebuild_by_text(referee, state, culprit);
}

static bool report_refusal(misdeal_referee *referee, size_t culprit) {
    const struct laws_mirror *mirror = referee->mirror;
    if (culprit >= mirror->set_count) {
        return laws_object(referee, MISDEAL_LAW_SNAPSHOT, "refused", "after_set",
                           "the position's own set lines are refused: %s", referee->reason);
    }
    const misdeal_assignment *set = &mirror->sets[culprit];
    misdeal_path path;
    const bool has_path = misdeal_path_parse(referee->plugin, set->name, &path, NULL);
    return laws_object(referee, MISDEAL_LAW_SNAPSHOT, "refused", has_path ? path.field->path : "",
                       "the position's own line 'set %s = %.200s' is refused: %s", set->name,
                       set->value, referee->reason);
}

static bool differs(misdeal_referee *referee, misdeal_path *path) {
    misdeal_beat("get");
    const void *state = referee->table->state;
    const void *mirrored = referee->mirror->state;
    return memcmp(state, mirrored, referee->plugin->game.state_size) != 0 &&
           misdeal_first_difference(referee->plugin, state, mirrored, MISDEAL_JUDGE, path);
}

static bool report_difference(misdeal_referee *referee, const char *check, const misdeal_path *path,
                              const char *occasion) {
    const laws_phrase contrast = laws_contrast(referee->plugin, path, referee->table->state,
                                               referee->mirror->state, MISDEAL_JUDGE);
    return laws_object(referee, MISDEAL_LAW_SNAPSHOT, check, path->field->path,
                       "%s %s: it depends on something that is no declared field", contrast.text,
                       occasion);
}

bool laws_check_snapshot(misdeal_referee *referee) {
    struct laws_mirror *mirror = referee->mirror;
    mirror->in_step = false;
    size_t culprit = 0;
    const bool rebuilt = rebuild(referee, referee->table->state, &culprit);
    if (!laws_check_fences(referee, mirror->state)) {
        return false;
    }
    if (!rebuilt) {
        return report_refusal(referee, culprit);
    }
    const misdeal_invariant *broken = laws_broken_invariant(referee, mirror->state);
    if (broken != NULL) {
        return laws_object(referee, MISDEAL_LAW_SNAPSHOT, "invariant", broken->name,
                           "rebuilt from its set lines, the position breaks the invariant %s: %s",
                           broken->name, referee->reason);
    }
    misdeal_path path;
    if (differs(referee, &path)) {
        return report_difference(referee, "fields", &path,
                                 "once the position is rebuilt from its set lines");
    }
    laws_phrase difference;
    if (!laws_lists_alike(referee, mirror->state, &difference)) {
        return laws_object(referee, MISDEAL_LAW_SNAPSHOT, "moves",
                           laws_asker_or_verb(referee->plugin, referee->table->state, NULL).text,
                           "the position has %s once it is rebuilt from its set lines",
                           difference.text);
    }
    mirror->in_step = true;
    return true;
}

/* Makes the last move on the mirror, unless the mirror refuses it. */
static bool follow_move(misdeal_referee *referee) {
    const misdeal_game *game = &referee->plugin->game;
    struct laws_mirror *mirror = referee->mirror;
    const laws_past *past = laws_past_at(referee, 1);
    misdeal_text reason = MISDEAL_TEXT(referee->reason);
    mirror->moves_made++;
    misdeal_beat("validate");
    if (!game->validate(mirror->state, past->seat, past->move.bytes, &reason)) {
        return false;
    }
    misdeal_beat("reduce");
    game->reduce(mirror->state, past->seat, past->move.bytes, NULL);
    return true;
}

/* Checks the last move on a mirror of the position just before it. */
static bool check_first_move(misdeal_referee *referee) {
    struct laws_mirror *mirror = referee->mirror;
    mirror->in_step = false;
    if (!follow_move(referee)) {
        const laws_past *past = laws_past_at(referee, 1);
        return laws_object(referee, MISDEAL_LAW_SNAPSHOT, "plays-on",
                           laws_verb(referee->plugin, past->move.bytes).text,
                           "the move is refused in the position rebuilt from its set lines: %s",
                           referee->reason);
    }
    if (!laws_check_fences(referee, mirror->state)) {
        return false;
    }
    misdeal_path path;
    if (differs(referee, &path)) {
        return report_difference(referee, "plays-on", &path,
                                 "if the position before the move is rebuilt from its set lines");
    }
    mirror->in_step = true;
    return true;
}

bool laws_check_plays_on(misdeal_referee *referee) {
    struct laws_mirror *mirror = referee->mirror;
    if (!mirror->in_step || !referee->sound) {
        mirror->in_step = false;
        return true;
    }
    if (mirror->moves_made == 0) {
        return check_first_move(referee);
    }
    misdeal_path path;
    if (follow_move(referee) && !differs(referee, &path)) {
        return true;
    }
    size_t culprit = 0;
    mirror->in_step = false;
    return !rebuild(referee, laws_past_at(referee, 1)->state, &culprit) ||
           check_first_move(referee);
}

bool laws_mirror_strays(misdeal_referee *referee) {
    struct laws_mirror *mirror = referee->mirror;
    mirror->in_step =
        mirror->in_step && laws_undeclared_differ(&mirror->undeclared, referee->table->state,
                                                  mirror->state, referee->table->dealt);
    laws_phrase difference;
    return mirror->in_step && !laws_lists_alike(referee, mirror->state, &difference);
}
