/* How a spec is learned.
 *
 * Workers describe some moves and positions as samples, in the words of the spec language (watch.c,
 * notes.c). From those (samples.c) the parent proposes rules (claims.c, effects.c, offers.c,
 * totals.c), with the conditions that explain their exceptions (table.c, conditions.c). The next
 * workers check them (rules.c), in the search's games and in mutants of those (attack.c), and send
 * what breaks one as a counterexample. That goes round a few times in the first part of the run.
 * The rest only breaks rules. Of those left, the ones that can be trusted (trust.c) are written
 * (draft.c, merge.c).
 *
 * A rule is a claim with conditions. Its support is the number of its `uses`: the times that its
 * conditions were met. A block's guards are conditions that all its rules share, and its frame is
 * the line `nothing else changes`. An answer is a move that is `for` a card.
 *
 * Samples are text, so the parent needs no plugin to reason about them. A term that is of a seat
 * has `pN` in its text, which a rule has as `me`, `next` or `others`. */
#ifndef MISDEAL_TOOLS_LEARN_PRIVATE_H
#define MISDEAL_TOOLS_LEARN_PRIVATE_H

#include "spec/judge.h"
#include "tools/learn/learn.h"

/* An empty array that can grow, to free(). Loops here go up to a pointer past the last item, which
 * null does not have. */
#define LEARN_NO_ITEMS misdeal_allocate(1, 1)

/* ---- Samples ---- */

/* Each is also the letter that starts its line in a note. */
typedef enum learn_term_kind {
    LEARN_NAME = 'w',   /* a path, a verb or a card, by itself */
    LEARN_NUMBER = 'n', /* `pN.hand.count` */
    LEARN_FACT = 'f',   /* `phase = buy`: 1 where it is so */
    LEARN_HAS = 'h',    /* `pN.hand has Moat`, before the move only */
    LEARN_GAIN = 'g',   /* `pN.play += it` */
    LEARN_CHANGE = 'c', /* a field that has changed, as `nothing else changes` would name it */
    LEARN_CARDS = 'k',  /* a zone whose copies of the card `before` have changed by `after` */
    LEARN_AMOUNT = 'a', /* a number that has changed by `after` */
    LEARN_OFFER = 'o'   /* a legal move; its path is the verb, and its text the argument */
} learn_term_kind;

enum {
    LEARN_INTERNAL = 1U << 0U,
    LEARN_FREE = 1U << 1U,      /* as spec_is_free */
    LEARN_UNBOUNDED = 1U << 2U, /* a number that nothing keeps from being negative */
    LEARN_DECLARED = 1U << 3U   /* the law `conserved` covers it */
};

/* What stands between the two sides of a term or a claim. */
typedef enum learn_operator {
    LEARN_OP_NONE,
    LEARN_OP_EQUALS,
    LEARN_OP_GAINS,
    LEARN_OP_LOSES,
    LEARN_OP_RISES,
    LEARN_OP_FALLS,
    LEARN_OP_ABOVE,
    LEARN_OP_AT_LEAST,
    LEARN_OP_HAS,
    LEARN_OP_COUNT
} learn_operator;

/* How a spec spells each, with the spaces around it. */
extern const char *const learn_operator_words[LEARN_OP_COUNT];

typedef struct learn_term {
    char *text;
    learn_operator operation; /* of a term that reads `PATH OPERATOR VALUE` */
    const char *value;        /* within `text`; empty if there is no operator */
    uint64_t hash;
    uint32_t path; /* the name of what it is about */
    learn_term_kind kind;
    unsigned flags;
    bool is_per_seat;
    uint32_t column; /* in the table that is being made, from 1 */
} learn_term;

/* What is 0 both before and after is left out. */
typedef struct learn_entry {
    uint32_t term : 24, owner : 8;
    int32_t before, after;
} learn_entry;

enum {
    LEARN_POSITION = 1U << 0U, /* with its legal moves, and not a move */
    LEARN_WHOLE = 1U << 1U,    /* these two as in spec_outcome */
    LEARN_CAN_BE_WHOLE = 1U << 2U,
    LEARN_ENDS_GAME = 1U << 3U,
    LEARN_SELECTED =
        1U << 4U, /* it broke a rule or made a rare change, so it is no random sample */
    LEARN_WAS_ASKED = 1U << 5U, /* a card was asking */
    LEARN_OF_MUTANT = 1U << 6U
};

