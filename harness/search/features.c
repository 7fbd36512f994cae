/* Finding the features of a worker's game. Those that are new mark their position for the corpus,
 * and those that are rare earn it more checks. */
#include "search/features.h"
#include "search/policy.h"
#include "search/worker.h"

#include <stdlib.h>

/* ---- Counting and marking ---- */

enum {
    RARE_ONE_IN = 1024, /* a kind of move is rare if it is made less often than this */
    RARE_PROBES = 4,
    MARKED_LEVELS = 2,      /* a position is marked for the first occurrences of a main feature */
    GOAL_MARKED_LEVELS = 12 /* and for more of them on the way to a goal */
};

MISDEAL_RARE static void mark(misdeal_worker *worker, misdeal_feature feature, unsigned seat) {
    misdeal_worker_game *game = &worker->game;
    const misdeal_mark made = {(uint32_t)worker->runner->move_count, feature, game->distance};
    if (made.move_count > worker->settings->max_moves && game->from_deal) {
        return;
    }
    game->marked_policy = game->policies[seat];
    if (game->mark_count++ < MISDEAL_MARK_MAX) {
        game->marks[game->mark_count - 1] = made;
        return;
    }
    /* The newest always stays, as it is the deepest; a mark that is nearer the goal never goes. */
    misdeal_mark *victim = &game->marks[misdeal_random_below(&game->random, MISDEAL_MARK_MAX)];
    if (made.distance <= victim->distance) {
        *victim = made;
    }
}

void misdeal_count_noticed(misdeal_worker *worker) {
    misdeal_levels *levels = &worker->search->levels;
    const uint64_t random_bits = worker->game.random_bits;
    misdeal_interest interest = worker->game.interest;
    for (size_t index = 0, count = worker->noticed_count; index < count; index++) {
        const misdeal_noticed next = worker->noticed[index];
        const unsigned level =
            misdeal_level_count(levels, &worker->status->raises, next.feature, random_bits);
        misdeal_interest_add(&interest, (misdeal_rank)next.rank, level);
        if (level < (next.rank == MISDEAL_MAIN_FEATURE ? MARKED_LEVELS : 1)) {
            mark(worker, next.feature, next.seat);
        }
    }
    worker->game.interest = interest;
    worker->noticed_count = 0;
}

/* A feature's level is seldom in the processor's cache. So all of a move's are asked for first, and
 * the waits for them overlap. */
static inline void notice(misdeal_worker *worker, misdeal_feature feature, misdeal_rank rank) {
    __builtin_prefetch(&worker->search->levels.of[feature]);
    worker->noticed[worker->noticed_count++] =
        (misdeal_noticed){feature, (uint16_t)rank, worker->game.last_seat};
}

/* ---- Fields ---- */

void misdeal_features_prepare(misdeal_worker *worker) {
    const misdeal_plugin *plugin = worker->plugin;
    worker->probes = misdeal_allocate((size_t)plugin->field_count * 2, sizeof *worker->probes);
    for (uint32_t index = 0; index < plugin->field_count; index++) {
        const misdeal_field *field = &plugin->game.fields[index];
        const bool is_list = misdeal_path_is_list(&(misdeal_path){.field = field});
        if (!is_list && field->type != MISDEAL_NUMBER && field->type != MISDEAL_FLAG &&
            field->type != MISDEAL_WORD) {
            continue;
        }
        /* A probe's owner counts from the seat to move: 1 is that seat, and 2 the next. */
        const bool of_seat = strncmp(field->path, "pN.", strlen("pN.")) == 0;
        for (unsigned owner = of_seat; owner <= (of_seat ? 2U : 0U); owner++) {
            worker->probes[worker->probe_count++] =
                (misdeal_path){.kind = is_list ? MISDEAL_PATH_COUNT : MISDEAL_PATH_FIELD,
                               .field = field,
                               .owner = (misdeal_seat)owner};
        }
    }
}

static void notice_reading(misdeal_worker *worker, const misdeal_chosen_move *choice,
                           uint64_t reading, bool is_internal) {
    const misdeal_card_id card =
        choice->class.source != 0 ? choice->class.source : choice->class.card;
    notice(worker, misdeal_feature_of(MISDEAL_FEATURE_FIELD, reading, 0), MISDEAL_MAIN_FEATURE);
    if (card != 0 && !is_internal) {
        notice(worker, misdeal_feature_of(MISDEAL_FEATURE_FIELD, reading, card),
               MISDEAL_MINOR_FEATURE);
    }
}

/* An engine tells no events, and a move costs far more than reading does. So several of its paths
 * are read at each move. A name may be free text, and so counts as one of a few. */
