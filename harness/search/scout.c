/* Runs the guided search in stretches, and tells which of its games are new. */
#include "search/scout.h"
#include "search/search.h"

#include <stdlib.h>

/* A game whose hash has its bit set counts as known. */
enum { KNOWN_BITS = 1 << 23 };

struct misdeal_scout {
    misdeal_opening opening;
    misdeal_run run;
    misdeal_fuzz_result result;
    misdeal_search *search;
    size_t *news; /* places on the search's shelf */
    size_t news_count, news_capacity;
    uint8_t known[KNOWN_BITS / 8];
};

misdeal_scout *misdeal_scout_new(const misdeal_plugin *plugin, const misdeal_opening *opening,
                                 double timeout, misdeal_text *error) {
    misdeal_scout *scout = misdeal_allocate(1, sizeof *scout);
    misdeal_opening_copy(&scout->opening, opening);
    const misdeal_fuzz_settings settings = {.plugin = plugin,
                                            .opening = &scout->opening,
                                            .max_moves = MISDEAL_FUZZ_MOVES_DEFAULT,
                                            .skipped = misdeal_law_bit(MISDEAL_LAW_CRASH) -
                                                       misdeal_law_bit(MISDEAL_LAW_LISTED_IS_VALID),
                                            .timeout = timeout};
    if (!misdeal_run_begin(&scout->run, &settings, &scout->result, error)) {
        misdeal_scout_free(scout);
        return NULL;
    }
    scout->run.drops_findings = true;
    scout->search = misdeal_search_new(&scout->run, true);
    return scout;
}

void misdeal_scout_free(misdeal_scout *scout) {
    misdeal_search_free(scout->search);
    misdeal_fuzz_result_clear(&scout->result);
    misdeal_opening_clear(&scout->opening);
    free(scout->news);
    free(scout);
}

static void gather_news(misdeal_scout *scout) {
    const misdeal_shelf *shelf = &scout->search->shelf;
    scout->news_count = 0;
    for (size_t index = 0; index < shelf->count; index++) {
        const misdeal_kept *kept = shelf->games[index];
        const misdeal_history *game = misdeal_kept_history(kept);
        const uint64_t bit =
            misdeal_hash_bytes(game->bytes, game->size - offsetof(misdeal_history, bytes)) %
            KNOWN_BITS;
        if ((scout->known[bit / 8] >> (bit % 8) & 1U) == 0) {
            scout->known[bit / 8] |= (uint8_t)(1U << (bit % 8));
            scout->news = misdeal_make_room(scout->news, scout->news_count, &scout->news_capacity,
                                            sizeof *scout->news);
            scout->news[scout->news_count++] = index;
        }
    }
}

void misdeal_scout_search(misdeal_scout *scout, uint64_t games, double seconds) {
    /* Each stretch numbers its games from 0, so it needs a seed of its own. */
    scout->opening.seed = misdeal_mix(scout->opening.seed + 1);
    scout->run.settings.games = games;
    scout->run.settings.seconds = seconds;
    scout->run.start = misdeal_wall_seconds();
    /* It fails only if no process can start, which the caller is about to report. */
    misdeal_search_play(scout->search, NULL);
    gather_news(scout);
}

size_t misdeal_scout_news_count(const misdeal_scout *scout) {
    return scout->news_count;
}

const misdeal_kept *misdeal_scout_news(const misdeal_scout *scout, size_t index) {
    return scout->search->shelf.games[scout->news[index]];
}

const misdeal_kept *misdeal_scout_pick(const misdeal_scout *scout, misdeal_stream *random,
                                       uint32_t *move_count) {
    const misdeal_search *search = scout->search;
    if (search->shelf.count == 0) {
        return NULL;
    }
    misdeal_mark mark;
    const misdeal_kept *kept = misdeal_shelf_pick(&search->shelf, &search->levels, random, &mark);
    *move_count = mark.move_count;
    return kept;
}
