/* Tampering with the position after a move; see tampering.h. */
#include "tools/check/tampering.h"

#include <stdlib.h>

/* A byte is left alone once it has so often changed without changing a hashed field. */
enum { IDLE_MAX = 200, CHANGED_MAX = 16 };

/* What is known of one byte of the state. */
typedef struct byte_notes {
    const check_subject *subject; /* the one that it last changed */
    uint8_t idle_count;
    bool is_fatal; /* set while the plugin looks at the result */
} byte_notes;

struct check_tampering {
    const misdeal_plugin *plugin;
    bool asks_invariants;
    unsigned char *before, *tampered;
    byte_notes *notes;
    size_t size, subject_count;
    check_subject subjects[];
};

static bool is_hashed(const misdeal_field *field) {
    return (field->flags & MISDEAL_UNHASHED) == 0;
}

/* Writes the subjects unless that is null, and returns how many there are. */
static size_t list_subjects(const misdeal_plugin *plugin, check_subject *subjects) {
    size_t count = 0;
    for (const misdeal_field *field = plugin->game.fields; field->path != NULL; field++) {
        const misdeal_field *member = NULL;
        do {
            if (is_hashed(field) && (member == NULL || is_hashed(member))) {
                if (subjects != NULL) {
                    subjects[count] = (check_subject){.field = field, .member = member};
                }
                count++;
            }
            member = member == NULL ? field->members : member + 1;
        } while (member != NULL && member->path != NULL);
    }
    return count;
}

check_tampering *check_tampering_new(const check_checker *checker) {
    const misdeal_plugin *plugin = checker->plugin;
    const size_t size =
        sizeof(check_tampering) + list_subjects(plugin, NULL) * sizeof(check_subject);
    check_tampering *work = misdeal_share(size);
    work->plugin = plugin;
    work->asks_invariants = check_applies(checker, MISDEAL_LAW_INVARIANT);
    work->before = misdeal_state_new(plugin);
    work->tampered = misdeal_state_new(plugin);
    work->notes = misdeal_share(plugin->game.state_size * sizeof(byte_notes));
    work->size = size;
    work->subject_count = list_subjects(plugin, work->subjects);
    return work;
}

void check_tampering_free(check_tampering *work) {
    misdeal_state_free(work->plugin, work->before);
    misdeal_state_free(work->plugin, work->tampered);
    misdeal_unshare(work->notes, work->plugin->game.state_size * sizeof(byte_notes));
    misdeal_unshare(work, work->size);
}

const check_subject *check_tampering_subjects(const check_tampering *work, size_t *count) {
    *count = work->subject_count;
    return work->subjects;
}

bool check_subject_is_uncovered(const check_subject *subject) {
    return subject->was_put_back ? !subject->put_back_noticed
                                 : subject->was_flipped && !subject->flip_noticed;
}

static const misdeal_field *declaration_of(const check_subject *subject) {
    return subject->member != NULL ? subject->member : subject->field;
}

/* ---- One trial ---- */

typedef struct trial {
    check_tampering *work;
    const unsigned char *after;
    misdeal_step step; /* whose `after` is the tampered state */
    check_subject *changed[CHANGED_MAX];
    size_t changed_count;
} trial;

static bool is_stored(const check_subject *subject) {
    return subject->field->place.storage != MISDEAL_DERIVED;
}

static bool reads_empty(const misdeal_plugin *plugin, const void *state, const misdeal_path *path) {
    misdeal_value value;
    misdeal_value_read(plugin, state, path, MISDEAL_JUDGE, &value);
    return !misdeal_path_is_list(path) && (value.items[0] == 0 || value.items[0] == MISDEAL_ABSENT);
}

/* An objection is put down to the cause alone: a derived field that follows a stored one is left
 * out, and so are the members of records that came or went, and a 0 that has become `none`. */
static bool note_change(const misdeal_path *path, void *context) {
    trial *now = context;
    check_tampering *work = now->work;
    check_subject *subject = work->subjects;
    const check_subject *end = subject + work->subject_count;
    while (subject < end && (subject->field != path->field || subject->member != path->member)) {
        subject++;
    }
    if (subject == end || (reads_empty(work->plugin, now->after, path) &&
                           reads_empty(work->plugin, work->tampered, path))) {
        return true;
    }
    if (now->changed_count > 0 && is_stored(subject) != is_stored(now->changed[0])) {
        if (!is_stored(subject)) {
            return true;
        }
        now->changed_count = 0;
    }
    const bool is_part =
        now->changed_count > 0 && now->changed[now->changed_count - 1]->field == path->field;
    if (!is_part && now->changed_count < CHANGED_MAX) {
        now->changed[now->changed_count++] = subject;
    }
    return true;
}

