/* Without a fixed build, nothing says that a tester's `expect` is still right in a smaller game.
 * The shrinker stays near the original by keeping what the move before it did: a Smithy that took a
 * hand from five cards to six must not become one that takes it from four to six. */
#include "shrink/stage.h"

typedef struct digest {
    const misdeal_plugin *plugin;
    const void *before, *after;
    uint64_t sum;
} digest;

static int64_t read_scalar(const digest *move, const void *state, const misdeal_path *path) {
    misdeal_value value;
    misdeal_value_read(move->plugin, state, path, MISDEAL_JUDGE, &value);
    return value.items[0];
}

static bool add_change(const misdeal_path *path, void *context) {
    digest *move = context;
    const misdeal_field *field = misdeal_path_declaration(path);
    if (misdeal_path_is_list(path) || (field->flags & MISDEAL_INTERNAL) != 0) {
        return true;
    }
    const uint64_t before = (uint64_t)read_scalar(move, move->before, path);
    const uint64_t after = (uint64_t)read_scalar(move, move->after, path);
    /* A counter may start anywhere, as long as it moves as far and runs out, or does not. */
    const uint64_t change = field->type == MISDEAL_NUMBER ? (after - before) * 2 + (after == 0)
                                                          : misdeal_mix(before) + after;
    move->sum += misdeal_mix(misdeal_hash_bytes(field->path, strlen(field->path)) + change);
    return true;
}

uint64_t shrink_effect(const misdeal_plugin *plugin, const void *before, const void *after,
                       const misdeal_line *check) {
    digest move = {plugin, before, after, 0};
    misdeal_beat("get");
    misdeal_each_difference(plugin, before, after, MISDEAL_JUDGE, add_change, &move);
    misdeal_path path;
    if (check->kind == MISDEAL_LINE_EXPECT &&
        misdeal_path_parse(plugin, check->text, &path, NULL) &&
        (path.kind == MISDEAL_PATH_FIELD || path.kind == MISDEAL_PATH_COUNT)) {
        misdeal_value value;
        misdeal_value_read(plugin, before, &path, MISDEAL_JUDGE, &value);
        move.sum += misdeal_hash_bytes(value.items, value.count * sizeof value.items[0]);
    }
    return move.sum;
}
