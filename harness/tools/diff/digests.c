/* What is compared in a position. Each aspect is walked in one way, both for its digest and for
 * listing its values, so that digests that differ always have something to show for it. */
#include "run/options.h"
#include "tools/diff/private.h"

#include <inttypes.h>
#include <stdlib.h>

/* Of a list that is longer than a page, this many further runs of moves are compared. */
enum { SAMPLE_COUNT = 3, SAMPLE_LENGTH = 32 };

/* Of a list whose order does not count, and that is longer than this, only the length is compared.
 */
enum { UNORDERED_MOVE_MAX = 16384 };

typedef struct digester {
    diff_position *position;
    const misdeal_plugin *plugin;
    const void *state;
    uint64_t digest;
    misdeal_assignments *values; /* null if only the digest is wanted */
} digester;

static void list_value(const digester *work, const misdeal_path *path, misdeal_seat viewer,
                       const misdeal_value *value) {
    char name_bytes[MISDEAL_PATH_TEXT_MAX + sizeof "as p1 "];
    misdeal_text name = MISDEAL_TEXT(name_bytes);
    if (viewer != MISDEAL_JUDGE) {
        misdeal_text_format(&name, "as p%u ", (unsigned)viewer);
    }
    misdeal_path_format(work->plugin, path, &name);
    char *bytes = misdeal_allocate(MISDEAL_VALUE_TEXT_MAX, 1);
    misdeal_text text = misdeal_text_over(bytes, MISDEAL_VALUE_TEXT_MAX);
    misdeal_value_format(work->plugin, path, value, &text);
    misdeal_assignments_add(work->values, name_bytes, bytes, 0);
    free(bytes);
}

/* ---- Fields ---- */

static bool list_field(const misdeal_path *path, void *context) {
    const digester *work = context;
    if (misdeal_path_is_hashed(work->plugin, work->position->runner->rules, path)) {
        misdeal_value value;
        misdeal_value_read(work->plugin, work->state, path, MISDEAL_JUDGE, &value);
        list_value(work, path, MISDEAL_JUDGE, &value);
    }
    return true;
}

static void digest_fields(digester *work) {
    if (work->position->build->port != NULL) {
        work->digest = diff_port_digest(work->position->build, work->state, work->values);
        return;
    }
    work->digest = misdeal_runner_hash(work->position->runner);
    if (work->values != NULL) {
        misdeal_path_each(work->plugin, work->state, list_field, work);
    }
}

/* ---- Legal moves ---- */

static void digest_move(digester *work, uint64_t index, const void *move) {
    const uint64_t of_bytes = misdeal_hash_bytes(move, work->plugin->game.move_size);
    struct diff_text_hash *known = &work->position->text_hashes[of_bytes % DIFF_TEXT_HASH_COUNT];
    const bool is_ordered = work->position->build->port == NULL;
    if (known->of_bytes != of_bytes || work->values != NULL) {
        char bytes[MISDEAL_MOVE_TEXT_MAX];
        misdeal_text text = MISDEAL_TEXT(bytes);
        misdeal_call_format(work->plugin, move, &text);
        *known =
            (struct diff_text_hash){of_bytes, is_ordered ? misdeal_hash_bytes(bytes, text.length)
                                                         : diff_port_hash_text(bytes)};
        if (work->values != NULL) {
            char name[MISDEAL_PATH_TEXT_MAX];
            snprintf(name, sizeof name, "moves.%" PRIu64, index + 1);
            misdeal_assignments_add(work->values, name, bytes, known->of_text);
        }
    }
    work->digest =
        is_ordered ? misdeal_mix(work->digest + known->of_text) : work->digest + known->of_text;
}

/* Returns the length of the whole list. */
static uint64_t digest_page(digester *work, uint64_t first, uint32_t capacity) {
    unsigned char *page = work->position->page;
    const uint64_t total = misdeal_call_list(work->plugin, work->state, first, page, capacity);
    for (uint64_t place = 0; place < capacity && first + place < total; place++) {
        digest_move(work, first + place, page + place * work->plugin->game.move_size);
    }
    return total;
}

