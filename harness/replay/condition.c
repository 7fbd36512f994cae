/* Judging `expect` and `saw` lines. */
#include "replay/replay.h"

/* A message quotes this much of a value, and leaves room for the other. */
enum { QUOTED_VALUE_MAX = 1500 };

static misdeal_truth report_mismatch(const misdeal_line *line, const char *actual,
                                     misdeal_text *message) {
    if (line->seat != MISDEAL_JUDGE) {
        misdeal_text_format(message, "as p%u, ", (unsigned)line->seat);
    }
    const bool plain = line->comparison == MISDEAL_EQUAL;
    misdeal_text_format(message, "%s: %s %s%s%.*s, %s %.*s", line->text,
                        line->kind == MISDEAL_LINE_SAW ? "recorded" : "expected",
                        plain ? "" : misdeal_comparison_name(line->comparison), plain ? "" : " ",
                        QUOTED_VALUE_MAX, line->value,
                        line->kind == MISDEAL_LINE_SAW ? "now" : "but it is", QUOTED_VALUE_MAX,
                        actual);
    return MISDEAL_FALSE;
}

/* Writes the K-th legal move as `viewer` sees it. */
static void write_listed_move(const misdeal_runner *runner, uint64_t number, misdeal_seat viewer,
                              misdeal_text *text) {
    misdeal_move move = {0};
    misdeal_beat("list");
    if (viewer != MISDEAL_JUDGE && viewer != misdeal_to_move(runner->plugin, runner->state)) {
        misdeal_text_add(text, "?");
    } else if (misdeal_call_list(runner->plugin, runner->state, number - 1, move.bytes, 1) <
               number) {
        misdeal_text_add(text, "none");
    } else {
        misdeal_call_format(runner->plugin, move.bytes, text);
    }
}

/* Writes the one spelling of a move as someone typed it. */
static bool write_typed_move(const misdeal_runner *runner, const char *typed, misdeal_text *text,
                             misdeal_text *error) {
    misdeal_move move;
    if (strcasecmp(typed, "none") == 0 || strcmp(typed, "?") == 0) {
        misdeal_text_add(text, typed[0] == '?' ? "?" : "none");
    } else if (misdeal_runner_parse(runner, typed, &move, error)) {
        misdeal_call_format(runner->plugin, move.bytes, text);
    } else {
        return false;
    }
    return true;
}

static misdeal_truth judge_move(const misdeal_runner *runner, const misdeal_line *line,
                                const misdeal_path *path, misdeal_text *message) {
    if (line->comparison != MISDEAL_EQUAL && line->comparison != MISDEAL_NOT_EQUAL) {
        misdeal_refuse(message, "%s is a move, which takes only `=` and `!=`", line->text);
        return MISDEAL_MEANINGLESS;
    }
    char wanted_buffer[MISDEAL_MOVE_TEXT_MAX];
    misdeal_text wanted = MISDEAL_TEXT(wanted_buffer);
    if (!write_typed_move(runner, line->value, &wanted, message)) {
        return MISDEAL_MEANINGLESS;
    }
    char actual_buffer[MISDEAL_MOVE_TEXT_MAX];
    misdeal_text actual = MISDEAL_TEXT(actual_buffer);
    write_listed_move(runner, (uint64_t)path->key, line->seat, &actual);
    const bool equal = strcmp(actual.bytes, wanted.bytes) == 0;
    if (!equal && line->comparison == MISDEAL_NOT_EQUAL && strcmp(actual.bytes, "?") == 0) {
        misdeal_refuse(message, "p%u cannot see %s", (unsigned)line->seat, line->text);
        return MISDEAL_MEANINGLESS;
    }
    return equal == (line->comparison == MISDEAL_EQUAL)
               ? MISDEAL_TRUE
               : report_mismatch(line, actual.bytes, message);
}

static misdeal_truth judge_value(const misdeal_runner *runner, const misdeal_line *line,
                                 const misdeal_path *path, misdeal_text *message) {
    /* This comes first, so that an engine's names are known in the case that it spells them in. */
    misdeal_value actual;
    misdeal_value_read(runner->plugin, runner->state, path, line->seat, &actual);
    misdeal_value wanted;
    if ((line->kind != MISDEAL_LINE_SAW &&
         !misdeal_path_is_plausible(runner->state, path, message)) ||
        !misdeal_value_parse(runner->plugin, path, line->value, &wanted, message)) {
        return MISDEAL_MEANINGLESS;
    }
    const misdeal_truth truth =
        misdeal_value_compare(path, &actual, line->comparison, &wanted, message);
    if (truth != MISDEAL_FALSE || message == NULL) {
        return truth;
    }
    char buffer[QUOTED_VALUE_MAX + 1];
    misdeal_text text = MISDEAL_TEXT(buffer);
    misdeal_value_format(runner->plugin, path, &actual, &text);
    return report_mismatch(line, text.bytes, message);
}

misdeal_truth misdeal_condition_holds(const misdeal_runner *runner, const misdeal_line *line,
                                      misdeal_text *message) {
    misdeal_path path;
    misdeal_beat("fields");
    if (!misdeal_path_parse(runner->plugin, line->text, &path, message)) {
        return MISDEAL_MEANINGLESS;
    }
    const misdeal_seat seat = line->seat > path.owner ? line->seat : path.owner;
    if (seat > misdeal_seat_count(runner->plugin, runner->state)) {
        misdeal_refuse(message, "this game has no seat p%u", (unsigned)seat);
        return MISDEAL_MEANINGLESS;
    }
    return path.kind == MISDEAL_PATH_MOVE ? judge_move(runner, line, &path, message)
                                          : judge_value(runner, line, &path, message);
}
