/* Works out which fields and kinds of event two builds share. */
#include "tools/diff/private.h"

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

/* Returns the first revision whose hashes cover a field, or its `member` unless that is null. */
static uint32_t first_hashed(const misdeal_field *field, const misdeal_field *member) {
    member = member != NULL ? member : field;
    const uint32_t since = field->since > member->since ? field->since : member->since;
    if (((field->flags | member->flags) & MISDEAL_UNHASHED) != 0) {
        return UINT32_MAX;
    }
    return since > 1 ? since : 1;
}

static bool is_hashed_sooner(uint32_t first, uint32_t others_first, const misdeal_plugin *other) {
    return first < others_first && first <= other->game.revision;
}

void misdeal_each_rehashed_field(const misdeal_plugin *one, const misdeal_plugin *other,
                                 void (*visit)(const char *path, void *context), void *context) {
    for (const misdeal_field *field = one->game.fields; field->path != NULL; field++) {
        const misdeal_field *twin = counterpart(other->game.fields, field);
        if (twin == NULL) {
            continue;
        }
        if (is_hashed_sooner(first_hashed(field, NULL), first_hashed(twin, NULL), other)) {
            visit(field->path, context);
            continue;
        }
        for (const misdeal_field *member = field->members; member && member->path; member++) {
            const misdeal_field *twins = counterpart(twin->members, member);
            if (twins != NULL &&
                is_hashed_sooner(first_hashed(field, member), first_hashed(twin, twins), other)) {
                char path[MISDEAL_PATH_TEXT_MAX];
                snprintf(path, sizeof path, "%s.KEY.%s", field->path, member->path);
                visit(path, context);
            }
        }
    }
}

static bool has_event_kind(const misdeal_plugin *plugin, const char *name) {
    const misdeal_event_kind *kind = plugin->game.event_kinds;
    while (kind->name != NULL && strcmp(kind->name, name) != 0) {
        kind++;
    }
    return kind->name != NULL;
}

void misdeal_each_unshared_event(const misdeal_plugin *one, const misdeal_plugin *other,
                                 void (*visit)(const char *name, void *context), void *context) {
    for (const misdeal_event_kind *kind = one->game.event_kinds; kind->name != NULL; kind++) {
        if (!has_event_kind(other, kind->name)) {
            visit(kind->name, context);
        }
    }
}

static uint64_t hash_name(const char *name) {
    return misdeal_hash_bytes(name, strlen(name));
}

static void hash_names(diff_build *build) {
    const misdeal_plugin *plugin = build->plugin;
    build->event_names = misdeal_allocate((size_t)plugin->event_kind_count + 1, sizeof(uint64_t));
    for (uint32_t kind = 1; kind <= plugin->event_kind_count; kind++) {
        const char *name = plugin->game.event_kinds[kind - 1].name;
        build->event_names[kind] = has_event_kind(build->other, name) ? hash_name(name) : 0;
    }
    build->card_names = misdeal_allocate((size_t)plugin->card_count + 1, sizeof(uint64_t));
    for (misdeal_card_id card = 1; card <= plugin->card_count; card++) {
        build->card_names[card] = hash_name(misdeal_card_name(plugin, card));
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

static bool may_differ_in_view(const misdeal_field *field, const misdeal_field *twin) {
    return twin != NULL &&
           (field->visible != NULL || twin->visible != NULL || field->seen_by != twin->seen_by);
}

static bool is_per_card(const misdeal_field *field, const misdeal_field *twin) {
    return field->shape == MISDEAL_PER_CARD || (twin != NULL && twin->shape == MISDEAL_PER_CARD);
}

/* `member` is null for the numbers of a per-card field. */
static bool part_may_differ_in_view(const diff_build *build, const misdeal_field *field,
                                    const misdeal_field *member) {
    const misdeal_field *twin = counterpart(build->other->game.fields, field);
    if (member == NULL) {
        return is_per_card(field, twin) && may_differ_in_view(field, twin);
    }
    return twin != NULL && may_differ_in_view(member, counterpart(twin->members, member));
}

bool diff_part_view_may_differ(const diff_build *build, const misdeal_path *path) {
    return (path->member != NULL || path->field->shape == MISDEAL_PER_CARD) &&
           part_may_differ_in_view(build, path->field, path->member);
}

bool diff_build_make(diff_build *build, const misdeal_plugin *plugin, const misdeal_plugin *other,
                     misdeal_text *error) {
    build->plugin = plugin;
    build->other = other;
    build->last_shared_rules =
        plugin->game.revision < other->game.revision ? plugin->game.revision : other->game.revision;
    hash_names(build);
    build->view_may_differ = misdeal_allocate(plugin->field_count, sizeof(bool));
    if (diff_has_engine(build)) {
        /* An engine has one revision, which stands for the plugin's last. */
        build->last_shared_rules = plugin->game.revision;
        return true;
    }
    misdeal_field *fields = hash_shared(plugin->game.fields, other->game.fields);
    for (uint32_t index = 0; index < plugin->field_count; index++) {
        misdeal_field *field = &fields[index];
        const misdeal_field *twin = counterpart(other->game.fields, field);
        build->view_may_differ[index] =
            !is_per_card(field, twin) && may_differ_in_view(field, twin);
        build->part_view_may_differ |= part_may_differ_in_view(build, field, NULL);
        for (const misdeal_field *member = field->members; member && member->path; member++) {
            build->part_view_may_differ |= part_may_differ_in_view(build, field, member);
        }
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
    free(build->view_may_differ);
    free(build->event_names);
    free(build->card_names);
    *build = (diff_build){0};
}
