/* Writing a position as the `exact` set lines that rebuild it. */
#include "position/private.h"

typedef struct description {
    const misdeal_plugin *plugin;
    const void *state;
    void (*visit)(const misdeal_assignment *set, void *context);
    void *context;
    misdeal_value keys, value;
    char value_text[MISDEAL_VALUE_TEXT_MAX];
} description;

static bool describe_path(const misdeal_path *path, void *context) {
    description *work = context;
    misdeal_value *value = &work->value;
    if (path->field->place.storage == MISDEAL_DERIVED) {
        return true;
    }
    if (path->member != NULL) {
        core_read_member(work->state, path, &work->keys, MISDEAL_JUDGE, value);
    } else {
        misdeal_value_read(work->plugin, work->state, path, MISDEAL_JUDGE, value);
    }
    if (value->count == 0 || (!misdeal_path_is_list(path) &&
                              (value->items[0] == 0 || value->items[0] == MISDEAL_ABSENT))) {
        return true;
    }
    char name_bytes[MISDEAL_PATH_TEXT_MAX];
    misdeal_text name = MISDEAL_TEXT(name_bytes);
    misdeal_text text = MISDEAL_TEXT(work->value_text);
    misdeal_path_format(work->plugin, path, &name);
    misdeal_value_format(work->plugin, path, value, &text);
    work->visit(&(misdeal_assignment){name.bytes, text.bytes}, work->context);
    return true;
}

void misdeal_describe(const misdeal_plugin *plugin, const void *state,
                      void (*visit)(const misdeal_assignment *set, void *context), void *context) {
    /* An initialiser would zero the buffers, which takes longer than all the rest. */
    description work;
    work.plugin = plugin;
    work.state = state;
    work.visit = visit;
    work.context = context;
    misdeal_each_path_with_keys(plugin, state, MISDEAL_JUDGE, &work.keys, describe_path, &work);
}
