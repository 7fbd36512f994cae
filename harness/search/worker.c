/* A worker: plays the games of one batch under the referee, and tells the parent of faults. */
#include "search/worker.h"

#include <stdlib.h>

enum {
    /* A second process plays along with the first new deal after so many moves: a share of all so
     * far, within these limits. */
    FRESH_PROCESS_SHARE = 4,
    FRESH_PROCESS_PERIOD_MIN = 512,
    FRESH_PROCESS_PERIOD_MAX = 131072
};

void misdeal_worker_warn(misdeal_worker *worker, const char *topic, const char *format, ...) {
    const uint64_t topic_hash = misdeal_hash_bytes(topic, strlen(topic));
    if (topic_hash == worker->last_warning) {
        return;
    }
    worker->last_warning = topic_hash;
    char bytes[MISDEAL_MESSAGE_MAX];
    misdeal_text warning = MISDEAL_TEXT(bytes);
    misdeal_text_format(&warning, "%s\n", topic);
    va_list arguments;
    va_start(arguments, format);
    misdeal_text_format_list(&warning, format, arguments);
    va_end(arguments);
    misdeal_send_to_parent(MISDEAL_WORKER_WARNING, warning.bytes, warning.length);
}

static void warn_of_bot(const misdeal_bot *bot, const misdeal_fault *fault, void *context) {
    misdeal_worker_warn(context, bot->name, "%s", fault->message);
}

/* ---- Faults ---- */

static void send_fault(misdeal_worker *worker, const misdeal_fault *fault) {
    char *bytes = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&bytes, &length);
    fwrite(fault, sizeof *fault, 1, stream);
    misdeal_history_write(worker->runner->history, worker->runner->plugin, fault, stream);
    fclose(stream);
    misdeal_send_to_parent(MISDEAL_WORKER_FAULT, bytes, length);
    free(bytes);
}

static void note_fault(misdeal_worker *worker, const misdeal_fault *fault, bool ended_game) {
    misdeal_slate *slate = worker->slate;
    misdeal_sighting sighting = misdeal_sighting_of(fault, slate->last_kind, ended_game);
    sighting.move_bit = slate->last_move_bit;
    sighting.is_behind = worker->game.tolerated_count > 0 ||
                         (!worker->game.from_start && worker->search->ledger.broken != 0);
    const misdeal_news news = misdeal_ledger_enter(&worker->search->ledger, &sighting);
    if (news != MISDEAL_OLD_NEWS) {
        send_fault(worker, fault);
    }
    if (slate->sighting_count < MISDEAL_SIGHTING_MAX) {
        slate->sightings[slate->sighting_count++] = sighting;
    }
    worker->has_news = worker->has_news || news == MISDEAL_FIRST_SIGHT ||
                       slate->sighting_count == MISDEAL_SIGHTING_MAX;
}

static bool tolerate(const misdeal_fault *fault, void *context) {
    misdeal_worker *worker = context;
    misdeal_playing *game = &worker->game;
    const uint64_t signature = misdeal_sighting_of(fault, 0, false).signature;
    for (size_t index = 0; index < game->tolerated_count; index++) {
        if (game->tolerated[index] == signature) {
            return true;
        }
    }
    if (game->tolerated_count == MISDEAL_TOLERATED_MAX ||
        !misdeal_ledger_tolerates(&worker->search->ledger, fault)) {
        return false;
    }
    note_fault(worker, fault, false);
    game->tolerated[game->tolerated_count++] = signature;
    return true;
}

/* ---- Playing ---- */

/* On a busy machine the time can be up before a worker has begun, and that is no failure to play.
 */
static bool must_stop(const misdeal_worker *worker) {
    return worker->slate->stop && worker->slate->moves > 0;
}

static bool look_if_wanted(misdeal_worker *worker, misdeal_fault *fault) {
    if (!worker->search->guided) {
        return true;
    }
    const uint64_t lot = misdeal_random(&worker->game.random);
    const misdeal_look look = misdeal_attend(&worker->attention, worker->game.interest, lot);
    worker->game.interest = (misdeal_interest){0};
    switch (look) {
    case MISDEAL_LOOK_CLOSELY:
        return misdeal_referee_look_closely(worker->referee, fault);
    case MISDEAL_GLANCE:
        return misdeal_referee_glance(worker->referee, lot, fault);
    default:
        return true;
    }
}

static bool make_move(misdeal_worker *worker, const misdeal_chosen_move *choice,
                      misdeal_fault *fault) {
    if (worker->search->learns) {
        misdeal_notice_choice(worker, choice);
        if (!look_if_wanted(worker, fault)) {
            return false;
        }
    }
    worker->slate->last_kind = misdeal_kind_of(choice->class);
    worker->slate->moves++;
    worker->moves_in_climbs += worker->game.is_climb;
    worker->moves_from_starts += worker->game.from_start;
    misdeal_coverage_note_try(worker->coverage, choice->class);
    const bool sound = misdeal_runner_play(worker->runner, worker->game.seat, &choice->move, fault);
    if (worker->runner->move_count > worker->game.sound_move_count) {
        misdeal_coverage_note_move(worker->coverage, choice->class, &worker->runner->events);
    }
    if (sound) {
        worker->game.sound_move_count = worker->runner->move_count;
        if (worker->search->learns) {
            misdeal_notice_outcome(worker, choice);
        }
    }
    return sound;
}

