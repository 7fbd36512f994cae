/* Choosing, among the rules that stand at the end of a run, those to write. */
#include "base/files.h"
#include "tools/learn/private.h"

#include <stdlib.h>

enum {
    FRAME_USES_MIN = 2500,
    FRAME_SAMPLES_MIN = 120, /* random ones, which takes over a thousand moves */
    RARE_SAMPLES_MAX = 3,
    FRAME_ZONE_MAX = 6 /* with more that may change, it says too little for its length */
};

void learn_drafts_clear(learn_drafts *drafts) {
    for (size_t index = 0; index < drafts->count; index++) {
        free(drafts->items[index].guards);
        learn_lines_clear(&drafts->items[index].lines);
        learn_lines_clear(&drafts->items[index].subjects);
        learn_lines_clear(&drafts->items[index].zones);
    }
    free(drafts->items);
}

/* ---- Rules ---- */

/* Returns whether a rule of `general` makes `rule` needless. */
static bool follows_from(const learn_state *state, const learn_rule *rule,
                         const learn_block *general) {
    for (size_t index = 0; general != NULL && index < general->rule_count; index++) {
        const learn_rule *other = &state->rules[general->rules[index]];
        if (other != rule && strcmp(other->claim_text, rule->claim_text) == 0 &&
            other->is_trusted &&
            (other->condition[0] == '\0' || other->only_excepts_cards ||
             strcmp(other->condition, rule->condition) == 0)) {
            return true;
        }
    }
    return false;
}

static bool sets_to(const learn_claim *claim, const char *value) {
    return claim->operation == LEARN_OP_EQUALS && strcmp(claim->value, value) == 0;
}

/* Returns whether `other` sets a field of the same group, such as `pending`, and so says enough. Of
 * a question that is over, one field that is `none` again says it all. */
static bool repeats(const learn_rule *rule, const learn_rule *other) {
    if (sets_to(&rule->claim, "none") || sets_to(&rule->claim, "0")) {
        return sets_to(&other->claim, "none") && (other < rule || sets_to(&rule->claim, "0"));
    }
    return other < rule && other->condition[0] != '\0' &&
           strcmp(other->condition, rule->condition) == 0 &&
           other->claim.operation == LEARN_OP_EQUALS && !sets_to(&other->claim, "none") &&
           rule->claim.operation == LEARN_OP_EQUALS && !learn_has_constant(&rule->claim);
}

static bool repeats_within_group(const learn_state *state, const learn_rule *rule) {
    const learn_block *block = &state->blocks[rule->block];
    const char *subject = learn_text(state, rule->claim.subject);
    const size_t group = strcspn(subject, ".");
    if (subject[group] != '.' || state->terms[rule->target].is_per_seat) {
        return false;
    }
    bool is_so = false;
    for (size_t index = 0; index < block->rule_count; index++) {
        const learn_rule *other = &state->rules[block->rules[index]];
        is_so |= other->is_trusted &&
                 strncmp(learn_text(state, other->claim.subject), subject, group + 1) == 0 &&
                 repeats(rule, other);
    }
    return is_so;
}

static bool is_about_count(const learn_state *state, const learn_rule *rule) {
    return strcmp(learn_text(state, rule->claim.subject), learn_text(state, rule->target)) != 0;
}

/* A line that says what a shared list gains says how long it gets. */
static bool only_counts_items(const learn_state *state, const learn_rule *rule) {
    const learn_block *block = &state->blocks[rule->block];
    bool is_so = false;
    for (size_t index = 0; index < block->rule_count; index++) {
        const learn_rule *other = &state->rules[block->rules[index]];
        is_so |= other->is_trusted && other->target == rule->target &&
                 !is_about_count(state, other) && strcmp(other->condition, rule->condition) == 0;
    }
    return is_so && is_about_count(state, rule) && !state->terms[rule->target].is_per_seat;
}

static bool follows_from_others(const learn_state *state, const learn_rule *rule) {
    const learn_block *block = &state->blocks[rule->block];
    bool is_so = false;
    for (size_t index = 0; index < block->rule_count && rule->view == LEARN_NEXT; index++) {
        const learn_rule *other = &state->rules[block->rules[index]];
        is_so |= other->is_trusted && other->view == LEARN_OTHERS && other->target == rule->target;
    }
    return is_so;
}

/* The lines of a verb's cards tell when the verb is offered, and one about each card tells it of
 * them all. */
