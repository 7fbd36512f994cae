/* The law `crash`, where the plugin lives on: it wrote past a buffer, or gave an id that would
 * make the host read past a table. */
#include "laws/checks.h"

#include <inttypes.h>

bool laws_check_fences(misdeal_referee *referee, void *state) {
    if (misdeal_state_intact(referee->plugin, state, referee->fault)) {
        return true;
    }
    referee->fault->move_count = referee->move_count;
    return laws_tolerated(referee);
}

bool laws_check_page(misdeal_referee *referee, const laws_listing *listing) {
    return !listing->overrun ||
           laws_object(referee, MISDEAL_LAW_CRASH, "page-overrun", "list",
                       "list wrote more moves than its page has room for, of %" PRIu64 " in all",
                       listing->total);
}

static bool is_known(const misdeal_plugin *plugin, const misdeal_event *event) {
    return event->kind >= 1 && event->kind <= plugin->event_kind_count &&
           event->card <= plugin->card_count && event->seat <= plugin->game.seats_max;
}

bool laws_check_events(misdeal_referee *referee, misdeal_events *events) {
    const misdeal_plugin *plugin = referee->plugin;
    if (events->count > events->capacity) {
        const uint32_t count = events->count;
        events->count = 0;
        return laws_object(referee, MISDEAL_LAW_CRASH, "event-overrun", "reduce",
                           "reduce wrote %" PRIu32 " events where there is room for %" PRIu32,
                           count, events->capacity);
    }
    for (uint32_t index = 0; index < events->count; index++) {
        const misdeal_event event = events->items[index];
        if (!is_known(plugin, &event)) {
            events->count = index;
            return laws_object(referee, MISDEAL_LAW_CRASH, "unknown-id", "reduce",
                               "an event has kind %d, card %d and seat %d, but the game has "
                               "%" PRIu32 " kinds, %" PRIu32 " cards and %" PRIu32 " seats",
                               event.kind, event.card, event.seat, plugin->event_kind_count,
                               plugin->card_count, plugin->game.seats_max);
        }
    }
    return true;
}

bool laws_check_class(misdeal_referee *referee, const void *move, misdeal_move_class *result) {
    const misdeal_plugin *plugin = referee->plugin;
    *result = (misdeal_move_class){0};
    if (plugin->game.classify == NULL) {
        return true;
    }
    misdeal_beat("classify");
    plugin->game.classify(referee->table->state, move, result);
    if (result->decision <= plugin->decision_count && result->verb <= plugin->verb_count &&
        result->card <= plugin->card_count && result->source <= plugin->card_count) {
        return true;
    }
    return laws_object(referee, MISDEAL_LAW_CRASH, "unknown-id", "classify",
                       "classify gives decision %d, verb %d, card %d and source %d, but the game "
                       "has %" PRIu32 " decisions, %" PRIu32 " verbs and %" PRIu32 " cards",
                       result->decision, result->verb, result->card, result->source,
                       plugin->decision_count, plugin->verb_count, plugin->card_count);
}
