/* Following the faults of one game, and counting them. */
#include "search/game_faults.h"
#include "base/causes.h"
#include "base/symptoms.h"

misdeal_circumstances misdeal_game_faults_judge(const misdeal_game_faults *game,
                                                const misdeal_plugin *plugin,
                                                const misdeal_fault *fault) {
    misdeal_circumstances circumstances = {.standing =
                                               game->has_any ? MISDEAL_AFTER_OTHERS : MISDEAL_ALONE,
                                           .has_common_damage = game->has_common_damage};
    const misdeal_fault_brief brief = misdeal_brief_of(fault);
    const uint64_t end = game->recent_count;
    for (uint64_t index = end > MISDEAL_RECENT_FAULT_MAX ? end - MISDEAL_RECENT_FAULT_MAX : 0;
         index < end; index++) {
        const struct misdeal_recent_fault *other = &game->recent[index % MISDEAL_RECENT_FAULT_MAX];
        if ((!other->is_common || strcmp(other->brief.subject, fault->subject) == 0) &&
            misdeal_fault_restates(plugin, &other->brief, &brief)) {
            circumstances.standing = MISDEAL_RESTATING;
            circumstances.restated = other->brief;
            return circumstances;
        }
    }
    circumstances.standing = game->is_damaged ? MISDEAL_AFTER_DAMAGE : circumstances.standing;
    return circumstances;
}

bool misdeal_game_faults_end_with(const misdeal_game_faults *game, const misdeal_fault *fault) {
    const misdeal_fault_brief *last =
        &game->recent[(game->recent_count - 1) % MISDEAL_RECENT_FAULT_MAX].brief;
    return game->recent_count > 0 && last->law == fault->law &&
           last->move_count == fault->move_count && strcmp(last->check, fault->check) == 0;
}

/* Returns false if the game has had a fault with that slot. */
static bool add_slot(misdeal_game_faults *game, uint16_t slot) {
    for (uint32_t index = 0; index < game->slot_count; index++) {
        if (game->slots[index] == slot) {
            return false;
        }
    }
    if (game->slot_count < MISDEAL_GAME_FAULT_MAX) {
        game->slots[game->slot_count++] = slot;
    }
    return true;
}

void misdeal_game_faults_add(misdeal_game_faults *game, const misdeal_fault *fault,
                             const misdeal_tally *known, misdeal_tally *tally) {
    const misdeal_signature signature = MISDEAL_SIGNATURE_OF(fault);
    const bool is_common = misdeal_tally_is_common(known, signature.text);
    const bool does_damage = misdeal_law_does_damage(fault->law);
    game->has_any = true;
    game->has_damage |= does_damage;
    game->is_damaged |= does_damage && !is_common;
    game->has_common_damage |= does_damage && is_common;

    const misdeal_fault_brief brief = misdeal_brief_of(fault);
    const bool is_about_offers = misdeal_is_about_offers(&brief);
    for (size_t index = 0; tally != NULL && is_about_offers && index < game->recent_count &&
                           index < MISDEAL_RECENT_FAULT_MAX;
         index++) {
        const misdeal_fault_brief *other = &game->recent[index].brief;
        if (other->move_count == fault->move_count && misdeal_is_about_offers(other)) {
            tally->slots[misdeal_tally_slot(signature.text, MISDEAL_SIGNATURE_OF(other).text)]
                .count++;
        }
    }
    game->recent[game->recent_count++ % MISDEAL_RECENT_FAULT_MAX] =
        (struct misdeal_recent_fault){brief, is_common};
    /* A wrong offer stays for as long as the position does, so it counts once a game. */
    const bool is_first = add_slot(game, misdeal_tally_slot(signature.text, ""));
    if (tally != NULL && (is_first || !is_about_offers)) {
        const char *rank = misdeal_symptoms_rank(fault->symptoms);
        tally->slots[misdeal_tally_slot(signature.text, rank)].count++;
        tally->slots[misdeal_tally_slot(signature.text, fault->symptoms)].count +=
            strcmp(fault->symptoms, rank) != 0;
    }
}

void misdeal_game_faults_count(const misdeal_game_faults *game, uint64_t move_count,
                               misdeal_tally *tally) {
    tally->dealt_moves += move_count;
    for (uint32_t index = 0; index < game->slot_count && index < MISDEAL_GAME_FAULT_MAX; index++) {
        tally->slots[game->slots[index] % MISDEAL_TALLY_SLOT_COUNT].dealt_moves += move_count;
    }
}
