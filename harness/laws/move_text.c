/* The law `move-text`: a trace can name each legal move, and names just that one. Moves that
 * differ and are each read back from their text cannot share a text, so no texts are compared. */
#include "laws/checks.h"

enum { BRIEF_MOVES = 6, SEEN_MAX = 2 * LISTING_MAX };

static bool report(misdeal_referee *referee, const char *check, const void *move,
                   const char *complaint, const char *detail) {
    return laws_report(referee, MISDEAL_LAW_MOVE_TEXT, check,
                       laws_asker_or_verb(referee->plugin, referee->runner->state, move).text,
                       "the listed move '%s' %s%s", laws_quote(referee->plugin, move).text,
                       complaint, detail);
}

static bool check_no_repeats(misdeal_referee *referee) {
    const laws_listing *listing = &referee->listing;
    const size_t move_size = referee->plugin->game.move_size;
    const void *seen[SEEN_MAX];
    const size_t size = 2 * (size_t)listing->count;
    memset((void *)seen, 0, size * sizeof seen[0]);
    for (uint32_t slot = 0; slot < listing->count; slot++) {
        const void *move = laws_listing_move(listing, slot);
        size_t place = (size_t)(misdeal_hash_bytes(move, move_size) % size);
        while (seen[place] != NULL && memcmp(seen[place], move, move_size) != 0) {
            place = (place + 1) % size;
        }
        if (seen[place] != NULL && !report(referee, "repeated", move, "is listed twice", "")) {
            return false;
        }
        seen[place] = move;
    }
    return true;
}

/* Returns why a trace's line cannot hold `text`, or null if it can. */
static const char *flaw_of(const misdeal_text *text) {
    if (text->truncated) {
        return "it is too long";
    }
    if (misdeal_at_end(text->bytes)) {
        return "it is empty";
    }
    for (const char *at = text->bytes; *at != '\0'; at++) {
        if ((unsigned char)*at < ' ') {
            return "it has a control code";
        }
        if ((*at == '#' || *at == '@') && (at == text->bytes || at[-1] == ' ')) {
            return "a word that starts with # or @ would be read as a comment or a hash";
        }
    }
    return NULL;
}

static bool check_text(misdeal_referee *referee, const void *move) {
    const misdeal_game *game = &referee->plugin->game;
    misdeal_text text = MISDEAL_TEXT(referee->texts[0]);
    misdeal_call_format(referee->plugin, move, &text);
    const char *flaw = flaw_of(&text);
    if (flaw != NULL) {
        return report(referee, "unwritable", move, "cannot stand in a trace: ", flaw);
    }
    misdeal_move parsed;
    misdeal_text reason = MISDEAL_TEXT(referee->reason);
    if (!misdeal_call_parse(referee->plugin, text.bytes, parsed.bytes, &reason)) {
        return report(referee, "unreadable", move, "does not parse: ", reason.bytes);
    }
    if (memcmp(parsed.bytes, move, game->move_size) == 0) {
        return true;
    }
    const laws_phrase other = laws_quote(referee->plugin, parsed.bytes);
    if (strncmp(other.text, text.bytes, sizeof other.text - 1) != 0) {
        return report(referee, "misread", move, "is read back as ", other.text);
    }
    return report(referee, "same-text", move,
                  laws_listing_has(&referee->listing, parsed.bytes)
                      ? "has the same text as another listed move"
                      : "is read back with the same text but other bytes",
                  "");
}

bool laws_check_texts(misdeal_referee *referee) {
    if (!check_no_repeats(referee)) {
        return false;
    }
    const laws_slots slots = laws_slots_to_check(referee, BRIEF_MOVES);
    for (uint32_t slot = slots.first; slot < slots.end; slot++) {
        if (!check_text(referee, laws_listing_move(&referee->listing, slot))) {
            return false;
        }
    }
    return laws_check_unchanged(referee, "parse");
}
