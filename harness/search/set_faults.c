/* Holding back the faults of set positions, and settling what each of them is. */
#include "search/set_faults.h"
#include "base/symptoms.h"
#include "run/cost.h"
#include "shrink/shrink.h"

#include <stdlib.h>

enum {
    HELD_MOVES = 2000000, /* for so long the search may meet a fault from the deal */
    /* One slip in shared code fails under many cards, and each search takes a second or two. */
    SEARCHED_MAX = 8,
    FAULT_MAX = 1024
};

typedef struct misdeal_set_fault {
    misdeal_fault fault;
    char *trace; /* null once it is settled */
    misdeal_origin origin;
    uint64_t due; /* after so many moves */
} misdeal_set_fault;

bool misdeal_faults_are_alike(const misdeal_fault *left, const misdeal_fault *right) {
    return left->law == right->law && strcmp(left->check, right->check) == 0 &&
           strcmp(left->subject, right->subject) == 0 &&
           misdeal_symptoms_match(left->symptoms, right->symptoms);
}

void misdeal_set_faults_add(misdeal_set_faults *faults, const misdeal_campaign *campaign,
                            misdeal_origin origin, const char *trace, const misdeal_fault *fault) {
    size_t place = 0;
    while (place < faults->count && !misdeal_faults_are_alike(&faults->items[place].fault, fault)) {
        place++;
    }
    if (place == FAULT_MAX || (place < faults->count && faults->items[place].origin <= origin)) {
        return;
    }
    if (place == faults->count) {
        faults->items = misdeal_make_room(faults->items, faults->count++, &faults->capacity,
                                          sizeof *faults->items);
    } else {
        free(faults->items[place].trace);
    }
    const misdeal_fuzz_settings *settings = &campaign->settings;
    const uint64_t wait =
        settings->first || settings->no_shrink ? 0 : misdeal_budget(settings->plugin, HELD_MOVES);
    faults->items[place] = (misdeal_set_fault){
        .fault = *fault,
        .trace = origin != MISDEAL_FROM_DEAL ? misdeal_copy_string(trace) : NULL,
        .origin = origin,
        .due = origin == MISDEAL_FROM_SET_POSITION ? faults->moves + wait : UINT64_MAX};
}

void misdeal_set_faults_clear(misdeal_set_faults *faults) {
    for (size_t index = 0; index < faults->count; index++) {
        free(faults->items[index].trace);
    }
    free(faults->items);
    *faults = (misdeal_set_faults){0};
}

/* Returns a game from the deal that has the fault, to free(), or null. */
static char *way_from_deal(const misdeal_fuzz_settings *settings, const misdeal_set_fault *held,
                           misdeal_way_finder *find_way) {
    char bytes[MISDEAL_SIGNATURE_MAX];
    misdeal_text signature = MISDEAL_TEXT(bytes);
    misdeal_fault_signature(&held->fault, &signature);
    /* A hang is seen out once it is a finding. Until then a suspicion will do. */
    const bool hangs = held->fault.law == MISDEAL_LAW_HANG;
    /* Only a replay tells the function in which a worker crashed. */
    const bool crashes = held->fault.law == MISDEAL_LAW_CRASH;
    const misdeal_shrink_settings shrinking = {
        .plugin = settings->plugin,
        .signature = crashes ? NULL : bytes,
        .symptoms = held->fault.symptoms,
        .skipped = settings->skipped,
        .timeout = hangs ? misdeal_short_timeout(settings->timeout) : settings->timeout};
    misdeal_shrunk game = {0};
    misdeal_shrunk scenario = {0};
    misdeal_input_error why_not;
    misdeal_shrink(held->trace, strlen(held->trace), &shrinking, &game, &scenario, &why_not);
    const char *shortest = scenario.trace != NULL ? scenario.trace
                           : game.trace != NULL   ? game.trace
                                                  : held->trace;
    char *way = game.trace != NULL && !misdeal_trace_sets_position(game.trace)
                    ? misdeal_copy_string(game.trace)
                    : find_way(settings, &held->fault, held->trace, shortest);
    free(game.trace);
    free(scenario.trace);
    return way;
}

static bool settle(misdeal_set_faults *faults, misdeal_campaign *campaign,
                   const misdeal_set_fault *held, misdeal_way_finder *find_way,
                   misdeal_text *error) {
    const misdeal_fuzz_settings *settings = &campaign->settings;
    if (misdeal_findings_cover(campaign->result->findings, &held->fault)) {
        return true;
    }
    const bool is_doubtful = held->origin == MISDEAL_FROM_DOUBTFUL_POSITION;
    char *way = NULL;
    if ((is_doubtful || !settings->no_shrink) && faults->searched_count < SEARCHED_MAX &&
        misdeal_stop_signal() == 0) {
        const misdeal_pause pause = misdeal_campaign_pause(campaign);
        way = way_from_deal(settings, held, find_way);
        faults->searched_count +=
            way == NULL || misdeal_findings_resemble(campaign->result->findings, &held->fault);
        misdeal_campaign_resume(campaign, pause);
    }
    /* It takes a replay to tell a hang from a call that is merely slow. */
    const misdeal_circumstances circumstances = {
        .is_suspicion = way != NULL || held->fault.law == MISDEAL_LAW_HANG};
    const bool written =
        way == NULL && is_doubtful
            ? misdeal_campaign_add_doubt(campaign, held->trace, &held->fault, error)
            : misdeal_campaign_add_seen(campaign, way != NULL ? way : held->trace, &held->fault,
                                        &circumstances, error);
    free(way);
    return written;
}

bool misdeal_set_faults_settle(misdeal_set_faults *faults, misdeal_campaign *campaign, bool all,
                               misdeal_way_finder *find_way, misdeal_text *error) {
    bool written = true;
    for (size_t index = 0; index < faults->count && written; index++) {
        misdeal_set_fault *held = &faults->items[index];
        if (held->trace != NULL && (all || faults->moves >= held->due) &&
            !misdeal_campaign_has_first(campaign)) {
            written = settle(faults, campaign, held, find_way, error);
            free(held->trace);
            held->trace = NULL;
        }
    }
    return written;
}
