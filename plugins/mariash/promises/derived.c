/* The paths that are worked out from others. They are looked at when a deal has been paid, since
 * finding a field by its name is too dear for every move. */
#include "promises.h"

#include "../table.h"

static const misdeal_field *field_at(const char *path) {
    const misdeal_field *field = mariash_fields;
    while (field->path[0] != path[0] || strcmp(field->path, path) != 0) {
        field++;
    }
    return field;
}

/* The totals on which players check a payment are those that it was reckoned from. */
static bool totals_are_shown(const match_state *match, misdeal_text *reason) {
    static const char *const paths[] = {"points.defense", "points.declarer"};
    int points[2] = {0};
    for (misdeal_seat seat = 1; seat != SEAT_END; seat++) {
        points[seat == match->deal.declarer] += match->deal.points[seat];
    }
    bool is_right = true;
    for (int side = 0; side < 2 && match->deal.trump != NO_SUIT; side++) {
        const int64_t shown = field_at(paths[side])->get(match, 0);
        if (shown != points[side]) {
            is_right = mariash_name_wrong(reason, "%s is %d, but should be %d", paths[side],
                                          (int)shown, points[side]);
        }
    }
    return is_right;
}

/* The match is won by those whom nobody has outscored. */
static bool winners_are_right(const match_state *match, misdeal_text *reason) {
    const misdeal_field *field = field_at("winners");
    int64_t named[MISDEAL_LIST_MAX];
    misdeal_seat_set winners = 0;
    for (uint32_t count = field->get_list(match, 0, named); count > 0; count--) {
        winners |= misdeal_only((misdeal_seat)named[count - 1]);
    }
    int32_t highest = INT32_MIN;
    for (int seat = 1; seat <= SEAT_COUNT; seat++) {
        highest = match->score[seat] > highest ? match->score[seat] : highest;
    }
    for (misdeal_seat seat = 1; seat != SEAT_END; seat++) {
        const bool wins = match->deal.to_move == 0 && match->score[seat] == highest;
        if (wins != ((winners & misdeal_only(seat)) != 0)) {
            return mariash_name_wrong(reason, "winners %s p%d, but should %s",
                                      wins ? "lacks" : "has", seat, wins ? "have it" : "not");
        }
    }
    return true;
}

static bool derived_paths_are_right(const match_state *match, misdeal_text *reason) {
    const int chooser = (int)field_at("chooser")->get(match, 0);
    const int wanted = match->deal.dealer % SEAT_COUNT + 1;
    bool is_right =
        chooser == wanted ||
        mariash_name_wrong(reason, "chooser is p%d, but should be p%d", chooser, wanted);
    is_right &= totals_are_shown(match, reason);
    is_right &= winners_are_right(match, reason);
    return is_right;
}

bool mariash_promise_derived_paths(const misdeal_step *step, misdeal_breach *breach) {
    return deal_of(step->after)->phase != PHASE_SCORING ||
           derived_paths_are_right(step->after, breach->reason);
}