static void digest_moves(digester *work) {
    const uint64_t total = digest_page(work, 0, DIFF_PAGE_MAX);
    uint64_t seen = DIFF_PAGE_MAX;
    if (work->position->build->port != NULL) {
        for (; seen < total && total <= UNORDERED_MOVE_MAX; seen += DIFF_PAGE_MAX) {
            digest_page(work, seen, DIFF_PAGE_MAX);
        }
        work->digest = total <= UNORDERED_MOVE_MAX ? work->digest : 0;
        seen = total;
    }
    for (uint64_t left = SAMPLE_COUNT; left > 0 && seen < total; left--) {
        const uint64_t stride = (total - seen) / left;
        const uint64_t first = stride > SAMPLE_LENGTH ? seen + stride - SAMPLE_LENGTH : seen;
        digest_page(work, first, SAMPLE_LENGTH);
        seen = first + SAMPLE_LENGTH;
    }
    work->digest += total;
    if (work->values != NULL) {
        char count[sizeof "18446744073709551615"];
        snprintf(count, sizeof count, "%" PRIu64, total);
        misdeal_assignments_add(work->values, "moves.count", count, 0);
    }
}

/* ---- Views ---- */

/* The fields agree by now, so which places are hidden says it all. */
static void digest_view(digester *work, const misdeal_path *path, uint64_t name,
                        misdeal_seat viewer) {
    misdeal_value value;
    misdeal_value_read(work->plugin, work->state, path, viewer, &value);
    uint64_t hidden = 0;
    for (uint32_t place = 0; place < value.count; place++) {
        hidden += value.items[place] == MISDEAL_HIDDEN ? misdeal_mix(place + 1) : 0;
    }
    if (hidden != 0) {
        work->digest += misdeal_mix(name + hidden + ((uint64_t)path->owner << 8U | viewer));
    }
    if (work->values != NULL) {
        list_value(work, path, viewer, &value);
    }
}

/* `name` tells the path from the others of its owner. */
static void digest_views_of(digester *work, const misdeal_path *path, const char *name) {
    const uint32_t seat_count = misdeal_seat_count(work->plugin, work->state);
    misdeal_value value;
    misdeal_value_read(work->plugin, work->state, path, MISDEAL_JUDGE, &value);
    for (uint32_t viewer = 1; viewer <= seat_count && value.count > 0; viewer++) {
        digest_view(work, path, misdeal_hash_bytes(name, strlen(name)), (misdeal_seat)viewer);
    }
}

/* A card of a later revision may be one that the other build lacks. */
static bool digest_views_of_part(const misdeal_path *path, void *context) {
    digester *work = context;
    if (diff_part_view_may_differ(work->position->build, path) &&
        (path->member != NULL ||
         work->plugin->game.cards[path->key - 1]->since <= work->position->runner->rules)) {
        char bytes[MISDEAL_PATH_TEXT_MAX];
        misdeal_text name = MISDEAL_TEXT(bytes);
        misdeal_path_format(work->plugin, path, &name);
        digest_views_of(work, path, bytes);
    }
    return true;
}

static bool digest_views_of_dynamic(const misdeal_path *path, void *context) {
    digester *work = context;
    const misdeal_document_parts document = misdeal_document_of(work->state);
    const misdeal_entry *entry =
        misdeal_path_is_dynamic(path) ? misdeal_document_find(&document, path) : NULL;
    /* The other build may lack a path that is empty. */
    if (entry != NULL && entry->count > 0) {
        digest_views_of(work, path, misdeal_path_name(path));
    }
    return true;
}

static void digest_views(digester *work) {
    misdeal_beat("fields");
    if (work->plugin->engine != NULL && work->position->build->port == NULL) {
        misdeal_path_each(work->plugin, work->state, digest_views_of_dynamic, work);
    }
    const uint32_t seat_count = misdeal_seat_count(work->plugin, work->state);
    for (uint32_t index = 0; index < work->plugin->field_count; index++) {
        if (!work->position->build->view_may_differ[index]) {
            continue;
        }
        misdeal_path path = {.field = &work->plugin->game.fields[index]};
        const bool is_per_seat = strncmp(path.field->path, "pN.", strlen("pN.")) == 0;
        for (path.owner = is_per_seat; path.owner <= (is_per_seat ? seat_count : 0); path.owner++) {
            digest_views_of(work, &path, path.field->path);
        }
    }
    if (work->position->build->part_view_may_differ) {
        misdeal_path_each(work->plugin, work->state, digest_views_of_part, work);
    }
}

/* ---- Events ---- */