/* Each change of a field by a kind of move is sampled until there are so many, from games apart. */
enum { LEARN_CHANGE_SAMPLES = 16 };

typedef struct learn_sample {
    uint32_t verb, it, source; /* names, or 0; `it` is 0 for a list and for a number */
    unsigned flags;
    misdeal_seat me, seat_count;
    bool has_argument;
    uint32_t entry_count;
    learn_entry entries[];
} learn_sample;

typedef struct learn_samples {
    const learn_sample **items;
    size_t count, capacity;
} learn_samples;

/* ---- Rules ---- */

/* The seats that a rule is about. */
typedef enum learn_view {
    LEARN_ME,
    LEARN_OTHERS,
    LEARN_NEXT,
    LEARN_ALL,
    LEARN_VIEW_COUNT
} learn_view;

enum { LEARN_ATOM_MAX = 6, LEARN_GUARD_MAX = 3 };

typedef enum learn_test {
    LEARN_IS,
    LEARN_IS_NOT,
    LEARN_AT_LEAST,
    LEARN_AT_MOST,
    LEARN_IS_ONE_OF
} learn_test;

/* One condition, and the rows that meet it. */
typedef struct learn_atom {
    learn_test test;
    uint32_t terms[3]; /* the numbers that are added, or the facts of which one holds */
    int32_t bound;
    float weight; /* how likely it is to be a cause, and no coincidence; up to 1 */
    uint64_t *rows;
    bool is_plausible; /* as a cause of what a move does */
} learn_atom;

/* Conditions that must all hold. */
typedef struct learn_conjunction {
    learn_atom atoms[LEARN_ATOM_MAX];
    size_t atom_count;
    double coverage;
    uint64_t *rows; /* that meet them */
} learn_conjunction;

/* `SUBJECT OPERATOR VALUE`, with `pN` for its seat. What is conserved has only a subject, and an
 * offer claims nothing. */
typedef struct learn_claim {
    uint32_t subject; /* a term: a number, or else a name */
    learn_operator operation;
    char value[2 * MISDEAL_PATH_TEXT_MAX]; /* empty after `rises` and `falls` */
} learn_claim;

/* For one rule, with no two from one game. More would not help to explain its exceptions. */
enum { LEARN_COUNTEREXAMPLES_MAX = 24 };

typedef struct learn_rule {
    uint32_t block;
    uint32_t target; /* the name of the path that it is about, or 0 */
    learn_view view;
    learn_claim claim;
    char *claim_text;                 /* as it is written, for the seats of `view` */
    char *condition;                  /* from its `if` on, or empty */
    learn_atom atoms[LEARN_ATOM_MAX]; /* the same, without their rows */
    size_t atom_count;
    bool is_exact;           /* its claim was so in no sample that fails them */
    bool is_unguarded;       /* it stands under a first line without its block's guards */
    bool only_excepts_cards; /* all its conditions are `it != CARD` */
    bool is_trusted;
    bool is_withdrawn;           /* it is tested no more, though it was not broken */
    bool is_readable, was_tried; /* by the spec's parser */
    /* If not null, the rule is known to have these exceptions, and is only there to get a trace. */
    char *exceptions;
    size_t round;                  /* in which it was last proposed */
    uint32_t counterexample_count; /* the samples that broke it */
    uint32_t counterexamples_seen; /* of those, when rules about its target were last proposed */
    uint64_t uses, breaches, uses_until_broken;
    /* A later rule with the same claim, whose conditions may be met more often; from 1, or 0. */
    uint32_t rival;
    uint64_t uses_before_rival;
    char *trace; /* the shortest known that breaks it, or null */
} learn_rule;

typedef struct learn_block {
    spec_block_kind kind;
    uint32_t verb, it, source; /* names, or 0 for any */
    learn_samples samples;
    learn_conjunction guards; /* the conditions on its first line */
    size_t guards_seen;       /* how many of those its rules were proposed under */
    size_t samples_seen;      /* how many it had when rules were last proposed */
    bool is_wanted;           /* its moves are of a kind that the spec has blocks for */
    uint32_t *rules;
    size_t rule_count, rule_capacity;
} learn_block;

