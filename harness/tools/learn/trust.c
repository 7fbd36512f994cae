/* Deciding which of the rules that stand a longer run would not break either.
 *
 * To have survived is not enough. The next run may be many times as long, and in a game where cards
 * interact, rules go on falling at a steady rate for each doubling of the time. But they do not
 * fall at random: those that do were used little, or resemble the ones that took long to break in
 * this run. */
#include "base/files.h"
#include "spec/parser.h"
#include "tools/learn/private.h"

#include <stdlib.h>

enum {
    SUPPORT_MIN = 200,
    OFFER_SUPPORT_MIN = 50,
    ANSWER_SUPPORT_MIN = 600,
    PREVIEW_SUPPORT_MIN = 8,
    LATE_ONE_IN = 20, /* of the rules that fell, so few may have lasted longer than a trusted one */
    /* If a similar rule took N uses to break, a rule needs so many times N. An exception that is
     * as rare then has one chance in 400 to have been missed. */
    USES_FACTOR = 6,
    SLOW_ONE_IN = 8,       /* of a verb's blocks that have a line about a path */
    LOOKED_TRUE_USES = 30, /* a rule that fell sooner was only a poor guess */
    BROKEN_TWINS_MIN = 3,
    BROKEN_TWINS_ONE_IN = 4,
    SPECIAL_BLOCKS_MAX = 4,
    OTHER_BLOCKS_MIN = 2 /* other blocks that have the same condition */
};

/* ---- What became of similar rules ---- */

/* Returns whether two paths are one but for their seats and last keys. */
static bool are_related(const learn_state *state, uint32_t one, uint32_t other) {
    const char *left = learn_text(state, one);
    const char *right = learn_text(state, other);
    const size_t seat = learn_is_of_seat(left) ? strlen("pN.") : 0;
    const size_t length = seat + strcspn(left + seat, ".");
    return strncmp(left, right, length) == 0 && (right[length] == '\0' || right[length] == '.');
}

/* Such a claim breaks as soon as the number starts from another value, which says nothing against
 * one about how it changes. */
static bool sets_number(const learn_rule *rule) {
    return rule->claim.operation == LEARN_OP_EQUALS && misdeal_is_digit(rule->claim.value[0]);
}

/* Returns whether `other` took so long to break that `rule` could still stand by luck. */
static bool was_slow_to_break(const learn_rule *other, const learn_rule *rule) {
    return other->exceptions == NULL && other->uses_until_broken * USES_FACTOR > rule->uses;
}

/* A rule that was given more conditions after a rare exception may well have others. */
static bool follows_slow_to_break(const learn_state *state, const learn_rule *rule) {
    const learn_block *block = &state->blocks[rule->block];
    bool is_so = false;
    for (size_t index = 0; index < block->rule_count; index++) {
        const learn_rule *other = &state->rules[block->rules[index]];
        is_so |= other->target == rule->target && other->atom_count > 0 &&
                 was_slow_to_break(other, rule);
    }
    return is_so;
}

static bool are_siblings(const learn_block *block, const learn_block *other) {
    return block->verb == other->verb && (block->kind >= SPEC_OFFER) == (other->kind >= SPEC_OFFER);
}

/* Whatever seldom upsets a path for some of a verb's cards may well do so for the others. */
static bool resembles_slow_to_break(const learn_state *state, const learn_rule *rule) {
    const learn_block *own = &state->blocks[rule->block];
    size_t block_count = 0;
    size_t slow_count = 0;
    for (const learn_block *block = state->blocks; block < state->blocks + state->block_count;
         block++) {
        bool has_related = false;
        bool has_slow = false;
        for (size_t index = 0; are_siblings(block, own) && index < block->rule_count; index++) {
            const learn_rule *other = &state->rules[block->rules[index]];
            const bool is_related = own->kind >= SPEC_OFFER
                                        ? strcmp(other->condition, rule->condition) == 0
                                        : other->view == rule->view &&
                                              are_related(state, rule->target, other->target) &&
                                              (sets_number(rule) || !sets_number(other));
            has_related |= is_related;
            has_slow |= is_related && block != own && was_slow_to_break(other, rule);
        }
        block_count += has_related;
        slow_count += has_slow;
    }
    return slow_count > 0 && slow_count * SLOW_ONE_IN >= block_count;
}

/* The same line for each of a verb's cards that had it, the rule's own included. */
typedef struct twins {
    size_t standing_count;
    size_t broken_count; /* after they had looked true */
    uint64_t uses;       /* of those that stand */
} twins;

