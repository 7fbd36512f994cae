/* In the parent: reading the workers' notes, and sorting their samples into blocks. */
#include "tools/learn/private.h"

#include <stdlib.h>

/* An engine can have any number of paths, names and kinds of move. These keep that in bounds. */
enum { TERM_MAX = 1 << 20, ENTRY_MAX = 24 << 20, BLOCK_MAX = 4096, NOTE_LINE_MAX = 2048 };

/* ---- Terms ---- */

const char *const learn_operator_words[LEARN_OP_COUNT] = {
    [LEARN_OP_NONE] = "",      [LEARN_OP_EQUALS] = " = ",    [LEARN_OP_GAINS] = " += ",
    [LEARN_OP_LOSES] = " -= ", [LEARN_OP_RISES] = " rises",  [LEARN_OP_FALLS] = " falls",
    [LEARN_OP_ABOVE] = " > ",  [LEARN_OP_AT_LEAST] = " >= ", [LEARN_OP_HAS] = " has "};

/* A term comes from a worker as text. This is the one place that takes it apart. */
static void find_value(const learn_state *state, learn_term *term) {
    const char *rest = term->text + strnlen(term->text, strlen(learn_text(state, term->path)));
    const bool has_value =
        term->kind == LEARN_FACT || term->kind == LEARN_HAS || term->kind == LEARN_GAIN;
    term->value = "";
    for (learn_operator next = LEARN_OP_EQUALS; has_value && next < LEARN_OP_COUNT; next++) {
        const size_t length = strlen(learn_operator_words[next]);
        if (strncmp(rest, learn_operator_words[next], length) == 0) {
            term->operation = next;
            term->value = rest + length;
        }
    }
}

learn_claim learn_claim_of(const learn_term *term) {
    learn_claim claim = {term->path, term->operation, ""};
    snprintf(claim.value, sizeof claim.value, "%s", term->value);
    return claim;
}

static uint32_t *slot_of(const learn_state *state, uint64_t hash) {
    for (uint64_t probe = hash;; probe++) {
        uint32_t *slot = &state->term_slots[probe & (state->slot_count - 1)];
        if (*slot == 0 || state->terms[*slot].hash == hash) {
            return slot;
        }
    }
}

static void grow_slots(learn_state *state) {
    free(state->term_slots);
    state->slot_count = state->slot_count == 0 ? 1024 : 2 * state->slot_count;
    state->term_slots = misdeal_allocate(state->slot_count, sizeof *state->term_slots);
    for (uint32_t term = 1; term < state->term_count; term++) {
        *slot_of(state, state->terms[term].hash) = term;
    }
}

uint32_t learn_term_of(learn_state *state, learn_term_kind kind, uint32_t path, const char *text) {
    if (kind == LEARN_NAME && text[0] == '\0') {
        return 0;
    }
    state->term_count += state->term_count == 0;
    if (2 * state->term_count >= state->slot_count) {
        grow_slots(state);
    }
    const uint64_t hash =
        misdeal_hash_bytes(text, strlen(text)) + misdeal_mix((uint64_t)path << 8U | kind);
    uint32_t *slot = slot_of(state, hash);
    if (*slot == 0 && state->term_count < TERM_MAX) {
        state->terms = misdeal_make_room(state->terms, state->term_count, &state->term_capacity,
                                         sizeof *state->terms);
        state->terms[0] = (learn_term){.value = ""};
        learn_term *term = &state->terms[state->term_count];
        *term = (learn_term){
            .text = misdeal_copy_string(text), .hash = hash, .path = path, .kind = kind};
        find_value(state, term);
        term->is_per_seat = learn_is_of_seat(text) || strcmp(term->value, "pN") == 0;
        *slot = (uint32_t)state->term_count++;
    }
    return *slot;
}

misdeal_card_id learn_card_named(const learn_state *state, const char *name) {
    const misdeal_card_id card = misdeal_take_card(&name, state->plugin->game.cards);
    return *name == '\0' ? card : 0;
}

