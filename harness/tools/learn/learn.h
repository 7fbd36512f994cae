/* Learning a spec from what a game does. docs/specs.md is the manual, and private.h the method. */
#ifndef MISDEAL_TOOLS_LEARN_LEARN_H
#define MISDEAL_TOOLS_LEARN_LEARN_H

#include "search/fuzz.h"
#include "spec/spec.h"

#define MISDEAL_LEARN_SECONDS_DEFAULT 50.0
#define MISDEAL_SURPRISES_FOLDER "surprises" /* within that of the findings */

/* Lines of text, each to free(). All zero is none. */
typedef struct misdeal_lines {
    char **items;
    size_t count, capacity;
} misdeal_lines;

/* One block of a spec. */
typedef struct misdeal_learned_block {
    char *head; /* its first statement */
    misdeal_lines lines;
    misdeal_card_id card; /* the one card that it is about, or 0 */
} misdeal_learned_block;

/* A rule that nearly holds. */
typedef struct misdeal_surprise {
    char *summary;      /* one sentence */
    char *head, *line;  /* the rule; `line` is null if it is one statement */
    char *message;      /* how the trace breaks it */
    char *trace, *spec; /* files: the shrunk trace, and a spec with that rule alone */
} misdeal_surprise;

/* How one block of an earlier spec is changed. A new block has no `removed`. */
typedef struct misdeal_spec_change {
    char *head;
    misdeal_lines removed, added;
    /* If so, a person wrote the block and nothing is changed. `removed` has the lines that the game
     * breaks, and `added` what it does in their place. */
    bool is_kept;
    uint64_t line; /* of the block in the earlier spec, or 0 */
} misdeal_spec_change;

/* The game's crashes and hangs in mutants. They are no findings, as a mutant may be unreachable. */
typedef struct misdeal_mutant_deaths {
    uint32_t count;
    bool were_too_many; /* so that the rest of the run had no mutants */
    misdeal_fault first;
} misdeal_mutant_deaths;

typedef struct misdeal_learn_settings {
    /* One job of `swarm`. With wishes, only blocks about those cards are learned. With neither
     * limit, it takes the default time. Its `found` hears of broken laws, but not of surprises. */
    misdeal_fuzz_settings search;
    const char *earlier; /* the file of a spec to bring up to date, or null */
    bool is_preview;     /* its rules are only to be shown, so they need less support */
    /* Optional. `share` of the work is done, and so many rules stand. */
    void (*progress)(double share, const misdeal_fuzz_totals *totals, size_t rule_count,
                     void *context);
} misdeal_learn_settings;

typedef struct misdeal_learn_result {
    misdeal_fuzz_result search;
    char *text; /* of the spec, in the earlier one's encoding; null if nothing was learned */
    size_t length;
    misdeal_learned_block *blocks; /* all that this run learned */
    misdeal_surprise *surprises;
    misdeal_spec_change *changes;
    size_t block_count, surprise_count, change_count;
    size_t rule_count, refuted_count; /* of those that were proposed */
    misdeal_mutant_deaths mutant_deaths;
} misdeal_learn_result;

/* Plays the game, proposes rules, and keeps those that the rest of the run cannot break. Returns as
 * misdeal_fuzz does, and MISDEAL_FAILED also if the game breaks a line that a person wrote. Always
 * fills in `result`. Unless the search drops findings, writes the surprises' files. Isolated. */
misdeal_status misdeal_learn(const misdeal_learn_settings *settings, misdeal_learn_result *result,
                             misdeal_text *error);

/* Frees what a result holds. */
void misdeal_learn_result_clear(misdeal_learn_result *result);

#endif
