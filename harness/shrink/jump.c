/* Writing a position as `set` lines, in place of the moves that led to it. */
#include "run/options.h"
#include "shrink/stage.h"

#include <stdlib.h>

typedef struct typing {
    const misdeal_runner *runner;
    misdeal_assignments sets;
    char value_text[MISDEAL_VALUE_TEXT_MAX];
} typing;

static bool add_if_settable(const misdeal_path *path, void *context) {
    typing *typed = context;
    const misdeal_plugin *plugin = typed->runner->plugin;
    if ((misdeal_path_declaration(path)->flags & MISDEAL_SETTABLE) == 0) {
        return true;
    }
    misdeal_value value;
    misdeal_value_read(plugin, typed->runner->state, path, MISDEAL_JUDGE, &value);
    char name_bytes[MISDEAL_PATH_TEXT_MAX];
    misdeal_text name = MISDEAL_TEXT(name_bytes);
    misdeal_text text = MISDEAL_TEXT(typed->value_text);
    misdeal_path_format(plugin, path, &name);
    misdeal_value_format(plugin, path, &value, &text);
    misdeal_assignments_add(&typed->sets, name.bytes, text.bytes, 0);
    return true;
}

/* Sets all that a typed test may. What it may not, such as an open question, is lost. */
static void jump_as_typed(const misdeal_runner *runner, misdeal_opening *opening) {
    typing *typed = misdeal_allocate(1, sizeof *typed);
    typed->runner = runner;
    misdeal_beat("get");
    misdeal_path_each(runner->plugin, runner->state, add_if_settable, typed);
    misdeal_assignments_clear(&opening->sets);
    opening->sets = typed->sets;
    opening->exact = false;
    free(typed);
}

bool shrink_stage_jump(shrink_stage *stage, shrink_script *script, const shrink_request *request) {
    /* The position is wanted even if it is the one that breaks a law. */
    shrink_stage_run(stage, script, (size_t)request->move_count);
    const misdeal_runner *runner = stage->runner;
    if (runner->move_count != request->move_count) {
        return false;
    }
    if (request->task == TASK_JUMP_TYPED) {
        jump_as_typed(runner, &script->opening);
    } else {
        misdeal_opening_jump_to(&script->opening, runner->plugin, runner->state);
    }
    shrink_lines_remove(&script->moves, 0, (size_t)request->move_count);
    return true;
}
