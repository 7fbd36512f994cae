/* What a path stands for, and its one spelling. */
#include "internal/fields.h"

const misdeal_field *misdeal_path_declaration(const misdeal_path *path) {
    if (path->kind != MISDEAL_PATH_FIELD) {
        return NULL;
    }
    return path->member != NULL ? path->member : path->field;
}

const misdeal_field *core_declaration(const misdeal_path *path) {
    static const misdeal_field count = {.path = "count", .type = MISDEAL_NUMBER};
    return path->kind == MISDEAL_PATH_FIELD ? misdeal_path_declaration(path) : &count;
}

bool misdeal_path_is_list(const misdeal_path *path) {
    return core_is_list(core_declaration(path));
}

bool misdeal_path_equal(const misdeal_path *left, const misdeal_path *right) {
    return left->kind == right->kind && left->field == right->field &&
           left->member == right->member && left->key == right->key && left->rank == right->rank &&
           left->owner == right->owner;
}

/* Writes the card of a per-card path, or a record's key. */
static void format_key(const misdeal_plugin *plugin, const misdeal_path *path, misdeal_text *text) {
    static const misdeal_field card = {.path = "card", .type = MISDEAL_CARD};
    misdeal_text_add(text, ".");
    const size_t start = text->length;
    core_item_format(plugin, path->member != NULL ? path->field : &card, path->key, text);
    for (size_t index = start; index < text->length; index++) {
        text->bytes[index] = core_fold(text->bytes[index]);
    }
    if (path->rank > 1) {
        misdeal_text_add(text, "#");
        core_add_number(text, path->rank);
    }
}

void misdeal_path_format(const misdeal_plugin *plugin, const misdeal_path *path,
                         misdeal_text *text) {
    if (text == NULL) {
        return;
    }
    if (path->kind == MISDEAL_PATH_MOVE) {
        misdeal_text_add(text, "moves.");
        core_add_number(text, (uint64_t)path->key);
        return;
    }
    if (path->kind == MISDEAL_PATH_MOVE_COUNT) {
        misdeal_text_add(text, "moves.count");
        return;
    }
    const size_t start = text->length;
    misdeal_text_add(text, path->field->path);
    if (path->owner != 0 && start + 1 < text->length) {
        text->bytes[start + 1] = (char)('0' + path->owner);
    }
    if (path->member != NULL || path->field->shape == MISDEAL_PER_CARD) {
        format_key(plugin, path, text);
    }
    if (path->member != NULL) {
        misdeal_text_add(text, ".");
        misdeal_text_add(text, path->member->path);
    }
    if (path->kind == MISDEAL_PATH_COUNT) {
        misdeal_text_add(text, ".count");
    }
}