static void notice_dynamic_fields(misdeal_worker *worker, const misdeal_chosen_move *choice) {
    enum { READ_COUNT = 8, NAME_CLASSES = 16 };
    const misdeal_document_parts document = misdeal_document_of(worker->runner->state);
    const uint32_t count = document.counts.entry_count;
    const uint64_t first = worker->game.random_bits >> 32U;
    for (uint32_t step = 0; step < READ_COUNT && step < count; step++) {
        const misdeal_entry *entry = &document.entries[(first + step) % count];
        const bool is_item = entry->shape == MISDEAL_ONE && entry->count > 0;
        const int64_t number = is_item ? document.items[entry->first] : entry->length;
        const uint64_t size = number >= MISDEAL_NAME_MIN ? 256 + (uint64_t)number % NAME_CLASSES
                                                         : misdeal_magnitude(number);
        const bool is_movers = entry->owner == worker->game.seat;
        notice_reading(worker, choice, misdeal_mix((uint64_t)entry->name + is_movers) + size,
                       false);
    }
}

/* Reads one number or length of the position. So an empty hand or a deep stack is a feature, by
 * itself and together with the card in play, even in a game that reports no events. */
static void notice_field(misdeal_worker *worker, const misdeal_chosen_move *choice, size_t index) {
    const void *state = worker->runner->state;
    misdeal_path path = worker->probes[index];
    if (path.owner == 2) {
        path.owner =
            (misdeal_seat)(worker->game.seat % misdeal_seat_count(worker->plugin, state) + 1);
    } else if (path.owner == 1) {
        path.owner = worker->game.seat;
    }
    if (path.field->shape == MISDEAL_PER_CARD) {
        path.key = choice->class.card;
        if (path.key == 0 || path.key > worker->plugin->card_count) {
            return;
        }
    }
    misdeal_value value;
    misdeal_beat("get");
    misdeal_value_read(worker->plugin, state, &path, MISDEAL_JUDGE, &value);
    const bool is_word = path.kind == MISDEAL_PATH_FIELD && path.field->type == MISDEAL_WORD;
    const uint64_t reading =
        index << 16U | (is_word ? (uint16_t)value.items[0] : misdeal_magnitude(value.items[0]));
    notice_reading(worker, choice, reading, (path.field->flags & MISDEAL_INTERNAL) != 0);
}

/* A rare move is met with few positions, so more is read of each; of a common one, less. */
static void notice_fields(misdeal_worker *worker, const misdeal_chosen_move *choice,
                          unsigned level) {
    const uint64_t moves = worker->search->faults.moves + worker->status->moves;
    const uint64_t plays = (uint64_t)MISDEAL_LEVELS_PER_DOUBLING
                           << (level / MISDEAL_LEVELS_PER_DOUBLING);
    const uint64_t random_bits = worker->game.random_bits >> 32U;
    const size_t count = plays * RARE_ONE_IN < moves ? RARE_PROBES : random_bits % 4 == 0;
    const size_t first = (size_t)((random_bits * worker->probe_count) >> 32U);
    for (size_t step = 0; step < count && step < worker->probe_count; step++) {
        notice_field(worker, choice, (first + step) % worker->probe_count);
    }
    if (worker->plugin->engine != NULL) {
        notice_dynamic_fields(worker, choice);
    }
}

/* ---- Moves and events ---- */

void misdeal_notice_choice(misdeal_worker *worker, const misdeal_chosen_move *choice) {
    misdeal_worker_game *game = &worker->game;
    const misdeal_move_class class = choice->class;
    const misdeal_feature kind =
        misdeal_feature_of(MISDEAL_FEATURE_MOVE, misdeal_kind_of(class), 0);
    game->random_bits = misdeal_random(&game->random);
    notice_fields(worker, choice, worker->search->levels.of[kind]);
    /* The position is to the credit of the seat that moved last, and the move to this one's. */
    game->last_seat = game->seat;
    notice(worker, kind, MISDEAL_MAIN_FEATURE);
    if (choice->total > 0) {
        const uint64_t asked = (uint64_t) class.decision << 16U | class.source;
        notice(worker,
               misdeal_feature_of(MISDEAL_FEATURE_DECISION, asked,
                                  misdeal_magnitude((int64_t)choice->total)),
               MISDEAL_MAIN_FEATURE);
    }
    misdeal_count_noticed(worker);
}

