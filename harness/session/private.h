/* A session as its parent process holds it. */
#ifndef MISDEAL_SESSION_PRIVATE_H
#define MISDEAL_SESSION_PRIVATE_H

#include <misdeal/harness/session.h>

struct misdeal_session {
    misdeal_session_settings settings;
    misdeal_scoresheet sheet;
    misdeal_child *dealer; /* null before the start, and after a fault */
    bool dealt;
    size_t made; /* of the sheet's moves; fewer than all only while the dealer catches up */
    /* Unless its text is null, the move that the plugin is busy with, or died of. */
    misdeal_sheet_move attempt;
    misdeal_standing standing;
    misdeal_fault fault; /* has no law while all is well */
};

#endif
