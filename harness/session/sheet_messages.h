/* Filling in a scoresheet from a child. */
#ifndef MISDEAL_SESSION_SHEET_MESSAGES_H
#define MISDEAL_SESSION_SHEET_MESSAGES_H

#include <misdeal/harness/scoresheet.h>

enum {
    MISDEAL_SHEET_OPENING = MISDEAL_OBSERVER_MESSAGE,
    MISDEAL_SHEET_OPTION,
    MISDEAL_SHEET_SET,
    MISDEAL_SHEET_MOVE,
    MISDEAL_SHEET_MESSAGE_END /* further kinds start here */
};

/* A move on its way to the parent. Only as much of `text` is sent as it uses. */
typedef struct misdeal_move_note {
    uint64_t hash;
    misdeal_seat seat;
    bool automatic;
    char text[MISDEAL_MOVE_TEXT_MAX];
} misdeal_move_note;

/* Fills in a note, with no hash. Calls the plugin. */
void misdeal_note_move(misdeal_move_note *note, const misdeal_plugin *plugin, misdeal_seat seat,
                       const void *move);

/* In a child: sends a note as a message of `kind`. */
void misdeal_send_note(uint32_t kind, const misdeal_move_note *note);

/* Returns the move that a note tells of. Its text is the caller's to free(). */
misdeal_sheet_move misdeal_noted_move(const misdeal_message *message);

/* In a child: replaces the opening of the parent's sheet. Wishes and line numbers are left out. */
void misdeal_send_opening(const misdeal_opening *opening);

/* Applies a message of one of the kinds above to the sheet. A move is appended. */
void misdeal_scoresheet_receive(misdeal_scoresheet *sheet, const misdeal_message *message);

#endif