static void list_event(const digester *work, uint32_t number, const misdeal_event *event) {
    char bytes[MISDEAL_MESSAGE_MAX];
    misdeal_text text = MISDEAL_TEXT(bytes);
    misdeal_text_add(&text, work->plugin->game.event_kinds[event->kind - 1].name);
    if (event->seat != 0) {
        misdeal_text_format(&text, " p%u", (unsigned)event->seat);
    }
    if (event->card != 0) {
        misdeal_text_format(&text, " %s", misdeal_card_name(work->plugin, event->card));
    }
    if (event->amount != 0) {
        misdeal_text_format(&text, " %" PRId32, event->amount);
    }
    misdeal_text_add(&text, event->hidden_from != 0 ? " hidden from" : "");
    for (misdeal_seat seat = 1; seat <= work->plugin->game.seats_max; seat++) {
        if ((event->hidden_from & misdeal_only(seat)) != 0) {
            misdeal_text_format(&text, " p%u", (unsigned)seat);
        }
    }
    char name[MISDEAL_PATH_TEXT_MAX];
    snprintf(name, sizeof name, "events.%" PRIu32, number);
    misdeal_assignments_add(work->values, name, bytes, 0);
}

static void digest_events(digester *work) {
    const diff_build *build = work->position->build;
    const misdeal_events *events = &work->position->runner->events;
    misdeal_beat("fields");
    const uint32_t seats = (1U << misdeal_seat_count(work->plugin, work->state)) - 1;
    uint32_t count = 0;
    for (uint32_t index = 0; index < events->count && index < MISDEAL_EVENT_MAX; index++) {
        misdeal_event event = events->items[index];
        if (event.kind > work->plugin->event_kind_count || build->event_names[event.kind] == 0) {
            continue;
        }
        event.hidden_from = (misdeal_seat_set)(event.card != 0 ? event.hidden_from & seats : 0);
        const uint64_t card =
            event.card <= work->plugin->card_count ? build->card_names[event.card] : 1;
        const uint64_t rest = (uint64_t)(uint32_t)event.amount << 32U |
                              (uint64_t)event.hidden_from << 8U | event.seat;
        work->digest =
            misdeal_mix(misdeal_mix(work->digest + build->event_names[event.kind]) + card) + rest;
        work->digest = misdeal_mix(work->digest);
        count++;
        if (work->values != NULL) {
            list_event(work, count, &event);
        }
    }
    /* Of those that did not fit, only the number is known. */
    work->digest += build->port == NULL ? events->dropped : 0;
    if (work->values != NULL) {
        char total[sizeof "18446744073709551615"];
        snprintf(total, sizeof total, "%" PRIu64, (uint64_t)count + events->dropped);
        misdeal_assignments_add(work->values, "events.count", total, 0);
    }
}

/* ---- What a seed deals ---- */

/* An option, such as the length of a game, need not show in the first position. Each build writes
 * both its own defaults and the old build's, so the two may spell a value differently. */
static void digest_seed(digester *work) {
    digest_fields(work);
    /* An engine does not tell its defaults. */
    if (diff_has_engine(work->position->build)) {
        return;
    }
    misdeal_opening own = {0}, old = {0};
    misdeal_opening_copy(&own, &work->position->opening);
    misdeal_opening_spell_out(&own, work->plugin);
    misdeal_opening_copy(&old, &work->position->spelled_out);
    misdeal_opening_spell_out(&old, work->plugin);
    work->digest += !misdeal_same_options(&own, &old);
    for (size_t index = 0; work->values != NULL && index < own.options.count; index++) {
        char name[MISDEAL_PATH_TEXT_MAX];
        snprintf(name, sizeof name, DIFF_OPTION_PREFIX "%s", own.options.items[index].name);
        misdeal_assignments_add(work->values, name, own.options.items[index].value, 0);
    }
    misdeal_opening_clear(&own);
    misdeal_opening_clear(&old);
}

/* ---- All of them ---- */

const misdeal_aspect diff_digested[DIFF_DIGEST_COUNT] = {MISDEAL_ASPECT_SEED, MISDEAL_ASPECT_FIELD,
                                                         MISDEAL_ASPECT_MOVES, MISDEAL_ASPECT_VIEW,
                                                         MISDEAL_ASPECT_EVENTS};

static void (*const digest_functions[])(digester *) = {[MISDEAL_ASPECT_FIELD] = digest_fields,
                                                       [MISDEAL_ASPECT_MOVES] = digest_moves,
                                                       [MISDEAL_ASPECT_VIEW] = digest_views,
                                                       [MISDEAL_ASPECT_EVENTS] = digest_events,
                                                       [MISDEAL_ASPECT_SEED] = digest_seed};

bool diff_has_digest(misdeal_aspect aspect) {
    return digest_functions[aspect] != NULL;
}

uint64_t diff_digest(diff_position *position, misdeal_aspect aspect, misdeal_assignments *values) {
    digester work = {position, position->runner->plugin, position->runner->state, 0, values};
    digest_functions[aspect](&work);
    return work.digest;
}
