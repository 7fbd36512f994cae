/* Works out which fields two builds share. */
#include "diff/build.h"

#include <stdlib.h>

/* Returns the entry of `fields`, which may be null, that has the path of `wanted`; or null. */
static const misdeal_field *counterpart(const misdeal_field *fields, const misdeal_field *wanted) {
    for (; fields != NULL && fields->path != NULL; fields++) {
        if (strcmp(fields->path, wanted->path) == 0) {
            return fields;
        }
    }
    return NULL;
}

static bool is_hashed_for(const misdeal_field *field, const misdeal_plugin *other) {
    return (field->flags & MISDEAL_UNHASHED) == 0 && field->since <= other->game.revision;
}

void misdeal_each_unshared_field(const misdeal_plugin *one, const misdeal_plugin *other,
                                 misdeal_unshared_visitor *visit, void *context) {
    for (const misdeal_field *field = one->game.fields; field->path != NULL; field++) {
        const misdeal_field *twin = counterpart(other->game.fields, field);
        if (twin == NULL) {
            visit(field->path, is_hashed_for(field, other), context);
            continue;
        }
        for (const misdeal_field *member = field->members; member && member->path; member++) {
            if (counterpart(twin->members, member) == NULL) {
                char path[MISDEAL_PATH_TEXT_MAX];
                snprintf(path, sizeof path, "%s.KEY.%s", field->path, member->path);
                visit(path, is_hashed_for(field, other) && is_hashed_for(member, other), context);
            }
        }
    }
}

/* Returns a copy of a table, to free(), in which just those that `others` has too are hashed. */
static misdeal_field *hash_shared(const misdeal_field *fields, const misdeal_field *others) {
    size_t count = 0;
    while (fields[count].path != NULL) {
        count++;
    }
    misdeal_field *copy = misdeal_allocate(count + 1, sizeof *copy);
    for (size_t index = 0; index < count; index++) {
        copy[index] = fields[index];
        copy[index].since = 0;
        copy[index].flags |= MISDEAL_UNHASHED;
        if (counterpart(others, &fields[index]) != NULL) {
            copy[index].flags &= ~(uint32_t)MISDEAL_UNHASHED;
        }
    }
    return copy;
}

static bool is_view_doubtful(const misdeal_field *field, const misdeal_field *twin) {
    return twin != NULL && field->shape != MISDEAL_PER_CARD && twin->shape != MISDEAL_PER_CARD &&
           (field->visible != NULL || twin->visible != NULL || field->seen_by != twin->seen_by);
}

bool diff_build_make(diff_build *build, const misdeal_plugin *plugin, const misdeal_plugin *other,
                     misdeal_text *error) {
    build->plugin = plugin;
    build->has_doubtful_view = misdeal_allocate(plugin->field_count, sizeof(bool));
    misdeal_field *fields = hash_shared(plugin->game.fields, other->game.fields);
    for (uint32_t index = 0; index < plugin->field_count; index++) {
        misdeal_field *field = &fields[index];
        const misdeal_field *twin = counterpart(other->game.fields, field);
        build->has_doubtful_view[index] = is_view_doubtful(field, twin);
        if (field->members != NULL) {
            field->members = hash_shared(field->members, twin != NULL ? twin->members : NULL);
        }
    }
    misdeal_game table = plugin->game;
    table.fields = fields;
    build->shared = misdeal_plugin_adopt(&table, error);
    for (uint32_t index = 0; index < plugin->field_count; index++) {
        free((void *)fields[index].members);
    }
    free(fields);
    return build->shared != NULL;
}

void diff_build_clear(diff_build *build) {
    misdeal_plugin_close(build->shared);
    free(build->has_doubtful_view);
    *build = (diff_build){0};
}