static twins twins_of(const learn_state *state, const learn_rule *rule) {
    const learn_block *own = &state->blocks[rule->block];
    twins found = {0};
    for (const learn_rule *other = state->rules; other < state->rules + state->rule_count;
         other++) {
        const learn_block *block = &state->blocks[other->block];
        if (other == rule ||
            (learn_is_of_card(own) && learn_is_of_card(block) && are_siblings(block, own) &&
             other->exceptions == NULL && strcmp(other->claim_text, rule->claim_text) == 0 &&
             strcmp(other->condition, rule->condition) == 0)) {
            found.standing_count += learn_stands(other);
            found.broken_count += other->uses_until_broken >= LOOKED_TRUE_USES;
            found.uses += learn_stands(other) ? other->uses : 0;
        }
    }
    return found;
}

/* A line that looked as true of other cards, and was not, has more likely been lucky than right. */
static bool has_outlived_twins(twins all) {
    return all.broken_count >= BROKEN_TWINS_MIN &&
           all.broken_count * BROKEN_TWINS_ONE_IN >= all.standing_count + all.broken_count;
}

static int compare_uses(const void *left, const void *right) {
    const uint64_t one = *(const uint64_t *)left;
    const uint64_t other = *(const uint64_t *)right;
    return (one > other) - (one < other);
}

/* Returns how many uses it took to break all but the last few of the rules that fell. */
static uint64_t uses_to_break_most(const learn_state *state) {
    uint64_t *uses = misdeal_allocate(state->rule_count + 1, sizeof *uses);
    size_t count = 0;
    for (const learn_rule *rule = state->rules; rule < state->rules + state->rule_count; rule++) {
        uses[count] = rule->uses_until_broken;
        count += rule->uses_until_broken > 0 && state->blocks[rule->block].verb != 0;
    }
    qsort(uses, count, sizeof *uses, compare_uses);
    const uint64_t enough = count >= LATE_ONE_IN ? uses[count - 1 - count / LATE_ONE_IN] : 0;
    free(uses);
    return enough;
}

/* ---- What a rule says ---- */

/* An engine need not say which of its names are cards. */
static bool is_of_card(const learn_state *state, const learn_term *term) {
    return state->plugin->engine != NULL || learn_card_named(state, term->value) != 0;
}

/* A card in some list is a true cause if it is one for other blocks too. */
static bool has_rare_condition(const learn_state *state, const learn_rule *rule) {
    for (const learn_atom *atom = rule->atoms; atom < rule->atoms + rule->atom_count; atom++) {
        const learn_term *term = &state->terms[atom->terms[0]];
        size_t count =
            term->kind != LEARN_HAS ||
                    (rule->is_exact && (atom->test == LEARN_IS || !is_of_card(state, term)))
                ? OTHER_BLOCKS_MIN
                : 0;
        uint32_t last = rule->block;
        for (const learn_rule *other = state->rules;
             other < state->rules + state->rule_count && count < OTHER_BLOCKS_MIN; other++) {
            for (size_t index = 0; index < other->atom_count && learn_stands(other); index++) {
                const bool is_new = other->block != rule->block && other->block != last &&
                                    other->atoms[index].terms[0] == atom->terms[0];
                count += is_new;
                last = is_new ? other->block : last;
            }
        }
        if (count < OTHER_BLOCKS_MIN) {
            return true;
        }
    }
    return false;
}

static bool names_it(const learn_state *state, const learn_claim *claim) {
    return learn_is_it(claim->value) ||
           misdeal_has_suffix(learn_text(state, claim->subject), ".it");
}

/* Most answers close the question, take the card off the stack and pass the turn on. That tells
 * nothing of the card, and it is what goes differently whenever something else is waiting. So an
 * answer is only said to set one of the game's fields to a value that is special to a few cards. */
static bool is_routine(const learn_state *state, const learn_rule *rule) {
    const char *value = rule->claim.value;
    if (learn_is_of_seat(learn_text(state, rule->target))) {
        return false;
    }
    if (rule->claim.operation != LEARN_OP_EQUALS) {
        return state->blocks[rule->block].source != 0 && !names_it(state, &rule->claim) &&
               rule->claim.operation == LEARN_OP_LOSES;
    }
    size_t block_count = 0;
    for (const learn_block *block = state->blocks; block < state->blocks + state->block_count;
         block++) {
        bool has_same = false;
        for (size_t index = 0; index < block->rule_count; index++) {
            has_same |= strcmp(state->rules[block->rules[index]].claim_text, rule->claim_text) == 0;
        }
        block_count += has_same && block->kind == SPEC_AFTER && learn_is_answer(state, block);
    }
    return block_count > SPECIAL_BLOCKS_MAX || strcmp(value, "none") == 0 ||
           strcmp(value, "0") == 0 || spec_take_role(&value) != SPEC_NOBODY;
}

/* What the mover ends up with after choosing from it is up to the choices. */
static bool depends_on_answers(const learn_state *state, const learn_rule *rule) {
    const learn_block *own = &state->blocks[rule->block];
    const uint32_t card = own->it != 0 ? own->it : own->source;
    for (const learn_rule *other = state->rules; other < state->rules + state->rule_count;
         other++) {
        if (state->blocks[other->block].source == card && other->target == rule->target &&
            learn_is_it(other->claim.value)) {
            return rule->view == LEARN_ME;
        }
    }
    return false;
}