/* ---- Blocks ---- */

void learn_samples_add(learn_samples *samples, const learn_sample *sample) {
    samples->items = (const learn_sample **)misdeal_make_room(
        (void *)samples->items, samples->count, &samples->capacity, sizeof(void *));
    samples->items[samples->count++] = sample;
}

const learn_block *learn_find_block(const learn_state *state, spec_block_kind kind, uint32_t verb,
                                    uint32_t it, uint32_t source) {
    for (const learn_block *block = state->blocks; block < state->blocks + state->block_count;
         block++) {
        if (block->verb == verb && block->it == it && block->source == source &&
            block->kind == kind) {
            return block;
        }
    }
    return NULL;
}

uint32_t learn_block_of(learn_state *state, spec_block_kind kind, uint32_t verb, uint32_t it,
                        uint32_t source) {
    const learn_block *known = learn_find_block(state, kind, verb, it, source);
    if (known != NULL) {
        return (uint32_t)(known - state->blocks);
    }
    state->blocks = misdeal_make_room(state->blocks, state->block_count, &state->block_capacity,
                                      sizeof *state->blocks);
    state->blocks[state->block_count] =
        (learn_block){.kind = kind, .verb = verb, .it = it, .source = source};
    return (uint32_t)state->block_count++;
}

bool learn_is_mostly_asked(const learn_block *block) {
    size_t count = 0;
    for (size_t index = 0; index < block->samples.count; index++) {
        count += (block->samples.items[index]->flags & LEARN_WAS_ASKED) != 0;
    }
    return 2 * count > block->samples.count;
}

size_t learn_answers_cards(const learn_state *state, uint32_t verb) {
    size_t count = 0;
    for (const learn_block *block = state->blocks; block < state->blocks + state->block_count;
         block++) {
        count += block->kind == SPEC_AFTER && block->verb == verb && learn_is_answer(state, block);
    }
    return count;
}

static void add_to_block(learn_state *state, spec_block_kind kind, uint32_t verb, uint32_t it,
                         uint32_t source, const learn_sample *sample) {
    if (state->block_count < BLOCK_MAX || it == 0 ||
        learn_find_block(state, kind, verb, it, source) != NULL) {
        const uint32_t block = learn_block_of(state, kind, verb, it, source);
        learn_samples_add(&state->blocks[block].samples, sample);
    }
}

/* A move belongs to its verb; to the card that asked for it; and if none did, to its argument. */
static void sort_move(learn_state *state, const learn_sample *sample) {
    const uint32_t it = sample->source == state->none ? sample->it : 0;
    const uint32_t source = sample->source == state->none ? 0 : sample->source;
    if ((sample->flags & (LEARN_ENDS_GAME | LEARN_WHOLE | LEARN_OF_MUTANT)) == LEARN_ENDS_GAME) {
        add_to_block(state, SPEC_AT_END, 0, 0, 0, sample);
    }
    if ((sample->flags & LEARN_ENDS_GAME) != 0 && state->ignores_last_move) {
        return;
    }
    if ((sample->flags & (LEARN_WHOLE | LEARN_CAN_BE_WHOLE)) != 0 && (it != 0 || source != 0)) {
        add_to_block(state, SPEC_AFTER_ALL_OF, sample->verb, it, source, sample);
    }
    if ((sample->flags & LEARN_WHOLE) != 0) {
        return;
    }
    add_to_block(state, SPEC_AFTER, sample->verb, 0, 0, sample);
    add_to_block(state, SPEC_AFTER, sample->verb, 0, sample->source, sample);
    if (it != 0) {
        add_to_block(state, SPEC_AFTER, sample->verb, it, 0, sample);
    }
}

/* ---- Notes ---- */

/* A line of a note: its letter, some numbers, and then texts after tabs. */
typedef struct note_line {
    char letter;
    long numbers[4];
    const char *texts[3];
    char bytes[NOTE_LINE_MAX];
} note_line;

