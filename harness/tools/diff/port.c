/* Comparing a plugin with an engine, as after a port. They have no hash in common, so the paths
 * that both have are compared by their texts. An engine declares no paths: they are noted as they
 * show. */
#include "tools/diff/private.h"

#include <inttypes.h>
#include <stdlib.h>

enum { NAME_MAX_COUNT = 4096, OWN_NAME_MAX = 64 };

/* It is shared with the children, of which one at a time adds to it. */
struct diff_port {
    const misdeal_plugin *plugin, *engine;
    /* The plugin's fields that the engine has shown, by the hashes of their names. Only the first
     * `compared_count` are compared, so that both builds digest the same ones. */
    uint64_t shared[NAME_MAX_COUNT];
    size_t shared_count, compared_count;
    char own[OWN_NAME_MAX][MISDEAL_PATH_TEXT_MAX]; /* the first paths that only the engine has */
    size_t own_count;
};

/* ---- Which paths both have ---- */

/* Writes what stands for all the paths of a field, or of a member of its records. */
static uint64_t name_field(const misdeal_field *field, const misdeal_field *member,
                           misdeal_text *name) {
    misdeal_text_format(name, "%s%s%s", field->path, member != NULL ? ".KEY." : "",
                        member != NULL ? member->path : "");
    return misdeal_hash_bytes(name->bytes, name->length);
}

/* Returns `shared_count` for one that the engine has not shown. */
static size_t place_of(const diff_port *port, uint64_t name) {
    size_t place = 0;
    while (place < port->shared_count && port->shared[place] != name) {
        place++;
    }
    return place;
}

/* Returns whether a path of the plugin's is compared. With `is_shown`, it will be from next time.
 */
