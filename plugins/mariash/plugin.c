/* Mariash (Czech Mariáš, the three-player "volený"), as misdeal sees it. */
#include "events.h"
#include "move.h"
#include "table.h"

/* The last deal has no `next_deal`. */
static uint64_t move_bound(const void *start) {
    const match_state *match = start;
    return (uint64_t)(match->deal_count - match->deal.number + 1) * DEAL_MOVES_MAX - 1;
}

/* The trump card and the talon are laid face down. */
static const char *const public_verbs[] = {"select_game_type",
                                           "announce_contract",
                                           "double_commitment",
                                           "announce_defense_contract",
                                           "respond_to_open_hand",
                                           "play_card",
                                           NULL};

MISDEAL_EXPORT const misdeal_game misdeal_game_table = {
    MISDEAL_ABI,
    .name = "mariash",
    .revision = 1,
    .seats_max = SEAT_COUNT,
    .state_size = sizeof(match_state),
    .move_size = sizeof(mariash_move),
    .fields = mariash_fields,
    .deal = mariash_deal,
    .list = mariash_list,
    .validate = mariash_validate,
    .reduce = mariash_reduce,
    .parse = mariash_parse,
    .format = mariash_format,
    .title = "Mariash, the Czech trick-taking game for three, with contracts and doubling",
    .cards = mariash_cards,
    .options = mariash_options,
    .invariants = mariash_invariants,
    .promises = mariash_promises,
    .has_promise = mariash_has_promise,
    .move_bound = move_bound,
    .redeal = mariash_redeal,
    .prompt = mariash_prompt,
    .label = mariash_label,
    .event_kinds = mariash_event_kinds,
    .verbs = mariash_verbs,
    .public_verbs = public_verbs,
    .decisions = mariash_decisions,
    .classify = mariash_classify,
    .bots = mariash_bots,
    .aliases = mariash_aliases,
};
