/* A plugin from when the table ended before `bots`, and an option before `write`. */
#include "toy/toy.h"

static bool read_rounds(void *state, const char *value, const misdeal_setup *setup,
                        misdeal_text *reason) {
    return toy_options[0].read(state, NULL, setup, reason) &&
           toy_options[1].read(state, value, setup, reason);
}

static const struct older_option {
    const char *name, *help;
    bool (*read)(void *, const char *, const misdeal_setup *, misdeal_text *);
} options[] = {{"first", "", read_rounds}, {"rounds", "", read_rounds}, {0}};

/* What follows the old table's end is not zero, and must not be read. */
TOY_GAME(.name = "older_table", .abi.game_size = offsetof(misdeal_game, bots),
         .abi.option_size = sizeof(struct older_option), .abi.bot_size = 0,
         .options = (const misdeal_option *)options);
