/* A plugin's own names for parts of a position. The loader has checked their paths. */
#include "front/mcp/scene.h"

#include <stdlib.h>

/* Returns the member of `object` that the first `length` bytes of `name` name. Unless it is there
 * and of the same type, `empty` takes its place. Releases `empty`. */
static json_t *member_or(json_t *object, const char *name, size_t length, json_t *empty) {
    char *key = misdeal_format_string("%.*s", (int)length, name);
    json_t *member = json_object_get(object, key);
    if (member != NULL && json_typeof(member) == json_typeof(empty)) {
        json_decref(empty);
    } else {
        member = empty;
        json_object_set_new(object, key, member);
    }
    free(key);
    return member;
}

/* Follows the words of `*name` into nested objects, until only `words_left` remain in it. */
static json_t *descend(json_t *object, const char **name, size_t words_left) {
    size_t words = 1;
    for (const char *cursor = *name; *cursor != '\0'; cursor++) {
        words += *cursor == '.';
    }
    for (; words > words_left; words--) {
        const size_t length = strcspn(*name, ".");
        object = member_or(object, *name, length, json_object());
        *name += length + 1;
    }
    return object;
}

static json_t *counts_of(json_t *items) {
    json_t *counts = json_object();
    for (size_t index = 0; index < json_array_size(items); index++) {
        const json_t *item = json_array_get(items, index);
        char number[sizeof "-9223372036854775808"];
        snprintf(number, sizeof number, "%" JSON_INTEGER_FORMAT, json_integer_value(item));
        const char *name = json_is_string(item) ? json_string_value(item) : number;
        json_object_set_new(counts, name,
                            json_integer(json_integer_value(json_object_get(counts, name)) + 1));
    }
    json_decref(items);
    return counts;
}

/* As front_json_value, but a flag is a boolean, and `none` is null. */
static json_t *value_of(const misdeal_scene *scene, const misdeal_path *path) {
    json_t *value = front_json_value(scene->plugin, scene->state, path, scene->viewer);
    const misdeal_field *declaration = misdeal_path_declaration(path);
    const char *word = json_string_value(value);
    if (word == NULL || strcmp(word, "?") == 0) {
        return value;
    }
    json_t *plainer = strcmp(word, "none") == 0 ? json_null() : NULL;
    if (declaration != NULL && declaration->type == MISDEAL_FLAG) {
        plainer = json_boolean(strcmp(word, "yes") == 0);
    }
    if (plainer == NULL) {
        return value;
    }
    json_decref(value);
    return plainer;
}

static json_t *alias_value(const misdeal_scene *scene, const misdeal_alias *alias) {
    if (alias->get != NULL) {
        const int64_t number = misdeal_call_get_alias(alias, scene->state, scene->viewer, 0);
        return alias->form == MISDEAL_AS_FLAG ? json_boolean(number != 0) : json_integer(number);
    }
    misdeal_path path;
    if (!misdeal_path_parse_as(scene->plugin, alias->path, scene->viewer, &path, NULL)) {
        return json_null();
    }
    json_t *value = value_of(scene, &path);
    return alias->form == MISDEAL_AS_COUNTS ? counts_of(value) : value;
}

typedef struct column {
    const misdeal_scene *scene;
    const misdeal_alias *alias;
    const char *name;
    json_t *rows;
} column;

static json_t *row_of(json_t *rows, json_t *name) {
    for (size_t index = 0; index < json_array_size(rows); index++) {
        json_t *row = json_array_get(rows, index);
        if (json_equal(json_object_get(row, "name"), name)) {
            json_decref(name);
            return row;
        }
    }
    json_t *row = json_pack("{s:o}", "name", name);
    json_array_append_new(rows, row);
    return row;
}

static bool add_cell(const misdeal_path *path, void *context) {
    const column *filling = context;
    const misdeal_scene *scene = filling->scene;
    const misdeal_alias *alias = filling->alias;
    if (strcmp(path->field->path, alias->path) != 0 ||
        (path->owner != 0 && path->owner != scene->viewer)) {
        return true;
    }
    const misdeal_card_id card = (misdeal_card_id)path->key;
    json_t *cell =
        alias->get != NULL
            ? json_integer(misdeal_call_get_alias(alias, scene->state, scene->viewer, card))
            : value_of(scene, path);
    json_t *row = row_of(filling->rows, front_json_text(misdeal_card_name(scene->plugin, card)));
    json_object_set_new(row, filling->name, cell);
    return true;
}

static void add_column(json_t *object, const misdeal_scene *scene, const misdeal_alias *alias) {
    const char *name = alias->name;
    object = descend(object, &name, 2);
    const size_t length = strcspn(name, ".");
    column filling = {scene, alias, name + length + 1,
                      member_or(object, name, length, json_array())};
    misdeal_beat("fields");
    misdeal_path_each_seen(scene->plugin, scene->state, scene->viewer, add_cell, &filling);
}

void mcp_add_aliases(json_t *object, const misdeal_scene *scene, uint32_t places) {
    for (const misdeal_alias *alias = scene->plugin->game.aliases; alias->name != NULL; alias++) {
        if ((alias->places & places) == 0) {
            continue;
        }
        if (alias->form == MISDEAL_AS_COLUMN) {
            add_column(object, scene, alias);
        } else {
            const char *name = alias->name;
            json_t *parent = descend(object, &name, 1);
            json_object_set_new(parent, name, alias_value(scene, alias));
        }
    }
}
