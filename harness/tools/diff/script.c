/* Scripts as lists of steps. */
#include "tools/diff/script.h"

static size_t script_size(size_t capacity) {
    return sizeof(diff_script) + capacity * sizeof(diff_step);
}

diff_script *diff_script_new(size_t capacity) {
    diff_script *script = misdeal_share(script_size(capacity));
    script->capacity = capacity;
    return script;
}

void diff_script_free(diff_script *script) {
    misdeal_unshare(script, script_size(script->capacity));
}

void diff_script_append(diff_script *script, const diff_script *source, size_t first, size_t end) {
    for (size_t index = first; index < end; index++) {
        if (source->steps[index].kind != DIFF_VOID) {
            script->steps[script->count++] = source->steps[index];
        }
    }
}

size_t diff_script_game_start(const diff_script *script, size_t index) {
    while (index > 0 && script->steps[index].kind != DIFF_OPEN) {
        index--;
    }
    return index;
}

uint64_t diff_script_tally(const diff_script *script, size_t first, size_t end,
                           diff_step_kind kind) {
    uint64_t count = 0;
    for (size_t index = first; index < end; index++) {
        count += script->steps[index].kind == kind;
    }
    return count;
}