static bool follows_from_other_offers(const learn_state *state, const learn_block *block) {
    bool is_so = false;
    for (const learn_rule *other = state->rules; other < state->rules + state->rule_count;
         other++) {
        const learn_block *sibling = &state->blocks[other->block];
        is_so |= other->is_trusted && sibling->kind == SPEC_OFFER && sibling->verb == block->verb &&
                 (block->it == 0 ? sibling->it != 0
                                 : strcmp(learn_text(state, sibling->it), LEARN_EACH_CARD) == 0 &&
                                       learn_card_of(state, block->it) != 0);
    }
    return is_so;
}

static bool is_needed(const learn_state *state, const learn_rule *rule) {
    const learn_block *block = &state->blocks[rule->block];
    if (block->kind == SPEC_OFFER) {
        return !follows_from_other_offers(state, block);
    }
    if (block->kind > SPEC_AFTER_ALL_OF) {
        return block->kind != SPEC_AT_END || !repeats_within_group(state, rule);
    }
    return !repeats_within_group(state, rule) && !only_counts_items(state, rule) &&
           !follows_from_others(state, rule) &&
           !(rule->condition[0] != '\0' && follows_from(state, rule, block)) &&
           !(learn_is_of_card(block) &&
             follows_from(state, rule, learn_find_block(state, SPEC_AFTER, block->verb, 0, 0))) &&
           !(block->kind == SPEC_AFTER_ALL_OF &&
             follows_from(
                 state, rule,
                 learn_find_block(state, SPEC_AFTER, block->verb, block->it, block->source)));
}

/* Returns `line` with `to` for each word `from` that stands for a seat, to free(). */
static char *replace_seat(const char *line, const char *from, const char *to) {
    misdeal_text copy = MISDEAL_EMPTY_MESSAGE;
    for (const char *word = line; *word != '\0';) {
        const size_t length = strcspn(word, " ");
        const size_t skipped =
            strncmp(word, from, strlen(from)) == 0 && strchr(". ", word[strlen(from)]) != NULL
                ? strlen(from)
                : 0;
        const size_t end = length + (word[length] == ' ');
        misdeal_text_format(&copy, "%s%.*s", skipped > 0 ? to : "", (int)(end - skipped),
                            word + skipped);
        word += end;
    }
    return misdeal_copy_string(copy.bytes);
}

static void join_pair(misdeal_lines *lines, size_t of_mover, size_t of_others) {
    char *joined = replace_seat(lines->items[of_others], "others", "pN");
    free(lines->items[of_mover]);
    lines->items[of_mover] = joined;
    learn_lines_remove(lines, of_others);
}

/* What is said alike of the mover and of the others is said of each seat. `subjects`, which may be
 * null, are kept in step. */
static void join_seats(misdeal_lines *lines, misdeal_lines *subjects) {
    for (size_t index = 0; index < lines->count; index++) {
        char *twin = replace_seat(lines->items[index], "me", "others");
        for (size_t other = 0; other < lines->count && strcmp(twin, lines->items[index]) != 0;
             other++) {
            if (strcmp(lines->items[other], twin) == 0) {
                join_pair(lines, index, other);
                if (subjects != NULL) {
                    join_pair(subjects, index, other);
                }
                index -= other < index;
                break;
            }
        }
        free(twin);
    }
}

/* Lines stand in the order of the game's fields, which is that of their paths' names. */
static void add_lines(const learn_state *state, const learn_block *block, bool is_unguarded,
                      learn_draft *draft) {
    bool *is_written = misdeal_allocate(block->rule_count + 1, sizeof(bool));
    for (size_t count = 0; count < block->rule_count; count++) {
        size_t first = SIZE_MAX;
        for (size_t index = 0; index < block->rule_count; index++) {
            const learn_rule *rule = &state->rules[block->rules[index]];
            const learn_rule *best = first != SIZE_MAX ? &state->rules[block->rules[first]] : NULL;
            if (!is_written[index] && (best == NULL || rule->target < best->target ||
                                       (rule->target == best->target &&
                                        strcmp(rule->claim_text, best->claim_text) < 0))) {
                first = index;
            }
        }
        is_written[first] = true;
        const learn_rule *rule = &state->rules[block->rules[first]];
        if (rule->is_trusted && rule->is_unguarded == is_unguarded && is_needed(state, rule)) {
            const bool has_both = rule->claim.subject != 0 && rule->condition[0] != '\0';
            learn_lines_add(&draft->lines,
                            misdeal_format_string("%s%s%s", rule->claim_text, has_both ? " " : "",
                                                  rule->condition));
            learn_lines_add(&draft->subjects,
                            learn_for_view(learn_text(state, rule->claim.subject), rule->view));
        }
    }
    free(is_written);
    join_seats(&draft->lines, &draft->subjects);
}

