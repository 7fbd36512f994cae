/* The law `invariant`: the plugin's own rules about a position hold. One that a game has gone past
 * is excused for as long as it stays broken in the same way. */
#include "laws/checks.h"

const misdeal_invariant *laws_broken_invariant(misdeal_referee *referee, const void *state) {
    if (!laws_apply(referee, MISDEAL_LAW_INVARIANT)) {
        return NULL;
    }
    misdeal_text reason = MISDEAL_TEXT(referee->reason);
    if (!referee->has_excuses) {
        return misdeal_broken_invariant(referee->plugin, state, &reason);
    }
    const misdeal_invariant *invariants = referee->plugin->game.invariants;
    for (uint32_t index = 0; index < referee->plugin->invariant_count; index++) {
        if (referee->excuses[index] == 0 &&
            !misdeal_call_invariant(referee->plugin, &invariants[index], state, &reason)) {
            return &invariants[index];
        }
    }
    return NULL;
}

/* Returns a digest, never 0, of how an invariant is broken. Of several numbers only the differences
 * count: "has 9, should have 10" and "has 10, should have 11" tell of the same lost card. */
static uint64_t digest_of(const char *reason) {
    uint64_t digest = 0;
    uint64_t first_number = 0;
    unsigned number_count = 0;
    for (const char *cursor = reason; *cursor != '\0';) {
        int64_t number = 0;
        const bool starts_word = cursor == reason || !misdeal_is_word_character(cursor[-1]);
        if (starts_word && *cursor != ' ' && misdeal_take_number(&cursor, &number)) {
            first_number = number_count++ == 0 ? (uint64_t)number : first_number;
            digest = misdeal_mix(digest + (uint64_t)number - first_number);
        } else {
            digest = misdeal_mix(digest + (unsigned char)*cursor++);
        }
    }
    return misdeal_mix(digest + (number_count == 1 ? first_number : 0)) | 1U;
}

bool laws_check_invariants(misdeal_referee *referee, bool reports) {
    const misdeal_plugin *plugin = referee->plugin;
    const void *state = referee->runner->state;
    if (!referee->has_excuses && laws_broken_invariant(referee, state) == NULL) {
        return true;
    }
    bool has_excuses = false;
    for (uint32_t index = 0; index < plugin->invariant_count; index++) {
        const misdeal_invariant *invariant = &plugin->game.invariants[index];
        misdeal_text reason = MISDEAL_TEXT(referee->reason);
        const uint64_t before = referee->has_excuses ? referee->excuses[index] : 0;
        const uint64_t now =
            misdeal_call_invariant(plugin, invariant, state, &reason) ? 0 : digest_of(reason.bytes);
        referee->excuses[index] = now;
        has_excuses |= now != 0;
        if (reports && now != 0 && now != before &&
            !laws_report(referee, MISDEAL_LAW_INVARIANT, invariant->name,
                         laws_blame_last_move(referee).text, "%s", laws_reason_given(referee))) {
            return false;
        }
    }
    referee->has_excuses = has_excuses;
    return true;
}