void misdeal_notice_outcome(misdeal_worker *worker, const misdeal_chosen_move *choice) {
    misdeal_worker_game *game = &worker->game;
    const misdeal_events *events = &worker->runner->events;
    const misdeal_move_class class = choice->class;
    const uint64_t move =
        (uint64_t) class.verb << 16U | (class.source != 0 ? class.source : class.card);
    notice(worker, misdeal_feature_of(MISDEAL_FEATURE_MOVE_PAIR, move, game->last_move),
           MISDEAL_MINOR_FEATURE);
    game->last_move = move;
    uint64_t kinds = 0;
    for (uint32_t index = 0; index < events->count; index++) {
        const misdeal_event *event = &events->items[index];
        /* Which card was drawn is chance, not an achievement. */
        const uint64_t brief =
            (uint64_t)event->kind << 16U | (event->hidden_from != 0 ? 0 : event->card);
        notice(worker,
               misdeal_feature_of(MISDEAL_FEATURE_EVENT, brief, misdeal_magnitude(event->amount)),
               MISDEAL_MAIN_FEATURE);
        if (brief != game->last_event) {
            notice(worker, misdeal_feature_of(MISDEAL_FEATURE_EVENT_PAIR, brief, game->last_event),
                   MISDEAL_MINOR_FEATURE);
        }
        game->last_event = brief;
        kinds |= UINT64_C(1) << (event->kind % 64U);
    }
    if (events->count > 0) {
        /* What one move did as a whole: which kinds of event, and about how many. */
        const uint64_t cause = (uint64_t) class.source << 8U | misdeal_magnitude(events->count);
        notice(worker, misdeal_feature_of(MISDEAL_FEATURE_OUTCOME, kinds, cause),
               MISDEAL_MINOR_FEATURE);
    }
}

bool misdeal_notice_goal(misdeal_worker *worker) {
    misdeal_worker_game *game = &worker->game;
    const misdeal_goal_progress progress = misdeal_goal_measure(worker->goal, worker->runner);
    const uint64_t digest = progress.digest;
    game->distance = progress.distance;
    worker->status->ever_held |= progress.held;
    worker->status->ever_present |= progress.present;
    if (digest != game->last_goal_digest) {
        const misdeal_feature feature = misdeal_feature_of(MISDEAL_FEATURE_GOAL, digest, 0);
        if (misdeal_level_count(&worker->search->levels, &worker->status->raises, feature,
                                game->random_bits) < GOAL_MARKED_LEVELS) {
            mark(worker, feature, game->last_seat);
        }
        game->last_goal_digest = digest;
    }
    return game->distance == 0;
}

void misdeal_keep_if_marked(misdeal_worker *worker) {
    misdeal_worker_game *game = &worker->game;
    const uint32_t mark_count =
        game->mark_count < MISDEAL_MARK_MAX ? game->mark_count : MISDEAL_MARK_MAX;
    if (mark_count == 0) {
        return;
    }
    uint64_t last = 0;
    for (uint32_t index = 0; index < mark_count; index++) {
        last = game->marks[index].move_count > last ? game->marks[index].move_count : last;
    }
    /* The move after the last mark may be what was new, and the corpus should have it. */
    last += last < game->sound_move_count;
    misdeal_corpus_entry *entry = misdeal_entry_new(worker->runner->history, last);
    entry->policy = game->marked_policy;
    entry->mark_count = mark_count;
    memcpy(entry->marks, game->marks, sizeof entry->marks);
    misdeal_batch_status *status = worker->status;
    if (entry->size <= MISDEAL_BATCH_ENTRIES_SIZE - status->entries_size) {
        void *handed_in = memcpy(status->entries + status->entries_size, entry, entry->size);
        status->entries_size += misdeal_entry_room(entry);
        misdeal_corpus_insert(&worker->search->corpus, handed_in, &worker->search->levels,
                              &game->random);
    }
    free(entry);
    worker->must_report =
        worker->must_report || status->entries_size > (size_t)MISDEAL_BATCH_ENTRIES_SIZE / 8 * 7;
}

/* ---- Sampling the expensive laws ---- */

enum {
    POSITIONS_PER_SAMPLE = 32,
    /* However much is new, checks of every law take no more than this share of a long batch. */
    POSITIONS_PER_FULL_CHECK = 64,
    FREE_FULL_CHECKS = 64
};

misdeal_extra_check misdeal_sampler_decide(misdeal_sampler *sampler, misdeal_interest interest,
                                           uint64_t bits) {
    sampler->positions++;
    sampler->rarity += interest.rarity;
    if (interest.is_new &&
        sampler->full_checks < FREE_FULL_CHECKS + sampler->positions / POSITIONS_PER_FULL_CHECK) {
        sampler->full_checks++;
        return MISDEAL_CHECK_ALL;
    }
    /* The chance is the position's rarity against the mean so far. */
    const double chance = (double)(bits >> 32U) * 0x1p-32;
    return chance * (double)POSITIONS_PER_SAMPLE * (double)sampler->rarity <
                   (double)interest.rarity * (double)sampler->positions
               ? MISDEAL_SAMPLE_ONE
               : MISDEAL_NO_CHECK;
}
