/* Replaying traces: every hash, check and law, with a verdict for each trace. */
#ifndef MISDEAL_REPLAY_REPLAY_H
#define MISDEAL_REPLAY_REPLAY_H

#include "laws/referee.h"
#include "process/process.h"

/* In rising order of weight. The values are the program's exit statuses. */
typedef enum misdeal_status {
    MISDEAL_OK,
    MISDEAL_FAILED, /* a check failed */
    MISDEAL_ERROR   /* the input could not be used */
} misdeal_status;

/* How one trace fared. It is flat, so that it can be sent between processes. */
typedef struct misdeal_verdict {
    misdeal_status status;
    uint32_t file_index; /* among those given to misdeal_replay_files, from 0 */
    uint32_t index;      /* of the trace in its file, from 0 */
    char game[MISDEAL_GAME_NAME_MAX];
    uint32_t trace_rules;        /* the revision that the trace gives, or 0 */
    uint32_t plugin_rules;       /* the plugin's, or 0 if none was loaded */
    misdeal_unchecked unchecked; /* with what `no_laws` and `ignore_hashes` leave out */
    uint64_t move_count;         /* moves made */
    /* Unless all held: the line at fault (0 for none), and its move if it has one, as "p1 pass". */
    uint64_t line;
    uint64_t move_number;
    uint64_t unplayed_line;   /* the first move after a refused `try`, or 0; for observers */
    misdeal_seat_set seen_by; /* the seats that may be told the whole of the fault */
    char move[256];
    misdeal_fault fault; /* for an error, only its message is set */
} misdeal_verdict;

/* Takes out of a verdict all that none of `viewers` may know: another seat's move, and whatever the
 * fault says of hidden cards. The line, the move's number and the law stay. */
void misdeal_verdict_hide(misdeal_verdict *verdict, misdeal_seat_set viewers);

/* Returns the seats that may be shown a line, and its outcome, in the table's position: the seat
 * that it names, and for a condition any that sees all of its path. Calls the plugin. */
misdeal_seat_set misdeal_line_seen_by(const misdeal_runner *runner, const misdeal_line *line);

/* Follows a replay. Each member is optional. All but `receive` are called in the child, where they
 * may call the plugin and misdeal_send_to_parent, with a kind from MISDEAL_OBSERVER_MESSAGE on. */
typedef struct misdeal_observer {
    /* The game is dealt and set up. Return false to stop here, with a good verdict. */
    bool (*opened)(misdeal_runner *runner, void *context);
    /* Around each move, those of a shorthand too. `moved` comes before the move's hash is compared,
     * and also if the move broke a law. It returns false to stop here, as `opened` does. */
    void (*moving)(misdeal_runner *runner, const misdeal_line *line, misdeal_seat seat,
                   const void *move, void *context);
    bool (*moved)(misdeal_runner *runner, const misdeal_line *line, misdeal_seat seat,
                  const void *move, void *context);
    /* A line of any kind has been dealt with, and the replay goes on. */
    void (*line_done)(misdeal_runner *runner, const misdeal_line *line, void *context);
    /* A failure that `lenient` goes past. Of differing hashes, only the first is told. */
    void (*warned)(misdeal_runner *runner, const misdeal_verdict *verdict, void *context);
    /* The trace is over, unless the plugin died. `table` is null if the game was never set up. */
    void (*closed)(misdeal_runner *runner, const misdeal_verdict *verdict, void *context);
    /* In the parent: a message from one of the others. */
    void (*receive)(const misdeal_message *message, void *context);
    /* The file's comments, also between traces. After a crash they start again from its top. */
    misdeal_comment_visitor *commented;
} misdeal_observer;

enum { MISDEAL_OBSERVER_MESSAGE = 16 };

/* All zero replays everything in full. */
typedef struct misdeal_replay_settings {
    const misdeal_plugin *plugin; /* in place of the one that a trace names */
    /* The header of moves that come with none. A trace whose own contradicts it is an error. */
    const misdeal_opening *fallback;
    bool ignore_hashes; /* and `saw` lines, which are as much a record of the old build */
    bool no_laws;       /* still checks hashes, legality, `expect`, `reject` and `saw` */
    bool partial;       /* a recording may lack its `end` */
    bool lenient;       /* go past every failure but an illegal move, a crash and a hang */
    bool first_only;    /* of a file with several traces */
    bool wants_events;
    misdeal_law_set skipped;
    /* If not null, broken laws with any other signature are gone past in silence. */
    const char *only_signature;
    misdeal_child_settings child;
    const misdeal_observer *observer;
    /* Called in the parent, once for each trace, and once for a file that has none. */
    void (*report)(const misdeal_verdict *verdict, void *context);
    void *context; /* for the observer and for `report` */
    /* With `only_signature`, if not null: so are those that do not show these symptoms. */
    const char *only_symptoms;
} misdeal_replay_settings;

/* Replays every trace of a file; `-` is standard input. Returns the worst status. Isolated. */
misdeal_status misdeal_replay_file(const char *path, const misdeal_replay_settings *settings);

/* As misdeal_replay_file for each path in turn, until this process is asked to stop. Where no law
 * is checked this is much quicker, because one child serves for as long as the traces pass. */
misdeal_status misdeal_replay_files(const char *const *paths, uint32_t count,
                                    const misdeal_replay_settings *settings);

/* As misdeal_replay_file, for traces in memory. If `worst` is not null, it receives the first
 * verdict with the worst status. Isolated. */
misdeal_status misdeal_replay_text(const char *text, size_t length,
                                   const misdeal_replay_settings *settings, misdeal_verdict *worst);

/* Replays the trace whose `opening` was just read from `reader`, on `settings->plugin`, which is
 * required. Does not call `report`. Calls the plugin. */
void misdeal_replay_here(misdeal_reader *reader, const misdeal_opening *opening,
                         const misdeal_replay_settings *settings, misdeal_verdict *verdict);

/* Judges an `expect` or `saw` line in the table's position. Unless it holds, writes why: what the
 * path really is, or what is wrong with the line. Calls the plugin. */
misdeal_truth misdeal_condition_holds(const misdeal_runner *runner, const misdeal_line *line,
                                      misdeal_text *message);

#endif
