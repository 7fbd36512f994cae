/* What a seat may be told of a trace's checks and failures. Both are worded from the whole state.
 */
#include "position/present.h"
#include "replay/replay.h"

static bool sees_all_of(const misdeal_runner *runner, const misdeal_path *path, misdeal_seat seat) {
    misdeal_value value;
    misdeal_value_read(runner->plugin, runner->state, path, seat, &value);
    for (uint32_t index = 0; index < value.count; index++) {
        if (value.items[index] == MISDEAL_HIDDEN) {
            return false;
        }
    }
    return true;
}

static bool sees(const misdeal_runner *runner, const misdeal_path *path, misdeal_seat seat) {
    if (path->field == NULL) {
        return seat == misdeal_to_move(runner->plugin, runner->state);
    }
    /* That an engine's state lacks a path may tell which cards a hidden list lacks. */
    if (!misdeal_state_has_path(runner->state, path)) {
        return false;
    }
    misdeal_path listed = *path;
    listed.kind = MISDEAL_PATH_FIELD;
    /* That a record is not in a list is news to a seat that cannot see the list. */
    const misdeal_path records = {MISDEAL_PATH_FIELD, path->field, .owner = path->owner};
    return misdeal_present_shows(&listed, seat) && sees_all_of(runner, path, seat) &&
           (path->member == NULL || sees_all_of(runner, &records, seat));
}

misdeal_seat_set misdeal_line_seen_by(const misdeal_runner *runner, const misdeal_line *line) {
    misdeal_seat_set seats = misdeal_only(line->seat);
    misdeal_path path;
    misdeal_beat("fields");
    if ((line->kind != MISDEAL_LINE_EXPECT && line->kind != MISDEAL_LINE_SAW) ||
        !misdeal_path_parse(runner->plugin, line->text, &path, NULL)) {
        return seats;
    }
    const misdeal_seat last = (misdeal_seat)misdeal_seat_count(runner->plugin, runner->state);
    for (misdeal_seat seat = 1; seat <= last; seat++) {
        if (sees(runner, &path, seat)) {
            seats |= misdeal_only(seat);
        }
    }
    return seats;
}

static const char *without_detail(const misdeal_verdict *verdict) {
    if (verdict->status == MISDEAL_ERROR) {
        return "this line cannot be used";
    }
    switch (verdict->fault.law) {
    case MISDEAL_LAW_HASH:
    case MISDEAL_LAW_SAW:
        return "the state differs";
    case MISDEAL_LAW_EXPECT:
    case MISDEAL_LAW_REJECT:
        return "a check fails";
    case MISDEAL_LAW_ILLEGAL_MOVE:
        return "the move is illegal";
    case MISDEAL_LAW_NOT_REACHED:
        return "a line is never reached";
    case MISDEAL_LAW_DETERMINISTIC:
        return "the same seed and moves do not give the same position";
    default:
        return "the plugin breaks this law";
    }
}

void misdeal_verdict_hide(misdeal_verdict *verdict, misdeal_seat_set viewers) {
    verdict->passed_count = 0;
    const char *move = verdict->move;
    if ((misdeal_only(misdeal_take_seat(&move)) & viewers) == 0) {
        memset(verdict->move, 0, sizeof verdict->move);
    }
    const bool is_about_file = verdict->status == MISDEAL_ERROR && verdict->line == 0;
    if (verdict->status == MISDEAL_OK || is_about_file || (verdict->seen_by & viewers) != 0 ||
        verdict->seen_by == misdeal_all_but(0)) {
        return;
    }
    /* The check's name and the subject go too: they may be a path or a card. */
    const char *what = without_detail(verdict);
    verdict->fault =
        (misdeal_fault){.law = verdict->fault.law, .move_count = verdict->fault.move_count};
    snprintf(verdict->fault.message, sizeof verdict->fault.message,
             "%s; the rest could give hidden cards away, and `misdeal replay` tells it", what);
}