/* An answer to a question mostly sets off the rest of the card, which a run seldom tries in all its
 * variety, and which `all of` is about. Its direct effect is where the chosen card goes, and what
 * each word brings.
 */
static bool is_direct_effect(const learn_state *state, const learn_rule *rule) {
    const learn_block *block = &state->blocks[rule->block];
    if (names_it(state, &rule->claim) ||
        (block->source != 0 &&
         strstr(rule->claim_text, learn_text(state, block->source)) != NULL)) {
        return rule->atom_count <= 1;
    }
    bool is_of_word = false;
    for (const learn_atom *atom = rule->atoms; atom < rule->atoms + rule->atom_count; atom++) {
        is_of_word |=
            atom->test == LEARN_IS && learn_is_argument(state, &state->terms[atom->terms[0]]);
    }
    return is_of_word || (rule->atom_count == 0 && rule->claim.operation == LEARN_OP_EQUALS &&
                          !learn_has_constant(&rule->claim));
}

/* Where several cards seem to rule out a verb, it is more likely just seldom possible. */
static bool is_only_forbid(const learn_state *state, const learn_rule *rule) {
    const learn_block *block = &state->blocks[rule->block];
    size_t count = 0;
    for (size_t index = 0; index < block->rule_count; index++) {
        const learn_rule *other = &state->rules[block->rules[index]];
        count += learn_stands(other) || other->uses_until_broken * 4 > rule->uses;
    }
    return count == 1;
}

/* ---- Deciding ---- */

/* A wrong line in a preview costs its reader a moment, and one in a spec fails every later run. */
static bool is_enough(const learn_state *state, uint64_t uses, uint64_t needed) {
    return uses >= (state->settings->is_preview ? PREVIEW_SUPPORT_MIN : needed);
}

static bool is_reliable_offer(const learn_state *state, const learn_rule *rule, uint64_t needed) {
    if (state->blocks[rule->block].kind == SPEC_FORBID) {
        return is_enough(state, rule->uses, needed) && is_only_forbid(state, rule);
    }
    /* Cards that are offered alike bear each other out. */
    const twins all = twins_of(state, rule);
    return is_enough(state, all.uses, needed) && !has_outlived_twins(all) &&
           !resembles_slow_to_break(state, rule) &&
           !(rule->is_exact && follows_slow_to_break(state, rule));
}

static bool is_reliable_effect(const learn_state *state, const learn_rule *rule, uint64_t needed) {
    const learn_block *block = &state->blocks[rule->block];
    const bool is_of_answers = learn_is_answer(state, block) || block->kind == SPEC_AFTER_ALL_OF ||
                               (block->kind == SPEC_AFTER && block->it == 0 &&
                                learn_answers_cards(state, block->verb) > 0);
    return is_enough(state, rule->uses, needed) && !follows_slow_to_break(state, rule) &&
           !resembles_slow_to_break(state, rule) && !has_outlived_twins(twins_of(state, rule)) &&
           !has_rare_condition(state, rule) &&
           (!learn_is_mostly_asked(block) || is_direct_effect(state, rule)) &&
           !(is_of_answers &&
             (!is_enough(state, rule->uses, ANSWER_SUPPORT_MIN) || is_routine(state, rule))) &&
           !(block->kind == SPEC_AFTER_ALL_OF && depends_on_answers(state, rule));
}

static bool is_reliable(const learn_state *state, const learn_rule *rule, uint64_t needed) {
    const learn_block *block = &state->blocks[rule->block];
    if (block->kind >= SPEC_OFFER) {
        return is_enough(state, rule->uses, OFFER_SUPPORT_MIN) &&
               is_reliable_offer(state, rule, needed);
    }
    return is_enough(state, rule->uses, SUPPORT_MIN) &&
           (block->verb == 0 || rule->is_unguarded || is_reliable_effect(state, rule, needed));
}

void learn_decide_trust(learn_state *state) {
    const uint64_t needed = uses_to_break_most(state);
    for (learn_rule *rule = state->rules; rule < state->rules + state->rule_count; rule++) {
        rule->is_trusted = learn_stands(rule) && is_reliable(state, rule, needed);
    }
    /* Of two rivals, the one that was used more while both were tested says more. */
    for (learn_rule *rule = state->rules; rule < state->rules + state->rule_count; rule++) {
        learn_rule *rival = rule->rival != 0 ? &state->rules[rule->rival - 1] : NULL;
        if (rival != NULL && rival->is_trusted && rule->is_trusted) {
            (rival->uses > rule->uses - rule->uses_before_rival ? rule : rival)->is_trusted = false;
        }
    }
}
