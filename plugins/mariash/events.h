/* What can happen. events.c has the sentences. */
#ifndef MARIASH_EVENTS_H
#define MARIASH_EVENTS_H

#include "cards.h"

enum {
    EVENT_DEAL = 1,
    EVENT_TRUMP_CHOSEN,
    EVENT_TRUMP_CHOSEN_BLIND,
    EVENT_TRUMP_CANCELLED,
    EVENT_TRUMP_SHOWN,
    EVENT_TRUMP_RETURNED,
    EVENT_TRUMP_GAME_SELECTED, /* then the other types, in their order */
    EVENT_MISERE_SELECTED,
    EVENT_SLAM_SELECTED,
    EVENT_DISCARD,
    EVENT_TYPE_ACCEPTED,
    EVENT_TALON_TAKEN,

    EVENT_GAME_ANNOUNCED,
    EVENT_SEVEN_ANNOUNCED,
    EVENT_HUNDRED_ANNOUNCED,
    EVENT_HUNDRED_SEVEN_ANNOUNCED,
    EVENT_MISERE_ANNOUNCED,
    EVENT_SLAM_ANNOUNCED,
    EVENT_CONTRACTS_ACCEPTED,
    EVENT_DOUBLED_TO_2, /* then the other levels, in their order */
    EVENT_DOUBLED_TO_4,
    EVENT_DOUBLED_TO_8,
    EVENT_DOUBLED_TO_16,
    EVENT_OPEN_HAND_DECLARED,
    EVENT_OPEN_HAND_ACCEPTED,
    EVENT_OPEN_HAND_REJECTED,

    EVENT_PLAY,
    EVENT_MARRIAGE,
    EVENT_TRUMP_MARRIAGE,
    EVENT_TRICK,
    EVENT_LAST_TRICK,

    EVENT_GAME_WON,
    EVENT_GAME_LOST,
    EVENT_SEVEN_WON,
    EVENT_SEVEN_LOST,
    EVENT_HUNDRED_WON,
    EVENT_HUNDRED_LOST,
    EVENT_HUNDRED_SEVEN_WON,
    EVENT_HUNDRED_SEVEN_LOST,
    EVENT_MISERE_WON,
    EVENT_MISERE_LOST,
    EVENT_SLAM_WON,
    EVENT_SLAM_LOST,
    EVENT_DEFENSE_GAME_WON,
    EVENT_DEFENSE_GAME_LOST,
    EVENT_DEFENSE_SEVEN_WON,
    EVENT_DEFENSE_SEVEN_LOST,
    EVENT_DEFENSE_HUNDRED_WON,
    EVENT_DEFENSE_HUNDRED_LOST,
    EVENT_DEFENSE_HUNDRED_SEVEN_WON,
    EVENT_DEFENSE_HUNDRED_SEVEN_LOST,
    EVENT_OPEN_HAND_CONCEDED,
    EVENT_OPEN_HAND_WON,
    EVENT_OPEN_HAND_LOST,
    EVENT_SILENT_HUNDRED,
    EVENT_DEFENSE_SILENT_HUNDRED,
    EVENT_SILENT_SEVEN,
    EVENT_KILLED_SEVEN,
    EVENT_HEARTS_DOUBLE,
    EVENT_PAYS,
    EVENT_RECEIVES,
    EVENT_END
};

extern const misdeal_event_kind mariash_event_kinds[];

/* Reports an event that everybody sees. */
static inline void report(misdeal_events *events, int kind, misdeal_seat seat, card_id card,
                          int amount) {
    misdeal_emit(events, (misdeal_event){(uint16_t)kind, card, seat, 0, amount});
}

/* Reports an event whose card only `seat` sees. */
static inline void report_face_down(misdeal_events *events, int kind, misdeal_seat seat,
                                    card_id card) {
    misdeal_emit(events, (misdeal_event){(uint16_t)kind, card, seat, misdeal_all_but(seat), 0});
}

#endif
