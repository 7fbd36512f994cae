/* A comparison of two builds, as the files of this folder share it.
 *
 * Each pass of a build over a script has a fresh process. So a crash or a hang costs only that
 * pass, and a difference that depends on earlier games shows again whenever they are played again.
 */
#ifndef MISDEAL_TOOLS_DIFF_COMPARISON_H
#define MISDEAL_TOOLS_DIFF_COMPARISON_H

#include "tools/diff/player.h"

struct misdeal_diff {
    misdeal_diff_settings settings;
    diff_build old_build, new_build;
    misdeal_diff_totals totals;
    misdeal_difference difference; /* once it has a trace */
    uint64_t probes;               /* that have been compared */
    bool is_polishing;             /* it is on a trace that another comparison has had shrunk */
};

/* Work for a child, in which the script is at its start. */
typedef void diff_work(diff_player *player, void *context);

/* One pass of a build over a script. */
typedef struct diff_pass {
    const diff_build *build;
    diff_script *script;
    misdeal_child_settings child;
    diff_work *work;
    void (*receive)(const misdeal_message *message, void *context); /* may be null */
    void *context;
} diff_pass;

/* Runs a pass. A write past the state counts as dying. Unless it finished, the script has the
 * fault. Isolated. */
misdeal_isolation diff_pass_run(const diff_pass *pass);

/* Has the old build go through a script; see diff_player_lead. Isolated. */
misdeal_isolation diff_lead(const misdeal_diff *diff, diff_script *script, bool mends,
                            const misdeal_child_settings *child);

/* Has the new build check a script that the old one has just been through, and returns how they
 * differ. If they do, the script is cut so that its last step shows it. The script keeps the fault
 * of a build that died. A pass that was stopped, `led` included, shows no difference. Isolated. */
misdeal_aspect diff_follow(const misdeal_diff *diff, diff_script *script, misdeal_isolation led,
                           const misdeal_child_settings *child);

/* Takes steps out of a script for as long as its last one shows a difference of the same kind.
 * Unless `needs_fresh_processes`, it is much quicker, and may be misled by a build that keeps
 * something outside its state. Isolated. */
void diff_shorten(const misdeal_diff *diff, diff_script *script, misdeal_aspect aspect,
                  bool needs_fresh_processes);

/* Makes `diff->difference` of a script whose last step shows one. Shortens the script. */
void diff_conclude(misdeal_diff *diff, diff_script *script, misdeal_aspect aspect);

/* As misdeal_diff_file, for traces in memory. Isolated. */
misdeal_status diff_compare_text(misdeal_diff *diff, const char *text);

/* Checks a script as diff_follow does, adds to the totals, and concludes from any difference. A
 * fault that is no difference is counted and left in the script, and gives MISDEAL_OK. */
misdeal_status diff_judge(misdeal_diff *diff, diff_script *script, misdeal_isolation led);

/* Returns the text, to free(), of an opening as it is. */
char *diff_write_opening(const misdeal_opening *opening);

/* Returns the text, to free(), of the step that opens a game. It spells `opening` out, so that the
 * new build gets the options of the old one. Calls the plugin. */
char *diff_opening_text(const misdeal_diff *diff, misdeal_opening *opening);

/* Returns the revision to play where none is given: the last that both builds have. */
uint32_t diff_common_rules(const misdeal_diff *diff);

/* Frees what a difference holds. */
void diff_difference_clear(misdeal_difference *difference);

#endif
