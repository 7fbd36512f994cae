/* The contracts. docs/mariash.md says how to add one. */
#include "contracts.h"

#include "events.h"

const char *const mariash_contract_words[] = {"GAME",   "SEVEN", "HUNDRED", "HUNDRED_SEVEN",
                                              "MISERE", "SLAM",  NULL};

_Static_assert(sizeof mariash_contract_words / sizeof mariash_contract_words[0] == CONTRACT_END,
               "every contract needs a word");

const contract_terms mariash_contracts[CONTRACT_END] = {
    [CONTRACT_GAME] = {.title = "Game",
                       .aim = "take more points than the other side",
                       .game_type = TYPE_TRUMP_GAME,
                       .parts = PART_GAME,
                       .announced_event = EVENT_GAME_ANNOUNCED,
                       .won_event = {0, EVENT_GAME_WON, EVENT_DEFENSE_GAME_WON},
                       .lost_event = {0, EVENT_GAME_LOST, EVENT_DEFENSE_GAME_LOST}},
    [CONTRACT_SEVEN] = {.title = "Seven",
                        .aim = "take the last trick with the trump seven",
                        .game_type = TYPE_TRUMP_GAME,
                        .parts = PART_SEVEN,
                        .declarer_parts = PART_GAME,
                        .announced_event = EVENT_SEVEN_ANNOUNCED,
                        .won_event = {0, EVENT_SEVEN_WON, EVENT_DEFENSE_SEVEN_WON},
                        .lost_event = {0, EVENT_SEVEN_LOST, EVENT_DEFENSE_SEVEN_LOST}},
    [CONTRACT_HUNDRED] = {.title = "Hundred",
                          .aim = "reach 100 points with one marriage",
                          .game_type = TYPE_TRUMP_GAME,
                          .parts = PART_HUNDRED,
                          .announced_event = EVENT_HUNDRED_ANNOUNCED,
                          .won_event = {0, EVENT_HUNDRED_WON, EVENT_DEFENSE_HUNDRED_WON},
                          .lost_event = {0, EVENT_HUNDRED_LOST, EVENT_DEFENSE_HUNDRED_LOST}},
    [CONTRACT_HUNDRED_SEVEN] =
        {.title = "Hundred and Seven",
         .aim = "reach 100 points, and take the last trick with the trump seven",
         .game_type = TYPE_TRUMP_GAME,
         .parts = PART_HUNDRED | PART_SEVEN,
         .announced_event = EVENT_HUNDRED_SEVEN_ANNOUNCED,
         .won_event = {0, EVENT_HUNDRED_SEVEN_WON, EVENT_DEFENSE_HUNDRED_SEVEN_WON},
         .lost_event = {0, EVENT_HUNDRED_SEVEN_LOST, EVENT_DEFENSE_HUNDRED_SEVEN_LOST}},
    [CONTRACT_MISERE] = {.title = "Misere",
                         .aim = "take no trick",
                         .game_type = TYPE_MISERE,
                         .parts = PART_MISERE,
                         .announced_event = EVENT_MISERE_ANNOUNCED,
                         .won_event = {0, EVENT_MISERE_WON},
                         .lost_event = {0, EVENT_MISERE_LOST}},
    [CONTRACT_SLAM] = {.title = "Slam",
                       .aim = "take every trick",
                       .game_type = TYPE_SLAM,
                       .parts = PART_SLAM,
                       .announced_event = EVENT_SLAM_ANNOUNCED,
                       .won_event = {0, EVENT_SLAM_WON},
                       .lost_event = {0, EVENT_SLAM_LOST}},
};
