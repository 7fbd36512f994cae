/* The coverage of finished traces, for engines that play their games elsewhere. */
#include "search/classifier.h"
#include "search/run.h"
#include "search/tally.h"

#include <stdlib.h>

enum { OFFER_COUNT = 32 };

typedef struct covering {
    misdeal_coverage *coverage;
    misdeal_classifier *classifier;
    unsigned char *offers;
    misdeal_move_class made;
} covering;

static void note_offers(misdeal_runner *runner, const misdeal_line *line, misdeal_seat seat,
                        const void *move, void *context) {
    (void)line, (void)seat;
    covering *cover = context;
    const uint64_t total =
        misdeal_call_list(runner->plugin, runner->state, 0, cover->offers, OFFER_COUNT);
    for (size_t index = 0; index < total && index < OFFER_COUNT; index++) {
        const void *offer = cover->offers + index * runner->plugin->game.move_size;
        misdeal_coverage_note_offer(
            cover->coverage, misdeal_classifier_ask(cover->classifier, runner->state, offer));
    }
    cover->made = misdeal_classifier_ask(cover->classifier, runner->state, move);
    misdeal_coverage_note_try(cover->coverage, cover->made);
    if (total > OFFER_COUNT) {
        misdeal_coverage_note_offer(cover->coverage, cover->made);
    }
}

static bool note_move(misdeal_runner *runner, const misdeal_line *line, misdeal_seat seat,
                      const void *move, void *context) {
    (void)line, (void)seat, (void)move;
    covering *cover = context;
    misdeal_coverage_note_move(cover->coverage, cover->made, &runner->events);
    return true;
}

void misdeal_run_cover(misdeal_run *run, const char *text, size_t length) {
    const misdeal_plugin *plugin = run->settings.plugin;
    covering cover = {.coverage = misdeal_coverage_share(run->result->coverage),
                      .classifier = misdeal_classifier_new(plugin),
                      .offers = misdeal_allocate(OFFER_COUNT, plugin->game.move_size)};
    misdeal_classifier_tell_words(cover.classifier, cover.coverage);
    const misdeal_observer observer = {.moving = note_offers, .moved = note_move};
    const misdeal_replay_settings settings = {
        .plugin = plugin,
        .ignore_hashes = true,
        .no_laws = true,
        .lenient = true,
        .wants_events = true,
        .child = {.timeout = run->settings.timeout, .quiet = true, .hasty = true},
        .observer = &observer,
        .context = &cover};
    misdeal_replay_text(text, length, &settings, NULL);
    misdeal_coverage_add(misdeal_run_coverage(run), cover.coverage);
    misdeal_coverage_free(cover.coverage);
    free(cover.classifier);
    free(cover.offers);
}