/* Measures the position against all aims, and returns whether it is the goal. */
static bool has_arrived(misdeal_worker *worker) {
    misdeal_search *search = worker->search;
    const bool is_there = worker->goal != NULL && misdeal_notice_goal(worker);
    misdeal_notice_heights(worker);
    if (!is_there) {
        return false;
    }
    if (search->arrival == NULL ||
        worker->runner->move_count < misdeal_kept_history(search->arrival)->move_count) {
        free(search->arrival);
        search->arrival = misdeal_kept_new(worker->runner->history, worker->runner->move_count);
        misdeal_send_to_parent(MISDEAL_WORKER_ARRIVAL, search->arrival, search->arrival->size);
    }
    return true;
}

static bool takes_fresh_process(misdeal_worker *worker) {
    const uint64_t moves = worker->slate->moves;
    if (!worker->game.from_deal || moves < worker->next_fresh_process) {
        return false;
    }
    const uint64_t period =
        FRESH_PROCESS_PERIOD_MIN + (worker->search->ledger.moves + moves) / FRESH_PROCESS_SHARE;
    worker->next_fresh_process =
        moves + (period < FRESH_PROCESS_PERIOD_MAX ? period : FRESH_PROCESS_PERIOD_MAX);
    return true;
}

static bool play_out(misdeal_worker *worker, misdeal_fault *fault) {
    const misdeal_runner *runner = worker->runner;
    worker->game.sound_move_count = runner->move_count;
    if (!misdeal_referee_begin(worker->referee, takes_fresh_process(worker), fault)) {
        return false;
    }
    misdeal_chosen_move choice;
    while (!has_arrived(worker) && runner->move_count < worker->game.move_limit &&
           !must_stop(worker) && !misdeal_is_over(worker->plugin, runner->state) &&
           misdeal_choose(worker, &choice)) {
        if (!make_move(worker, &choice, fault)) {
            return false;
        }
    }
    misdeal_notice_waiting(worker);
    return look_if_wanted(worker, fault) && misdeal_referee_finish(worker->referee, fault);
}

static void play_game(misdeal_worker *worker, uint64_t number, bool is_lesson) {
    const misdeal_fuzz_settings *settings = worker->settings;
    /* The shards take the games of a seed in turn, so no two have the same one. */
    const uint64_t place = number * settings->shard_count + settings->shard - 1;
    const uint64_t seed = misdeal_mix(settings->opening->seed) + place;
    worker->game =
        (misdeal_playing){.random = misdeal_stream_open(seed, is_lesson ? "lesson" : "game")};
    worker->slate->last_kind = 0;
    worker->slate->games++;

    misdeal_fault fault;
    fault.law = MISDEAL_NO_LAW;
    const misdeal_kept *lesson = is_lesson ? worker->search->lessons.games[number] : NULL;
    const bool started = misdeal_start_game(worker, lesson, &fault);
    if (started ? !play_out(worker, &fault) : fault.law != MISDEAL_NO_LAW) {
        note_fault(worker, &fault, true);
    }
    if (started) {
        misdeal_keep_if_marked(worker);
        misdeal_keep_if_high(worker);
    }
}

void misdeal_work(void *task) {
    const misdeal_task *given = task;
    const misdeal_fuzz_settings *settings = &given->search->run->settings;
    const misdeal_plugin *plugin = settings->plugin;
    misdeal_worker worker = {.search = given->search,
                             .settings = settings,
                             .plugin = plugin,
                             .slate = given->slate,
                             .coverage = given->coverage,
                             .runner = misdeal_runner_new(plugin, given->history),
                             .classifier = misdeal_classifier_new(plugin),
                             .resumption = {.state = misdeal_allocate(1, plugin->game.state_size)},
                             .move_capacity = misdeal_search_move_capacity(given->search),
                             .next_fresh_process = FRESH_PROCESS_PERIOD_MIN / 2};
    const misdeal_referee_settings refereeing = {.skipped = settings->skipped,
                                                 .sampling = true,
                                                 .steered = given->search->guided,
                                                 .timeout = settings->timeout,
                                                 .tolerate = tolerate,
                                                 .context = &worker};
    misdeal_classifier_tell_words(worker.classifier, worker.coverage);
    worker.search->shelf.is_borrowed = true;
    worker.runner->wants_events = true;
    worker.referee = misdeal_referee_new(worker.runner, &refereeing);
    worker.chooser = (misdeal_chooser){.runner = worker.runner,
                                       .classifier = worker.classifier,
                                       .random = &worker.game.random,
                                       .wishes = &worker.opening.wishes,
                                       .counts = &worker.search->levels,
                                       .referee = worker.referee,
                                       .coverage = worker.coverage,
                                       .bot_failed = warn_of_bot,
                                       .context = &worker};
    if (given->search->condition_count > 0) {
        worker.goal = misdeal_goal_new(plugin, given->search->conditions,
                                       given->search->condition_count, NULL);
    }
    misdeal_starts_prepare(&worker);
    misdeal_novelty_prepare(&worker);
    misdeal_climbs_prepare(&worker);

    const misdeal_span span = given->span;
    for (uint64_t index = 0; index < span.count && !worker.has_news && !must_stop(&worker);
         index++) {
        play_game(&worker, span.first + index, span.lessons);
    }

    misdeal_pause_watchdog();
    misdeal_goal_free(worker.goal);
    misdeal_referee_free(worker.referee);
    misdeal_runner_free(worker.runner);
    misdeal_opening_clear(&worker.opening);
    free(worker.classifier);
    free(worker.resumption.state);
    free(worker.probes);
    free(worker.holdings);
    free(worker.unreached_cards);
}
