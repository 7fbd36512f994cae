/* A player: one build going through the steps of a script, in a child. All of it calls the plugin.
 */
#ifndef MISDEAL_TOOLS_DIFF_PLAYER_H
#define MISDEAL_TOOLS_DIFF_PLAYER_H

#include "replay/move_cache.h"
#include "tools/diff/build.h"
#include "tools/diff/script.h"

enum { DIFF_PAGE_MAX = 256, DIFF_SPELLING_COUNT = 4096 };

/* The hash of a move's text, by the hash of its bytes. */
typedef struct diff_spelling {
    uint64_t of_bytes, of_text;
} diff_spelling;

typedef struct diff_player {
    const diff_build *build;
    diff_script *script;
    misdeal_runner *runner; /* of the build's shared fields */
    misdeal_opening opening;
    bool is_open;
    const diff_step *step; /* the last that it took */
    misdeal_move_cache *moves;
    char refusal[MISDEAL_MESSAGE_MAX]; /* why the last step was not accepted */
    unsigned char *page;               /* room for DIFF_PAGE_MAX moves */
    diff_spelling spellings[DIFF_SPELLING_COUNT];
} diff_player;

/* Returns a player at the start of `script`. */
diff_player *diff_player_new(const diff_build *build, diff_script *script);

void diff_player_free(diff_player *player);

/* For the old build: takes the next step and notes what it sees. A move that is refused turns into
 * a probe. With `mends`, it turns void instead, and moves are made by whoever is to move, so that a
 * game with steps left out goes on. Returns false if the plugin wrote past its state. */
bool diff_player_lead(diff_player *player, bool mends);

/* For the new build: takes the next step, and returns whether it agrees with the notes; if not, the
 * script says how. Without `compares`, only a write past the state gives false. */
bool diff_player_follow(diff_player *player, bool compares);

/* Takes the next step and no more. Returns whether the build accepts it. */
bool diff_player_take(diff_player *player);

/* Reads the text of an opening. Calls no plugin. */
bool diff_read_opening(const char *text, misdeal_opening *opening, misdeal_input_error *error);

/* ---- Looking at the position ---- */

/* The aspects that have a digest, in the order in which they are compared. */
extern const misdeal_aspect diff_digested[DIFF_DIGEST_COUNT];

/* Returns whether `aspect` is among them. */
bool diff_has_digest(misdeal_aspect aspect);

/* Returns the digest of one of them, after the last step. */
uint64_t diff_digest(diff_player *player, misdeal_aspect aspect);

/* The start of the name of an option's sight. */
#define DIFF_OPTION_PREFIX "option "

/* Adds to `sights` all that the digest covers. But for events and options, each is the path and
 * value of an `expect` line. */
void diff_spell_out(diff_player *player, misdeal_aspect aspect, misdeal_assignments *sights);

#endif
