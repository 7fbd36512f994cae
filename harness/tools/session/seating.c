/* Which seats are humans' and which are bots'. */
#include "tools/session/session.h"

#include <stdlib.h>

bool misdeal_seating_parse(const misdeal_plugin *plugin, const char *names,
                           misdeal_seating *seating, misdeal_wishes *wishes, misdeal_text *error) {
    const char *rest = names;
    const bool lone_bot = strpbrk(names, ",;") == NULL && !misdeal_take_word(&rest, "human");
    /* In the line-up, `random` holds the place of each human. */
    char *bots = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&bots, &length);
    fputs(lone_bot ? "random," : "", stream);
    misdeal_seat_set humans = lone_bot ? misdeal_only(1) : 0;
    rest = names;
    for (misdeal_seat seat = 1; seat <= MISDEAL_SEAT_MAX && *rest != '\0'; seat++) {
        if (misdeal_take_word(&rest, "human")) {
            humans |= misdeal_only(seat);
            fputs("random", stream);
        }
        for (bool separated = false; !separated && *rest != '\0'; rest++) {
            separated = *rest == ',' || *rest == ';';
            fputc(*rest, stream);
        }
    }
    fputs(rest, stream);
    fclose(stream);
    const bool parsed = misdeal_lineup_parse(plugin, bots, &seating->lineup, wishes, error);
    seating->humans = humans;
    free(bots);
    return parsed;
}

bool misdeal_seating_is_human(const misdeal_seating *seating, misdeal_seat seat) {
    const uint32_t count = seating->lineup.count;
    return count == 0 ||
           (seating->humans & misdeal_only(seat < count ? seat : (misdeal_seat)count)) != 0;
}

static misdeal_seat_set human_seats(const misdeal_seating *seating) {
    misdeal_seat_set humans = 0;
    for (misdeal_seat seat = 1; seat <= (misdeal_seat)MISDEAL_SEAT_MAX; seat++) {
        if (misdeal_seating_is_human(seating, seat)) {
            humans |= misdeal_only(seat);
        }
    }
    return humans;
}

bool misdeal_seating_keeps_secrets(const misdeal_seating *seating) {
    const misdeal_seat_set humans = human_seats(seating);
    return humans != 0 && humans != misdeal_all_but(0);
}

void misdeal_seating_hide(const misdeal_seating *seating, misdeal_verdict *verdict) {
    if (misdeal_seating_keeps_secrets(seating)) {
        misdeal_verdict_hide(verdict, human_seats(seating));
    }
}