/* ---- What else may change ---- */

/* Adds the zones that a block's moves change, in at most `sample_max` of its samples. */
static void add_zones(const learn_state *state, const learn_block *block, uint32_t sample_max,
                      misdeal_lines *zones) {
    typedef struct tally {
        uint32_t count;
        const learn_sample *last;
    } tally;
    tally *tallies = misdeal_allocate(2 * state->term_count + 2, sizeof *tallies);
    for (size_t index = 0; index < block->samples.count; index++) {
        const learn_sample *sample = block->samples.items[index];
        for (const learn_entry *entry = sample->entries;
             entry < sample->entries + sample->entry_count; entry++) {
            tally *own = &tallies[2 * entry->term + (entry->owner == sample->me)];
            own->count += own->last != sample;
            own->last = sample;
        }
    }
    for (size_t index = 2; index < 2 * state->term_count; index++) {
        const learn_term *term = &state->terms[index / 2];
        if (term->kind != LEARN_CHANGE || (term->flags & LEARN_FREE) != 0 ||
            tallies[index].count == 0 || tallies[index].count > sample_max) {
            continue;
        }
        char *zone = replace_seat(term->text, "pN", index % 2 == 1 ? "me" : "others");
        learn_lines_add_once(zones, zone);
        free(zone);
    }
    free(tallies);
}

static bool is_within(const char *path, const char *zone) {
    return strncmp(path, zone, strlen(zone)) == 0 && strchr(". ", path[strlen(zone)]) != NULL;
}

static bool is_named_by(const learn_draft *draft, const char *zone, const misdeal_lines *subjects) {
    char *of_each = replace_seat(zone, zone[0] == 'm' ? "me" : "others", "pN");
    bool is_named = false;
    for (size_t index = 0; index < subjects->count; index++) {
        const char *subject = subjects->items[index];
        /* Of an engine, a line about one key leaves the others to the frame. */
        const bool is_whole =
            !draft->is_of_engine || strcmp(subject, zone) == 0 || strcmp(subject, of_each) == 0 ||
            misdeal_has_suffix(subject, ".count") || misdeal_has_suffix(subject, ".it");
        is_named |= (is_within(subject, zone) || is_within(subject, of_each)) && is_whole;
    }
    free(of_each);
    return is_named;
}

/* Has `pending` stand for `pending.card` and `pending.step`. */
static void join_keys(misdeal_lines *zones) {
    for (size_t index = 0; index < zones->count; index++) {
        char *zone = zones->items[index];
        char *dot = strrchr(zone, '.');
        const size_t length = dot != NULL ? (size_t)(dot - zone) : 0;
        const bool is_seat =
            dot == strchr(zone, '.') &&
            (is_within(zone, "me") || is_within(zone, "others") || is_within(zone, "pN"));
        bool has_sibling = false;
        for (size_t other = zones->count; dot != NULL && !is_seat && other-- > index + 1;) {
            if (strncmp(zones->items[other], zone, length + 1) == 0) {
                learn_lines_remove(zones, other);
                has_sibling = true;
            }
        }
        if (has_sibling) {
            *dot = '\0';
        }
    }
}

static misdeal_lines zones_left(const learn_draft *draft, const misdeal_lines *subjects) {
    misdeal_lines zones = {0};
    for (size_t index = 0; index < draft->zones.count; index++) {
        if (!is_named_by(draft, draft->zones.items[index], subjects)) {
            learn_lines_add(&zones, misdeal_copy_string(draft->zones.items[index]));
        }
    }
    join_seats(&zones, NULL);
    learn_lines_sort(&zones);
    join_keys(&zones);
    return zones;
}

char *learn_frame_of(const learn_draft *draft, const misdeal_lines *subjects) {
    misdeal_lines zones = zones_left(draft, subjects);
    misdeal_text text = MISDEAL_EMPTY_MESSAGE;
    misdeal_text_add(&text, "nothing else changes");
    for (size_t index = 0; index < zones.count; index++) {
        misdeal_text_format(&text, "%s%s", index == 0 ? " but " : ", ", zones.items[index]);
    }
    learn_lines_clear(&zones);
    return misdeal_copy_string(text.bytes);
}

static bool is_part_of(const learn_block *block, const learn_block *verb) {
    return block->kind == SPEC_AFTER && block->verb == verb->verb && block->is_wanted &&
           block->it != 0;
}