/* An item that a list has had in some game. */
typedef struct learn_sighting {
    uint32_t field; /* its index in the game's table */
    int64_t item;
} learn_sighting;

enum { LEARN_SIGHTING_MAX = 4096 };

/* What workers know of mutants. */
typedef struct learn_mutations {
    learn_sighting sightings[LEARN_SIGHTING_MAX];
    size_t sighting_count;
    uint64_t made_count, refused_count; /* of single changes */
    uint64_t work;                      /* what mutants have cost, in moves */
    uint64_t quota;                     /* of mutants, for each kind of outcome in this round */
    bool is_under_way;                  /* so that the parent can tell what a worker died of */
} learn_mutations;

/* What workers count. They share it with the parent, and only one runs at a time. */
enum { LEARN_COUNTER_COUNT = 1 << 19 };

typedef struct learn_shared {
    struct {
        uint64_t key, count;
    } counters[LEARN_COUNTER_COUNT];
    size_t counter_count;
    uint64_t position_count, game_count;
    uint32_t breaches[MISDEAL_SPEC_RULE_MAX];          /* of the rules under test */
    uint32_t uses_until_broken[MISDEAL_SPEC_RULE_MAX]; /* of those, in the batch that broke them */
    uint32_t earlier_breaches[MISDEAL_SPEC_RULE_MAX];  /* of those of the earlier spec */
    bool is_trying; /* a candidate, so that the parent can tell if a worker died of it */
    learn_mutations mutations;
} learn_shared;

typedef struct learn_state {
    const misdeal_learn_settings *settings;
    const misdeal_plugin *plugin;
    learn_shared *shared;
    size_t round;

    learn_term *terms; /* the first stands for none */
    size_t term_count, term_capacity;
    uint32_t *term_slots; /* a hash table */
    size_t slot_count;
    uint32_t none; /* the name `none` */
    learn_samples moves, positions;
    size_t entry_count;
    bool has_lost_samples; /* for want of room, so that it is not known all that can change */

    learn_block *blocks;
    learn_rule *rules;
    size_t block_count, block_capacity, rule_count, rule_capacity;

    misdeal_spec *earlier; /* may be null */
    bool ignores_last_move;
    misdeal_mutant_deaths mutant_deaths;
    uint32_t trial_deaths; /* of workers, while they tried whether a candidate is legal */
    misdeal_spec *tested;
    uint32_t *tested_rules;      /* for each of its rules, the index among `rules` */
    struct learn_attack *attack; /* in a worker */
} learn_state;

/* ---- lines.c ---- */

/* Adds a line, which the list then owns. */
void learn_lines_add(misdeal_lines *lines, char *line);

/* Adds a copy of a line, unless it is there. */
void learn_lines_add_once(misdeal_lines *lines, const char *line);

/* Returns whether a line is there. */
bool learn_lines_have(const misdeal_lines *lines, const char *line);

/* Removes and frees the line at an index. */
void learn_lines_remove(misdeal_lines *lines, size_t index);

/* Puts the lines in the order of their bytes. */
void learn_lines_sort(misdeal_lines *lines);

/* Frees them all, and leaves the list empty. */
void learn_lines_clear(misdeal_lines *lines);

/* ---- attack.c, notes.c: in a worker ---- */

/* The `began`, `moved` and `caused` of a misdeal_search_watcher whose context is a learn_state. The
 * last runs in the parent. */
void learn_began(misdeal_runner *runner, struct misdeal_referee *referee, bool is_sound,
                 void *context);
void learn_moved(misdeal_runner *runner, struct misdeal_referee *referee, void *context);
bool learn_caused(const misdeal_fault *death, void *context);

/* Writes the first line of a sample, and all that rules can read or claim of it. A position is an
 * outcome with no move. */
void learn_write_sample(FILE *note, const spec_outcome *outcome, unsigned flags);

/* Adds a legal move to the sample of a position. */
void learn_write_offer(FILE *note, const misdeal_spec *spec, const spec_move *move);

/* Writes the name under which `nothing else changes` has a path. */
void learn_name_zone(const spec_scope *scope, const misdeal_path *path, misdeal_text *name);

/* Returns whether a block can be about a move's argument: it is one card or word. */
bool learn_has_plain_argument(const spec_move *move);

/* ---- samples.c ---- */