static const char *read_line(const char *note, note_line *line) {
    const size_t length = strcspn(note, "\n");
    misdeal_text copy = MISDEAL_TEXT(line->bytes);
    misdeal_text_add_bytes(&copy, note, length);
    line->letter = line->bytes[0];
    char *cursor = line->bytes + (length > 0);
    for (size_t index = 0; index < sizeof line->numbers / sizeof *line->numbers; index++) {
        line->numbers[index] = *cursor == ' ' ? strtol(cursor, &cursor, 10) : 0;
    }
    cursor += *cursor == '\t';
    for (size_t index = 0; index < sizeof line->texts / sizeof *line->texts; index++) {
        line->texts[index] = cursor != NULL ? strsep(&cursor, "\t") : "";
    }
    return note + length + (note[length] == '\n');
}

static learn_rule *rule_of(learn_state *state, const note_line *line) {
    return (size_t)line->numbers[0] < state->rule_count ? &state->rules[line->numbers[0]] : NULL;
}

static void read_entries(learn_state *state, const char *note, learn_sample *sample) {
    while (*note != '\0') {
        note_line line;
        note = read_line(note, &line);
        if (line.letter == 'b') {
            learn_rule *rule = rule_of(state, &line);
            if (rule != NULL) {
                rule->counterexample_count++;
            }
            continue;
        }
        const uint32_t path = learn_term_of(state, LEARN_NAME, 0, line.texts[0]);
        const uint32_t term =
            learn_term_of(state, (learn_term_kind)line.letter, path, line.texts[1]);
        state->has_lost_samples |= term == 0;
        if (term != 0 && path != 0) {
            state->terms[term].flags = state->terms[path].flags = (unsigned)line.numbers[0];
            sample->entries[sample->entry_count++] =
                (learn_entry){term & 0xFFFFFFU, (uint8_t)line.numbers[1], (int32_t)line.numbers[2],
                              (int32_t)line.numbers[3]};
        }
    }
}

static void read_sample(learn_state *state, const note_line *head, const char *note) {
    size_t line_count = 0;
    for (const char *end = note; (end = strchr(end, '\n')) != NULL; end++) {
        line_count++;
    }
    state->has_lost_samples |= state->entry_count > ENTRY_MAX;
    if (state->has_lost_samples) {
        return;
    }
    learn_sample *sample =
        misdeal_allocate(1, sizeof *sample + (line_count + 1) * sizeof(learn_entry));
    sample->flags = (unsigned)head->numbers[0];
    sample->me = (misdeal_seat)head->numbers[1];
    sample->seat_count = (misdeal_seat)head->numbers[2];
    sample->has_argument = head->numbers[3] != 0;
    sample->verb = learn_term_of(state, LEARN_NAME, 0, head->texts[0]);
    sample->it = learn_term_of(state, LEARN_NAME, 0, head->texts[1]);
    sample->source = learn_term_of(state, LEARN_NAME, 0, head->texts[2]);
    read_entries(state, note, sample);
    state->entry_count += sample->entry_count;
    if ((sample->flags & LEARN_POSITION) != 0) {
        learn_samples_add(&state->positions, sample);
    } else {
        learn_samples_add(&state->moves, sample);
        sort_move(state, sample);
    }
}

void learn_noted(const char *note, void *context) {
    learn_state *state = context;
    note_line head;
    note = read_line(note, &head);
    if (head.letter == 's') {
        read_sample(state, &head, note);
        return;
    }
    learn_rule *rule = rule_of(state, &head);
    if (rule != NULL && (rule->trace == NULL || strlen(note) < strlen(rule->trace))) {
        free(rule->trace);
        rule->trace = misdeal_copy_string(note);
    }
}

bool learn_is_wished(const learn_state *state, const learn_block *block) {
    return misdeal_wishes_allow(&state->settings->search.wishes,
                                learn_card_of(state, block->it != 0 ? block->it : block->source));
}
