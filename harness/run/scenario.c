/* The `set` lines that turn an engine's deal into a later position. An engine may derive any part
 * of its state from the rest, so they are tried out: first few, and then more. */
#include "position/present.h"
#include "process/red_zones.h"
#include "run/options.h"

#include <stdlib.h>

/* A card that is an object is copied from the deal with its members, which seldom change. */
typedef enum reach { WITHOUT_MEMBERS, WITH_MEMBERS, WITH_SCORES, REACH_COUNT } reach;

typedef struct scenario {
    const misdeal_plugin *plugin;
    const void *dealt, *state;
    reach reach;
    misdeal_assignments sets;
    char value_text[MISDEAL_VALUE_TEXT_MAX];
} scenario;

static bool is_in_list(const void *state, const misdeal_path *path) {
    const misdeal_document_parts document = misdeal_document_of(state);
    const char *name = misdeal_path_name(path);
    for (const char *dot = strchr(name, '.'); dot != NULL; dot = strchr(dot + 1, '.')) {
        const misdeal_path outer = {.key = misdeal_name(name, (size_t)(dot - name)),
                                    .owner = path->owner};
        if (misdeal_document_find(&document, &outer) != NULL) {
            return true;
        }
    }
    return false;
}

static bool is_wanted(const scenario *work, const misdeal_path *path) {
    if (!misdeal_path_is_dynamic(path)) {
        return work->reach >= WITH_SCORES && path->field == work->plugin->score;
    }
    if (!misdeal_state_has_path(work->state, path)) {
        return !is_in_list(work->dealt, path);
    }
    return work->reach >= WITH_MEMBERS || !is_in_list(work->state, path);
}

static bool add_line(const misdeal_path *path, void *context) {
    scenario *work = context;
    if (is_wanted(work, path)) {
        misdeal_value value;
        misdeal_value_read(work->plugin, work->state, path, MISDEAL_JUDGE, &value);
        char bytes[MISDEAL_PATH_TEXT_MAX];
        misdeal_text name = MISDEAL_TEXT(bytes);
        misdeal_text text = MISDEAL_TEXT(work->value_text);
        misdeal_path_format(work->plugin, path, &name);
        misdeal_value_format(work->plugin, path, &value, &text);
        misdeal_assignments_add(&work->sets, name.bytes, text.bytes, 0);
    }
    return true;
}

static bool gives_position(const scenario *work, void *tried, misdeal_text *error) {
    const misdeal_plugin *plugin = work->plugin;
    size_t culprit = 0;
    misdeal_path path;
    misdeal_state_copy(plugin, tried, work->dealt);
    if (work->sets.count > 0 &&
        !misdeal_set(plugin, tried, work->sets.items, work->sets.count, false, &culprit, error)) {
        return false;
    }
    if (!misdeal_first_difference(plugin, work->state, tried, MISDEAL_JUDGE, &path)) {
        return true;
    }
    misdeal_value values[2];
    misdeal_value_read(plugin, work->state, &path, MISDEAL_JUDGE, &values[0]);
    misdeal_value_read(plugin, tried, &path, MISDEAL_JUDGE, &values[1]);
    misdeal_present_contrast(plugin, &path, &values[0], &values[1], error);
    return misdeal_refuse(error, " once the engine has loaded its state");
}

bool misdeal_opening_set_to(misdeal_opening *opening, const misdeal_plugin *plugin,
                            const void *dealt, const void *state, misdeal_text *error) {
    scenario *work = misdeal_allocate(1, sizeof *work);
    work->plugin = plugin;
    work->dealt = dealt;
    work->state = state;
    void *tried = misdeal_state_new(plugin);
    bool is_set = false;
    for (; !is_set && work->reach < REACH_COUNT; work->reach++) {
        misdeal_text cause = MISDEAL_EMPTY_MESSAGE;
        misdeal_assignments_clear(&work->sets);
        misdeal_each_difference(plugin, dealt, state, MISDEAL_JUDGE, add_line, work);
        is_set = gives_position(work, tried, &cause);
        /* Scores that are no part of the state cannot be set, and that is never the cause. */
        misdeal_text_add(error, work->reach == WITH_MEMBERS ? cause.bytes : "");
    }
    misdeal_assignments_clear(&opening->sets);
    opening->sets = work->sets;
    misdeal_state_free(tried);
    free(work);
    return is_set;
}