static bool changes_fields(trial *now) {
    now->changed_count = 0;
    misdeal_beat("fields");
    misdeal_each_difference(now->work->plugin, now->after, now->work->tampered, MISDEAL_JUDGE,
                            note_change, now);
    return now->changed_count > 0;
}

static bool is_objected_to(const trial *now) {
    const misdeal_plugin *plugin = now->work->plugin;
    misdeal_beat("invariant");
    bool objects = now->work->asks_invariants &&
                   misdeal_broken_invariant(plugin, now->step.after, NULL) != NULL;
    for (uint32_t index = 0; index < plugin->promise_count && !objects; index++) {
        char buffer[MISDEAL_MESSAGE_MAX];
        misdeal_text reason = MISDEAL_TEXT(buffer);
        misdeal_beat("promise");
        objects =
            !plugin->game.promises[index].kept(&now->step, &(misdeal_breach){.reason = &reason});
    }
    return objects;
}

static void put_back(trial *now, size_t offset) {
    check_tampering *work = now->work;
    byte_notes *notes = &work->notes[offset];
    notes->is_fatal = true;
    work->tampered[offset] = work->before[offset];
    size_t first = offset;
    size_t width = 1;
    if (changes_fields(now)) {
        /* Half of an integer would make a value that the field never had. */
        notes->subject = now->changed[0];
        notes->idle_count = 0;
        width = is_stored(notes->subject) ? declaration_of(notes->subject)->place.width : 1;
        first -= offset % width;
        width = first + width <= work->plugin->game.state_size ? width : offset + 1 - first;
        memcpy(work->tampered + first, work->before + first, width);
        const bool is_noticed = is_objected_to(now);
        for (size_t index = 0; index < now->changed_count; index++) {
            now->changed[index]->was_put_back = true;
            now->changed[index]->put_back_noticed |= is_noticed;
        }
    } else {
        notes->idle_count++;
    }
    memcpy(work->tampered + first, now->after + first, width);
    notes->is_fatal = false;
}

/* Flips the lowest bit of the integer at `start`. */
static void flip(trial *now, check_subject *subject, size_t start, size_t width) {
    check_tampering *work = now->work;
    const size_t offset = start + (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? width - 1 : 0);
    if (offset >= work->plugin->game.state_size || work->notes[offset].is_fatal) {
        return;
    }
    work->notes[offset].is_fatal = true;
    work->tampered[offset] ^= 1U;
    if (changes_fields(now) && now->changed[0] == subject) {
        subject->flip_noticed |= is_objected_to(now);
        subject->was_flipped = true;
    }
    work->tampered[offset] ^= 1U;
    work->notes[offset].is_fatal = false;
}

/* Of a path of each seat this takes p1's, and of records the first. */
static void flip_in(trial *now, check_subject *subject) {
    const misdeal_place *place = &declaration_of(subject)->place;
    const size_t base = subject->member != NULL ? subject->field->place.offset : 0;
    const size_t element = place->storage == MISDEAL_STORED_TALLY ? place->stride : 0;
    flip(now, subject, base + place->offset + place->item_offset + element, place->width);
    if (place->storage == MISDEAL_STORED_ARRAY) {
        flip(now, subject, base + place->length_offset, place->length_width);
    }
}

/* ---- One move ---- */

void check_tampering_prepare(check_tampering *work, const misdeal_runner *runner) {
    memcpy(work->before, runner->state, work->plugin->game.state_size);
}

static bool is_worth_trying(const byte_notes *notes) {
    return !notes->is_fatal && notes->idle_count < IDLE_MAX &&
           (notes->subject == NULL || !notes->subject->put_back_noticed);
}

void check_tampering_try(check_tampering *work, const misdeal_runner *runner, misdeal_seat seat,
                         const void *move) {
    const size_t size = work->plugin->game.state_size;
    memcpy(work->tampered, runner->state, size);
    trial now = {.work = work,
                 .after = runner->state,
                 .step = {.before = work->before,
                          .after = work->tampered,
                          .move = move,
                          .seat = seat,
                          .events = &runner->events}};
    if (is_objected_to(&now)) {
        return; /* The move is at fault as it is, which other checks report. */
    }
    enum { BLOCK = 64 }; /* Most of a state is as it was, and memcmp passes that quickly. */
    for (size_t block = 0; block < size; block += BLOCK) {
        const size_t end = block + BLOCK < size ? block + BLOCK : size;
        const bool differs = memcmp(work->before + block, now.after + block, end - block) != 0;
        for (size_t offset = block; differs && offset < end; offset++) {
            if (work->before[offset] != now.after[offset] &&
                is_worth_trying(&work->notes[offset])) {
                put_back(&now, offset);
            }
        }
    }
    for (size_t index = 0; index < work->subject_count; index++) {
        check_subject *subject = &work->subjects[index];
        if (is_stored(subject) && !subject->was_put_back && !subject->flip_noticed) {
            flip_in(&now, subject);
        }
    }
}