/* Returns whether a verb's cards change nearly the same, so that one line serves them all. */
static bool are_cards_alike(const learn_state *state, const learn_block *verb, size_t zone_count) {
    size_t count = 0;
    size_t alike_count = 0;
    for (const learn_block *block = state->blocks; block < state->blocks + state->block_count;
         block++) {
        if (is_part_of(block, verb)) {
            misdeal_lines zones = {0};
            add_zones(state, block, UINT32_MAX, &zones);
            count++;
            alike_count += zones.count == zone_count;
            learn_lines_clear(&zones);
        }
    }
    return 5 * alike_count >= 4 * count;
}

/* A block's rules tell how often its moves were judged, and its samples do so only for play. */
static bool has_frame_support(const learn_state *state, const learn_block *block) {
    size_t count = 0;
    for (size_t index = 0; index < block->samples.count; index++) {
        count += (block->samples.items[index]->flags & LEARN_SELECTED) == 0;
    }
    bool has_uses = false;
    for (size_t index = 0; index < block->rule_count; index++) {
        has_uses |= state->rules[block->rules[index]].uses >= FRAME_USES_MIN;
    }
    return has_uses || count >= FRAME_SAMPLES_MIN;
}

/* A change that one card showed only seldom may be what any card of its verb can bring about, so
 * the run could have missed it for the others. And where the whole verb showed one only once or
 * twice, a longer run would show more. What follows an answer depends on too much to be listed at
 * all. */
static void add_frames(const learn_state *state, learn_drafts *drafts, const learn_block *verb) {
    misdeal_lines rare = {0};
    misdeal_lines all = {0};
    add_zones(state, verb, UINT32_MAX, &all);
    add_zones(state, verb, RARE_SAMPLES_MAX, &rare);
    const bool has_no_rare_change = rare.count == 0;
    const bool is_shared = verb->is_wanted && are_cards_alike(state, verb, all.count);
    for (const learn_block *block = state->blocks; block < state->blocks + state->block_count;
         block++) {
        if (is_part_of(block, verb) && has_frame_support(state, block)) {
            add_zones(state, block, LEARN_CHANGE_SAMPLES / 2, &rare);
        }
    }
    for (learn_draft *draft = drafts->items; draft < drafts->items + drafts->count; draft++) {
        if ((is_shared ? draft->block != verb : !is_part_of(draft->block, verb)) ||
            (draft > drafts->items && draft[-1].block == draft->block)) {
            continue;
        }
        add_zones(state, draft->block, UINT32_MAX, &draft->zones);
        for (size_t index = 0; index < rare.count; index++) {
            learn_lines_add_once(&draft->zones, rare.items[index]);
        }
        misdeal_lines left = zones_left(draft, &draft->subjects);
        draft->has_frame = has_no_rare_change && has_frame_support(state, draft->block) &&
                           left.count <= FRAME_ZONE_MAX;
        learn_lines_clear(&left);
    }
    learn_lines_clear(&all);
    learn_lines_clear(&rare);
}

learn_drafts learn_drafts_make(learn_state *state) {
    learn_drafts drafts = {.items = LEARN_NO_ITEMS};
    for (const learn_block *block = state->blocks; block < state->blocks + state->block_count;
         block++) {
        for (int is_unguarded = 0; is_unguarded <= (block->guards.atom_count > 0) &&
                                   block->is_wanted && learn_is_wished(state, block);
             is_unguarded++) {
            misdeal_text guards = MISDEAL_EMPTY_MESSAGE;
            learn_write_guards(state, block, is_unguarded ? NULL : &guards);
            learn_draft draft = {.block = block,
                                 .guards = misdeal_copy_string(guards.bytes),
                                 .is_of_engine = state->plugin->engine != NULL};
            add_lines(state, block, is_unguarded, &draft);
            drafts.items =
                misdeal_make_room(drafts.items, drafts.count, &drafts.capacity, sizeof draft);
            drafts.items[drafts.count++] = draft;
        }
    }
    const bool knows_all_changes =
        !state->has_lost_samples && state->shared->counter_count <= LEARN_COUNTER_COUNT / 2;
    for (const learn_block *verb = state->blocks; verb < state->blocks + state->block_count;
         verb++) {
        if (verb->kind == SPEC_AFTER && !learn_is_of_card(verb) && knows_all_changes &&
            learn_answers_cards(state, verb->verb) == 0) {
            add_frames(state, &drafts, verb);
        }
    }
    return drafts;
}
