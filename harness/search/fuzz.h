/* Fuzzing: searching a game for broken laws. docs/fuzzing.md is the manual. */
#ifndef MISDEAL_SEARCH_FUZZ_H
#define MISDEAL_SEARCH_FUZZ_H

#include "findings/findings.h"
#include "search/coverage.h"

#define MISDEAL_FUZZER_DEFAULT "swarm"
#define MISDEAL_DOUBTS_FOLDER "doubts" /* within that of the findings */
#define MISDEAL_FUZZ_SECONDS_DEFAULT 10.0
enum { MISDEAL_FUZZ_MOVES_DEFAULT = 2000, MISDEAL_FUZZ_JOB_MAX = 256 };

/* How far a run has got. */
typedef struct misdeal_fuzz_totals {
    uint64_t games;
    uint64_t moves;     /* made under the referee */
    double cpu_seconds; /* of searching: confirming and shrinking findings is left out */
    double seconds;     /* on the clock, since the search began */
    uint64_t points;    /* as misdeal_coverage_points */
    uint32_t unreached; /* as misdeal_coverage_unreached_count */
    size_t findings;    /* signatures, without the known ones */
} misdeal_fuzz_totals;

struct misdeal_referee;
struct misdeal_fuzz_settings;

/* Follows the games of `swarm` or `uniform`, which then also play every case once. Each function is
 * given `context`, which in a worker is that worker's own copy. */
typedef struct misdeal_search_watcher {
    /* In a worker: of a game that is taken up, and of each move that left it undamaged. `is_sound`
     * is false for a position that may be impossible. */
    void (*began)(misdeal_runner *runner, struct misdeal_referee *referee, bool is_sound,
                  void *context);
    void (*moved)(misdeal_runner *runner, struct misdeal_referee *referee, void *context);
    /* In the calling process: of each misdeal_note_to_watcher, and after all those of a batch. The
     * laws that `settings` skip may then be changed. */
    void (*noted)(const char *note, void *context);
    void (*reported)(struct misdeal_fuzz_settings *settings, const misdeal_fuzz_totals *totals,
                     void *context);
    /* In the calling process: returns whether a worker died of something that the watcher tried on
     * a position of its own. That is then no finding. */
    bool (*caused)(const misdeal_fault *death, void *context);
    void *context;
} misdeal_search_watcher;

/* In a worker: returns a stream whose text goes to the watcher's `noted`, once it is closed. */
FILE *misdeal_note_to_watcher(void);

/* But for `plugin` and `opening`, all zero is the default. */
typedef struct misdeal_fuzz_settings {
    const misdeal_plugin *plugin;
    const char *plugin_argument; /* as in misdeal_findings_settings */
    /* The run's seed, the revision to play, and the options that are the same in every game. */
    const misdeal_opening *opening;
    const char *engine; /* a name from misdeal_fuzzers; null for the first */

    /* The run ends at the first of these limits. With neither, after the default time. */
    double seconds;
    uint64_t games;
    bool first; /* it also ends at the first finding that is not known */
    /* It also ends once `games_min` games are played and nothing is unreached. */
    bool until_covered;
    uint64_t games_min;

    uint32_t jobs;
    uint64_t max_moves;          /* of one game */
    uint32_t shard, shard_count; /* `shard` is from 1 */
    misdeal_wishes wishes;       /* cards to steer toward */
    const char *const *from;     /* files and folders of traces to start from */
    size_t from_count;
    const char *cases; /* a folder of the game's own traces, from which some games start */
    bool from_deal;    /* no game starts from a case or from a generated position */
    /* Every game is dealt from `deal`, with the opening's options and no others. It goes with
     * neither `from` nor `corpus`, nor with an external fuzzer. */
    bool keeps_deal;
    uint64_t deal;
    const char *corpus; /* a folder that carries what one run learned into the next */
    const char *known;  /* a folder of findings that do not fail the run */
    const char *out;    /* the folder for findings; null for "findings" */
    misdeal_law_set skipped;
    double timeout; /* as in misdeal_child_settings */
    bool no_shrink;
    bool drops_findings; /* faults are avoided as usual, but neither confirmed nor written */
    const misdeal_search_watcher *watcher;

    /* All optional, and called in the calling process. */
    void (*progress)(const misdeal_fuzz_totals *totals, void *context); /* a few times a second */
    void (*found)(const misdeal_finding *finding, void *context); /* once for each signature */
    void (*fixed)(const char *file, void *context); /* a known finding that now passes */
    /* As in misdeal_findings_settings. */
    void (*unwritten)(const char *trace, const misdeal_fault *fault, void *context);
    void (*warn)(const char *message, void *context);
    void *context;
} misdeal_fuzz_settings;

typedef struct misdeal_fuzz_result {
    misdeal_fuzz_totals totals;
    misdeal_unchecked unchecked;
    /* Null if the run could not begin. */
    misdeal_coverage *coverage;
    misdeal_findings *findings;
    /* Faults of set positions that may be impossible. They fail no run. Null if there are none. */
    misdeal_findings *doubts;
    char *doubts_folder;
    /* The totals over time, oldest first; a few hundred at most. */
    misdeal_fuzz_totals *timeline;
    size_t timeline_count;
} misdeal_fuzz_result;

/* Runs a fuzzer to its end, or until this process is asked to stop. Returns MISDEAL_FAILED if
 * there is a finding that is not known. Returns MISDEAL_ERROR, with the cause, if the settings
 * cannot be used, the fuzzer died, a file could not be written, or no move was played.
 * Always fills in `result`. Isolated. */
misdeal_status misdeal_fuzz(const misdeal_fuzz_settings *settings, misdeal_fuzz_result *result,
                            misdeal_text *error);

/* Frees what a result holds. */
void misdeal_fuzz_result_clear(misdeal_fuzz_result *result);

/* ---- Fuzzers ---- */

/* A run in progress. campaign.h has its members. */
typedef struct misdeal_campaign misdeal_campaign;

typedef struct misdeal_fuzzer {
    const char *name;
    const char *help;
    /* Searches until the run ends. Returns false if it could not start, or died.
     * By then the fixed options are known to deal, and the known findings have been replayed. */
    bool (*search)(misdeal_campaign *campaign, misdeal_text *error);
} misdeal_fuzzer;

/* Every fuzzer, the default first. Ends with {0}. */
extern const misdeal_fuzzer misdeal_fuzzers[];

#endif