/* Returns the term, which is added if it is new. */
uint32_t learn_term_of(learn_state *state, learn_term_kind kind, uint32_t path, const char *text);

static inline const char *learn_text(const learn_state *state, uint32_t term) {
    return term != 0 ? state->terms[term].text : "";
}

/* Returns whether a path or a term starts with a seat. */
static inline bool learn_is_of_seat(const char *text) {
    return strncmp(text, "pN.", strlen("pN.")) == 0;
}

/* Returns whether a term reads the length of a list, and not just a path such as `pN.counters`. */
static inline bool learn_has_count(const char *text) {
    const char *word = strstr(text, ".count");
    while (word != NULL && misdeal_is_word_character(word[strlen(".count")])) {
        word = strstr(word + 1, ".count");
    }
    return word != NULL;
}

/* Returns whether a path or a value is the move's argument. */
static inline bool learn_is_it(const char *value) {
    return strcmp(value, "it") == 0;
}

/* Returns whether a term is a fact such as `it = Moat`. */
static inline bool learn_is_argument(const learn_state *state, const learn_term *term) {
    return term->kind == LEARN_FACT && learn_is_it(learn_text(state, term->path));
}

/* Returns what a fact or a gain says, as a claim. */
learn_claim learn_claim_of(const learn_term *term);

/* Adds a sample to a list. */
void learn_samples_add(learn_samples *samples, const learn_sample *sample);

/* The `noted` of a misdeal_search_watcher. */
void learn_noted(const char *note, void *context);

/* Returns a block's index. It is added if it is new. */
uint32_t learn_block_of(learn_state *state, spec_block_kind kind, uint32_t verb, uint32_t it,
                        uint32_t source);

/* Returns the block that has just these names, or null. */
const learn_block *learn_find_block(const learn_state *state, spec_block_kind kind, uint32_t verb,
                                    uint32_t it, uint32_t source);

/* Returns whether a block is about one argument or one source, and not its whole verb. */
static inline bool learn_is_of_card(const learn_block *block) {
    return block->it != 0 || block->source != 0;
}

/* The argument that stands for all the game's cards. */
#define LEARN_EACH_CARD "each card"

/* Returns whether a block is about the answers to one card. */
static inline bool learn_is_answer(const learn_state *state, const learn_block *block) {
    return block->source != 0 && block->source != state->none;
}

/* Returns whether most of a block's moves were made while a card was asking. A move that only lets
 * a card resolve is an answer too, but was not asked for. */
bool learn_is_mostly_asked(const learn_block *block);

/* Returns how many cards a verb answers. */
size_t learn_answers_cards(const learn_state *state, uint32_t verb);

/* Returns the card that a name is of, or 0. */
misdeal_card_id learn_card_named(const learn_state *state, const char *name);

static inline misdeal_card_id learn_card_of(const learn_state *state, uint32_t name) {
    return learn_card_named(state, learn_text(state, name));
}

/* Returns whether a block is about a card that the user has named, or none was named. */
bool learn_is_wished(const learn_state *state, const learn_block *block);

/* Returns whether a rule says, with no condition and no known exception, what a move does that is
 * no answer. */
static inline bool learn_is_plain_effect(const learn_state *state, const learn_rule *rule) {
    const learn_block *block = &state->blocks[rule->block];
    return block->kind == SPEC_AFTER && block->source == 0 && block->guards.atom_count == 0 &&
           rule->atom_count == 0 && rule->exceptions == NULL;
}

/* ---- table.c: samples as rows, one for each seat of each, and sets of rows as bits ---- */

typedef struct learn_column {
    uint32_t term;
    int32_t *before, *after;  /* of a number */
    uint64_t *was_so, *is_so; /* of any other term */
} learn_column;

typedef struct learn_table {
    learn_state *state;
    learn_samples samples;
    size_t seat_words; /* the rows of one seat, in words of 64; those of the next seat follow */
    size_t seat_count, word_count;
    uint64_t *views[LEARN_VIEW_COUNT];
    uint64_t *random; /* the rows of random samples, which alone show what is usual */
    learn_column *columns;
    learn_atom *atoms;
    size_t column_count, column_capacity, atom_count, atom_capacity;
    void **owned;
    size_t owned_count, owned_capacity;
} learn_table;

static inline const learn_term *learn_column_term(const learn_table *table,
                                                  const learn_column *column) {
    return &table->state->terms[column->term];
}

