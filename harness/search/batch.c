/* The life of one batch in the parent: starting it, listening to it, and learning from it. */
#include "search/batch.h"
#include "search/tally.h"

#include <stdlib.h>

misdeal_batch *misdeal_batch_start(misdeal_search *search, misdeal_span span, double timeout,
                                   misdeal_text *error) {
    const misdeal_run *run = search->run;
    misdeal_batch *batch = misdeal_allocate(1, sizeof *batch);
    batch->timeout = timeout;
    batch->task = (misdeal_task){.search = search,
                                 .span = span,
                                 .slate = misdeal_share(sizeof(misdeal_slate)),
                                 .coverage = misdeal_coverage_share(run->result->coverage),
                                 .history = misdeal_history_share(
                                     run->settings.plugin, misdeal_search_move_capacity(search))};
    const misdeal_child_settings settings = {.timeout = timeout, .quiet = true, .hasty = true};
    batch->child = misdeal_child_start(misdeal_work, &batch->task, &settings, error);
    if (batch->child == NULL) {
        misdeal_batch_free(batch);
        return NULL;
    }
    return batch;
}

void misdeal_batch_halt(misdeal_batch *batch) {
    misdeal_child_free(batch->child);
    batch->child = NULL;
}

void misdeal_batch_hear(misdeal_batch *batch, misdeal_child_news news,
                        const misdeal_message *message) {
    if (news == MISDEAL_CHILD_MESSAGE) {
        batch->letters = misdeal_make_room(batch->letters, batch->letter_count,
                                           &batch->letter_capacity, sizeof *batch->letters);
        batch->letters[batch->letter_count++] = (misdeal_letter){
            (misdeal_worker_message)message->kind,
            memcpy(misdeal_allocate(1, message->length + 1), message->bytes, message->length)};
        return;
    }
    if (news == MISDEAL_CHILD_DIED) {
        batch->death = misdeal_allocate(1, sizeof *batch->death);
        misdeal_child_fault(batch->child, batch->death);
        misdeal_history_blame(batch->task.history, batch->death);
    }
    misdeal_batch_halt(batch);
}

static uint64_t at_most(uint64_t count, uint64_t limit) {
    return count < limit ? count : limit;
}

static void merge_faults(const misdeal_batch *batch) {
    const misdeal_slate *slate = batch->task.slate;
    misdeal_ledger *ledger = &batch->task.search->ledger;
    for (size_t place = 0; place < MISDEAL_HAZARD_COUNT; place++) {
        if (ledger->hazards[place].failures > 0) {
            ledger->hazards[place].plays += slate->hazard_plays[place];
        }
    }
    for (size_t index = 0; index < at_most(slate->sighting_count, MISDEAL_SIGHTING_MAX); index++) {
        misdeal_ledger_enter(ledger, &slate->sightings[index]);
    }
    if (batch->death != NULL) {
        misdeal_sighting sighting = misdeal_sighting_of(batch->death, slate->last_kind, true);
        sighting.move_bit = slate->last_move_bit;
        misdeal_ledger_enter(ledger, &sighting);
    }
    ledger->games += slate->games;
    ledger->moves += slate->moves;
}

static void merge_games(misdeal_batch *batch) {
    misdeal_search *search = batch->task.search;
    const misdeal_raises *raises = &batch->task.slate->raises;
    for (size_t index = 0; index < at_most(raises->count, MISDEAL_RAISE_MAX); index++) {
        misdeal_level_raise(&search->levels, raises->features[index]);
    }
    const misdeal_slate *slate = batch->task.slate;
    const size_t end = (size_t)at_most(slate->kept_size, MISDEAL_SLATE_KEPT_MAX);
    for (size_t offset = 0; offset + sizeof(misdeal_kept) <= end;) {
        misdeal_kept head;
        memcpy(&head, slate->kept + offset, sizeof head);
        if (head.size < sizeof head || head.size > end - offset) {
            break;
        }
        misdeal_kept *kept =
            memcpy(misdeal_allocate(1, head.size), slate->kept + offset, head.size);
        misdeal_shelf_offer(&search->shelf, kept, &search->levels, &search->shelving);
        offset += misdeal_kept_room(&head);
    }
}

static void merge_rungs(misdeal_batch *batch) {
    misdeal_search *search = batch->task.search;
    for (size_t index = 0; index < batch->letter_count; index++) {
        misdeal_letter *letter = &batch->letters[index];
        if (letter->kind == MISDEAL_WORKER_RUNG) {
            misdeal_rung *rung = letter->bytes;
            misdeal_ladder_offer(&search->ladders[rung->ladder % MISDEAL_LADDER_MAX],
                                 &search->levels, rung);
            letter->bytes = NULL;
        }
    }
}

static void merge_arrivals(misdeal_batch *batch) {
    misdeal_search *search = batch->task.search;
    search->ever_held |= batch->task.slate->ever_held;
    for (size_t index = 0; index < batch->letter_count; index++) {
        misdeal_letter *letter = &batch->letters[index];
        misdeal_kept *kept = letter->bytes;
        if (letter->kind == MISDEAL_WORKER_ARRIVAL &&
            (search->arrival == NULL || misdeal_kept_history(kept)->move_count <
                                            misdeal_kept_history(search->arrival)->move_count)) {
            letter->bytes = search->arrival;
            search->arrival = kept;
            search->effort_at_arrival = misdeal_ledger_effort(&search->ledger);
        }
    }
}

misdeal_span misdeal_batch_merge(misdeal_batch *batch) {
    misdeal_search *search = batch->task.search;
    const misdeal_slate *slate = batch->task.slate;
    misdeal_span span = batch->task.span;
    merge_faults(batch);
    merge_games(batch);
    merge_rungs(batch);
    merge_arrivals(batch);
    misdeal_coverage_add(misdeal_run_coverage(search->run), batch->task.coverage);
    /* A worker that dies at once still uses up a game, so that the run gets to its end. */
    const uint64_t played =
        at_most(slate->games + (slate->games == 0 && batch->death != NULL), span.count);
    misdeal_run_count(search->run, span.lessons ? 0 : played, slate->moves, 0);
    search->lessons_learned += span.lessons ? played : 0;
    span.first += played;
    span.count -= played;
    return span;
}

void misdeal_batch_free(misdeal_batch *batch) {
    misdeal_batch_halt(batch);
    for (size_t index = 0; index < batch->letter_count; index++) {
        free(batch->letters[index].bytes);
    }
    free(batch->letters);
    free(batch->death);
    misdeal_unshare(batch->task.slate, sizeof(misdeal_slate));
    misdeal_coverage_free(batch->task.coverage);
    misdeal_history_free(batch->task.history);
    free(batch);
}