static bool is_compared(diff_port *port, const misdeal_path *path, bool is_shown) {
    char bytes[MISDEAL_PATH_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(bytes);
    const uint64_t name = name_field(path->field, path->member, &text);
    const size_t place = place_of(port, name);
    if (is_shown && place == port->shared_count && place < NAME_MAX_COUNT) {
        port->shared[port->shared_count++] = name;
    }
    return place < port->compared_count;
}

static void note_own(diff_port *port, const char *name) {
    size_t place = 0;
    while (place < port->own_count && strcmp(port->own[place], name) != 0) {
        place++;
    }
    if (place == port->own_count && place < OWN_NAME_MAX) {
        snprintf(port->own[port->own_count++], sizeof *port->own, "%s", name);
    }
}

/* Finds the plugin's path for one of the engine's. */
static bool translate(diff_port *port, const misdeal_path *path, misdeal_path *declared) {
    char bytes[MISDEAL_PATH_TEXT_MAX];
    misdeal_text name = MISDEAL_TEXT(bytes);
    misdeal_path_format(port->engine, path, &name);
    if (misdeal_path_parse(port->plugin, bytes, declared, NULL) &&
        declared->kind == MISDEAL_PATH_FIELD) {
        return true;
    }
    note_own(port, misdeal_path_name(path));
    return false;
}

diff_port *diff_port_new(const misdeal_plugin *one, const misdeal_plugin *other) {
    if ((one->engine == NULL) == (other->engine == NULL)) {
        return NULL;
    }
    diff_port *port = misdeal_share(sizeof *port);
    port->plugin = one->engine == NULL ? one : other;
    port->engine = one->engine == NULL ? other : one;
    return port;
}

void diff_port_free(diff_port *port) {
    if (port != NULL) {
        misdeal_unshare(port, sizeof *port);
    }
}

bool diff_port_widen(diff_port *port) {
    const bool grows = port != NULL && port->compared_count < port->shared_count;
    if (grows) {
        port->compared_count = port->shared_count;
    }
    return grows;
}

static bool visit_if_unshown(const diff_port *port, const misdeal_field *field,
                             const misdeal_field *member, misdeal_unshared_visitor *visit,
                             void *context) {
    char bytes[MISDEAL_PATH_TEXT_MAX];
    misdeal_text name = MISDEAL_TEXT(bytes);
    const bool is_unshown =
        place_of(port, name_field(field, member, &name)) >= port->compared_count;
    if (is_unshown) {
        visit(bytes, false, context);
    }
    return is_unshown;
}

void diff_port_each_unshared(const diff_port *port, const misdeal_plugin *one,
                             misdeal_unshared_visitor *visit, void *context) {
    if (one == port->engine) {
        for (size_t index = 0; index < port->own_count; index++) {
            visit(port->own[index], false, context);
        }
        return;
    }
    for (const misdeal_field *field = one->game.fields; field->path != NULL; field++) {
        if (visit_if_unshown(port, field, NULL, visit, context)) {
            continue;
        }
        for (const misdeal_field *member = field->members; member && member->path; member++) {
            visit_if_unshown(port, field, member, visit, context);
        }
    }
}

/* ---- Values ---- */

uint64_t diff_port_hash_text(const char *text) {
    const size_t length = strlen(text);
    const size_t quotes = length >= 2 && text[0] == '"' && text[length - 1] == '"';
    uint64_t hash = 1;
    for (size_t index = quotes; index < length - quotes; index++) {
        hash = misdeal_mix(hash + (unsigned char)misdeal_lower(text[index]));
    }
    return hash;
}

/* Returns 0 for each of the ways to write nothing. An engine has a number for a seat. */
static uint64_t hash_item(const misdeal_plugin *plugin, const misdeal_path *path, int64_t item,
                          misdeal_type type) {
    static const char *const blanks[] = {"0", "no", "none", "null", "\"none\"", "\"\""};
    char bytes[MISDEAL_PATH_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(bytes);
    misdeal_text_add(
        &text, type == MISDEAL_SEAT && item != 0 && misdeal_item_is_number(path, item) ? "p" : "");
    misdeal_item_format(plugin, path, item, &text);
    for (size_t index = 0; index < sizeof blanks / sizeof *blanks; index++) {
        if (strcmp(bytes, blanks[index]) == 0) {
            return 0;
        }
    }
    return diff_port_hash_text(strcmp(bytes, "yes") == 0 ? "1" : bytes);
}

typedef struct port_digester {
    const diff_build *build;
    const void *state;
    uint64_t digest;
    misdeal_assignments *values;
} port_digester;

static void list_value(const port_digester *work, const misdeal_path *path, const char *name,
                       misdeal_value *value, bool reverses, uint64_t hash) {
    for (uint32_t index = 0; reverses && index < value->count / 2; index++) {
        const int64_t kept = value->items[index];
        value->items[index] = value->items[value->count - 1 - index];
        value->items[value->count - 1 - index] = kept;
    }
    char *bytes = misdeal_allocate(MISDEAL_VALUE_TEXT_MAX, 1);
    misdeal_text text = misdeal_text_over(bytes, MISDEAL_VALUE_TEXT_MAX);
    misdeal_value_format(work->build->plugin, path, value, &text);
    misdeal_assignments_add(work->values, name, bytes, hash);
    free(bytes);
}

static bool digest_path(const misdeal_path *path, void *context) {
    port_digester *work = context;
    diff_port *port = work->build->port;
    const misdeal_plugin *own = work->build->plugin;
    misdeal_path declared = *path;
    /* A plugin may leave any seat to move at the end, and an engine cannot. */
    if ((own == port->engine && !translate(port, path, &declared)) ||
        !is_compared(port, &declared, own == port->engine) ||
        (path->field == own->to_move && misdeal_is_over(own, work->state))) {
        return true;
    }
    char bytes[MISDEAL_PATH_TEXT_MAX];
    misdeal_text name = MISDEAL_TEXT(bytes);
    misdeal_path_format(port->plugin, &declared, &name);
    char for_any_seat[sizeof "pN" + MISDEAL_PATH_TEXT_MAX];
    snprintf(for_any_seat, sizeof for_any_seat, "%s%s", declared.owner != 0 ? "pN" : "",
             bytes + (declared.owner != 0 ? strlen("p1") : 0));
    const misdeal_field *field = misdeal_path_declaration(&declared);
    const misdeal_shape shape = port->engine->engine->shape_of(port->engine->engine, for_any_seat);
    const bool is_multiset = shape == MISDEAL_UNORDERED || field->shape == MISDEAL_UNORDERED ||
                             field->shape == MISDEAL_BY_ARRIVAL;

    misdeal_value value;
    misdeal_value_read(own, work->state, path, MISDEAL_JUDGE, &value);
    uint64_t hash = value.count > 1 ? value.count : 0;
    for (uint32_t place = 0; place < value.count; place++) {
        const uint64_t item = hash_item(own, path, value.items[place], field->type);
        hash += misdeal_mix(item + (is_multiset ? 0 : place));
    }
    work->digest += hash != 0 ? misdeal_mix(hash + diff_port_hash_text(bytes)) : 0;
    if (work->values != NULL) {
        /* If only one takes it for a pile, both are written in the old build's direction. */
        const bool reverses = work->build->is_new && !is_multiset &&
                              (shape == MISDEAL_TOP_FIRST) != (field->shape == MISDEAL_TOP_FIRST);
        list_value(work, path, bytes, &value, reverses, hash);
    }
    return true;
}

uint64_t diff_port_digest(const diff_build *build, const void *state, misdeal_assignments *values) {
    port_digester work = {build, state, 0, values};
    misdeal_beat("fields");
    misdeal_path_each(build->plugin, state, digest_path, &work);
    return work.digest;
}