/* Makes a table of up to about `sample_max` samples, with every selected one. Of positions it has
 * only the rows of the seat to move. */
void learn_table_make(learn_table *table, learn_state *state, const learn_samples *samples,
                      size_t sample_max);

void learn_table_clear(learn_table *table);

/* Returns an empty set of rows, which lasts as long as the table. */
uint64_t *learn_rows_new(learn_table *table);

static inline bool learn_rows_have(const uint64_t *rows, size_t row) {
    return (rows[row / 64] >> row % 64 & 1U) != 0;
}

static inline void learn_rows_put(uint64_t *rows, size_t row, bool is_in) {
    rows[row / 64] |= (uint64_t)is_in << row % 64;
}

/* Returns how many rows are in both sets. */
size_t learn_rows_count(const learn_table *table, const uint64_t *rows, const uint64_t *among);

/* Returns in how many of these rows a column's number is not 0 before the move. */
size_t learn_nonzero_count(const learn_table *table, const learn_column *column,
                           const uint64_t *rows);

/* Adds the conditions that rules may have, unless they are there. */
void learn_table_add_atoms(learn_table *table);

/* ---- conditions.c ---- */

/* A search for conditions that none of the rows of `view` meets unless it is among `holding`. */
typedef struct learn_query {
    const uint64_t *view, *holding;
    double coverage_min; /* of those rows, the share that must meet them */
    size_t atom_max;
    bool is_of_offer;     /* it may have `or`, and its bounds must be just where the samples part */
    bool only_cards;      /* each is `it != CARD` */
    bool is_rough;        /* one will do that leaves a few exceptions */
    const char *excluded; /* no condition is about a path that starts so; may be null */
    const char *argument; /* the card that is to be written as `it`; may be null */
    uint32_t target;      /* the path that the claim is about, or 0 */
    const char *card;     /* a condition that names this is the likelier cause; may be null */
    const uint64_t *relevant;   /* if not null, only these rows count toward the coverage */
    const misdeal_lines *given; /* conditions to start from, where they are met; may be null */
} learn_query;

/* Returns false if there are none. */
bool learn_find_conditions(learn_table *table, const learn_query *query,
                           learn_conjunction *conjunction);

/* Writes one condition. */
void learn_write_atom(const learn_state *state, const learn_atom *atom, const char *argument,
                      misdeal_text *text);

/* Writes them, with `and` between. */
void learn_write_conditions(const learn_state *state, const learn_conjunction *conjunction,
                            const char *argument, misdeal_text *text);

/* ---- rules.c ---- */

/* Proposes a rule for a block, unless it has been before. Each `pN` in it becomes the word for its
 * view. `claim` is null for an offer, and `conjunction` if the condition was not searched for.
 * Returns the rule, until the next is proposed. */
learn_rule *learn_propose(learn_state *state, uint32_t number, uint32_t target, learn_view view,
                          const learn_claim *claim, const char *condition,
                          const learn_conjunction *conjunction);

/* Returns whether a claim's value is a number, or a sum that ends with one. */
static inline bool learn_has_constant(const learn_claim *claim) {
    const char *space = strrchr(claim->value, ' ');
    return misdeal_is_digit(*(space != NULL ? space + 1 : claim->value));
}

/* Returns a copy of `text`, to free(), that is about the seats of `view`. */
char *learn_for_view(const char *text, learn_view view);

/* Returns whether a rule has been neither broken nor found unreadable. */
static inline bool learn_stands(const learn_rule *rule) {
    return rule->breaches == 0 && rule->exceptions == NULL && !rule->is_withdrawn &&
           (rule->is_readable || !rule->was_tried);
}

/* Returns whether it is time to propose rules about a block's target: none stands, one has been
 * broken since, or one has a bound that more samples may improve on. */
bool learn_is_due(learn_state *state, const learn_block *block, uint32_t target, learn_view view);

/* Returns the words that a statement of this kind starts with. */
const char *learn_keyword(spec_block_kind kind);

/* Write the first statement of a rule's block, and its own. For a rule that is a block, the first
 * is empty. */
void learn_write_head(const learn_state *state, const learn_rule *rule, misdeal_text *text);
void learn_write_rule(const learn_state *state, const learn_rule *rule, misdeal_text *text);

