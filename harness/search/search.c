/* Making a search, and the two engines that are one. */
#include "search/lessons.h"

#include <stdlib.h>

misdeal_search *misdeal_search_new(misdeal_run *run, bool guided) {
    misdeal_search *search = misdeal_allocate(1, sizeof *search);
    search->run = run;
    search->guided = guided;
    search->learns = guided || run->settings.corpus != NULL;
    search->shelving = misdeal_stream_open(run->settings.opening->seed, "shelving");
    return search;
}

void misdeal_search_free(misdeal_search *search) {
    if (search == NULL) {
        return;
    }
    misdeal_shelf_clear(&search->shelf);
    misdeal_shelf_clear(&search->lessons);
    for (size_t index = 0; index < MISDEAL_LADDER_MAX; index++) {
        misdeal_ladder_clear(&search->ladders[index]);
    }
    for (size_t index = 0; index < search->corpus_file_count; index++) {
        free(search->corpus_files[index]);
    }
    free(search->corpus_files);
    free(search->arrival);
    free(search);
}

static bool fuzz(misdeal_run *run, bool guided, misdeal_text *error) {
    misdeal_search *search = misdeal_search_new(run, guided);
    bool done = misdeal_lessons_read(search, error);
    run->start = misdeal_wall_seconds();
    done = done && misdeal_search_play(search, error) &&
           (run->settings.corpus == NULL || misdeal_corpus_write(search, error));
    misdeal_search_free(search);
    return done;
}

bool misdeal_fuzz_swarm(misdeal_run *run, misdeal_text *error) {
    return fuzz(run, true, error);
}

bool misdeal_fuzz_uniform(misdeal_run *run, misdeal_text *error) {
    return fuzz(run, false, error);
}