/* Writes a space, `if` and the guards of a block, if it has any. */
void learn_write_guards(const learn_state *state, const learn_block *block, misdeal_text *text);

/* Writes the lines that every spec of this game starts with. */
void learn_write_header(const learn_state *state, FILE *stream);

/* Returns a spec that has one rule alone, to free(). */
char *learn_spec_of_rule(const learn_state *state, const learn_rule *rule);

/* Adds what the workers have counted to the rules. */
void learn_take_counts(learn_state *state);

/* Has the next workers check the rules as they now are. Isolated. */
void learn_start_testing(learn_state *state);

/* ---- effects.c, offers.c, totals.c: each proposes what is due ---- */

void learn_propose_effects(learn_state *state);
void learn_propose_offers(learn_state *state);
void learn_propose_totals(learn_state *state);

/* ---- guards.c ---- */

/* Gives guards to the blocks that need them, and withdraws the rules that those had. With
 * `only_queues`, it looks only for lists of waiting work, which a short run may see late. */
void learn_add_guards(learn_state *state, bool only_queues);

/* Returns whether a sample meets a block's guards. */
bool learn_meets_guards(const learn_block *block, const learn_sample *sample);

/* ---- trust.c ---- */

/* Sets `is_trusted` for the rules that a longer run is unlikely to break. */
void learn_decide_trust(learn_state *state);

/* ---- draft.c ---- */

/* The rules of one block that are fit to be written. */
typedef struct learn_draft {
    const learn_block *block;
    char *guards;           /* as learn_write_guards has them */
    misdeal_lines lines;    /* for a rule that is a block, what follows its move */
    misdeal_lines subjects; /* of each line, such as `me.hand.count` */
    misdeal_lines zones;    /* all that its moves change, but for what is free */
    bool has_frame, is_of_engine;
} learn_draft;

typedef struct learn_drafts {
    learn_draft *items;
    size_t count, capacity;
} learn_drafts;

/* Returns the drafts of all blocks, without what follows from others. */
learn_drafts learn_drafts_make(learn_state *state);

void learn_drafts_clear(learn_drafts *drafts);

/* Returns the line `nothing else changes` for a draft that is to have lines with these subjects, to
 * free(). */
char *learn_frame_of(const learn_draft *draft, const misdeal_lines *subjects);

/* ---- layout.c ---- */

/* A block as it is written, which may stand for the drafts of several cards. */
typedef struct learn_group {
    misdeal_learned_block text;
    const learn_draft *first;
} learn_group;

/* Returns the drafts that are `wanted` as blocks, in the order of the file, and stores how many.
 * Null wants all. Release them with learn_groups_free. */
learn_group *learn_groups_make(const learn_state *state, const learn_drafts *drafts,
                               const bool *wanted, size_t *count);

void learn_groups_free(learn_group *groups, size_t count);

/* Writes a block, with the mark that says that it was learned. */
void learn_write_block(const misdeal_learned_block *block, FILE *stream);

/* Writes the comment that has a card's own text. */
void learn_write_heading(const misdeal_plugin *plugin, misdeal_card_id card, FILE *stream);

/* Writes a whole new spec. */
void learn_write_spec(const learn_state *state, const learn_group *groups, size_t count,
                      FILE *stream);

/* ---- file.c ---- */

/* Whole lines that take the place of some of a file, or with `first` past `last` go after one. */
typedef struct learn_edit {
    uint64_t first, last;
    char *text;
} learn_edit;

/* Adds the comment of each line of a file, from its `#` on, or else an empty text. */
bool learn_read_comments(const char *path, misdeal_lines *comments, misdeal_text *error);

/* Writes a file with these edits, in its own encoding and line ends. Fails if it cannot be read. */
bool learn_write_edited(const char *path, const learn_edit *edits, size_t edit_count, FILE *stream,
                        misdeal_text *error);

/* ---- merge.c ---- */

/* Fills in the result's text and changes from the earlier spec. Fails if that cannot be read. */
bool learn_merge(learn_state *state, const learn_drafts *drafts, misdeal_learn_result *result,
                 misdeal_text *error);

/* ---- surprises.c ---- */

/* Fills in the result's surprises, and writes their files. Isolated. */
bool learn_find_surprises(learn_state *state, misdeal_learn_result *result, misdeal_text *error);

#endif
