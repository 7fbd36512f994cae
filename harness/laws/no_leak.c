/* The law `no-leak`: the cards that a seat cannot see are dealt again, and the seat must not be
 * able to tell. The streams are fixed, so the result depends on the position alone. */
#include "laws/checks.h"

#include <inttypes.h>

enum {
    BRIEF_LABELS = 6,
    MOVER_REDEALS = 2 /* one alone may happen to leave a short pile as it was */
};

static bool report_text(misdeal_referee *referee, const char *check, const char *subject,
                        const char *what) {
    return laws_report(referee, MISDEAL_LAW_NO_LEAK, check, subject,
                       "%s is '%.500s', but '%.500s' once the cards that p%d cannot see are "
                       "dealt again",
                       what, referee->texts[0], referee->texts[1], referee->to_move);
}

/* The position's own texts are asked for once, for `pure` and all redeals, and kept as hashes.
 * That saves 2 to 6% of a replay under all laws. */
static uint64_t hash_text(const char *text) {
    return misdeal_hash_bytes(text, strlen(text));
}

/* Writes into the referee's first text for the position, and into its second for a redeal. */
static misdeal_text text_for(misdeal_referee *referee, const void *state) {
    return MISDEAL_TEXT(referee->texts[state != referee->runner->state]);
}

static const char *prompt_of(misdeal_referee *referee, const void *state) {
    misdeal_text text = text_for(referee, state);
    misdeal_call_prompt(referee->plugin, state, &text);
    return text.bytes;
}

static const char *label_of(misdeal_referee *referee, const void *state, uint32_t slot) {
    misdeal_text text = text_for(referee, state);
    misdeal_call_label(referee->plugin, state, laws_listing_move(&referee->listing, slot), &text);
    return text.bytes;
}

void laws_note_prompt(misdeal_referee *referee) {
    referee->prompt_hash = hash_text(prompt_of(referee, referee->runner->state));
}

void laws_note_label(misdeal_referee *referee, uint32_t slot) {
    referee->label_hashes[slot] = hash_text(label_of(referee, referee->runner->state, slot));
}

void laws_forget_shown(misdeal_referee *referee) {
    referee->prompt_hash = 0;
    memset(referee->label_hashes, 0, referee->listing.count * sizeof *referee->label_hashes);
}

static bool check_prompt(misdeal_referee *referee) {
    const misdeal_plugin *plugin = referee->plugin;
    if (plugin->game.prompt == NULL) {
        return true;
    }
    if (referee->prompt_hash == 0) {
        laws_note_prompt(referee);
    }
    const char *redealt = prompt_of(referee, referee->scratch);
    return hash_text(redealt) == referee->prompt_hash ||
           strcmp(prompt_of(referee, referee->runner->state), redealt) == 0 ||
           report_text(referee, "prompt",
                       laws_asker_or_verb(plugin, referee->runner->state, NULL).text, "the prompt");
}

static bool check_label(misdeal_referee *referee, uint32_t slot) {
    const misdeal_plugin *plugin = referee->plugin;
    if (referee->label_hashes[slot] == 0) {
        laws_note_label(referee, slot);
    }
    const char *redealt = label_of(referee, referee->scratch, slot);
    if (hash_text(redealt) == referee->label_hashes[slot] ||
        strcmp(label_of(referee, referee->runner->state, slot), redealt) == 0) {
        return true;
    }
    const void *move = laws_listing_move(&referee->listing, slot);
    const misdeal_move_class class = misdeal_classify(plugin, referee->runner->state, move);
    laws_phrase what;
    misdeal_text text = MISDEAL_TEXT(what.text);
    misdeal_text_format(&text, "the label of '%s'", laws_quote(plugin, move).text);
    return report_text(
        referee, "label",
        laws_card_or_verb(plugin, class.source != 0 ? class.source : class.card, move).text,
        what.text);
}

/* An alias's `get` reads the state itself, not the seat's view of it. */
static bool check_alias(misdeal_referee *referee, const misdeal_alias *alias) {
    const int64_t real = misdeal_call_get_alias(alias, referee->runner->state, referee->to_move, 0);
    const int64_t redealt = misdeal_call_get_alias(alias, referee->scratch, referee->to_move, 0);
    return real == redealt || (alias->form == MISDEAL_AS_FLAG && real != 0 && redealt != 0) ||
           laws_report(referee, MISDEAL_LAW_NO_LEAK, "alias", alias->name,
                       "the alias %s is %" PRId64 ", but %" PRId64 " once the cards that p%d "
                       "cannot see are dealt again",
                       alias->name, real, redealt, referee->to_move);
}

static bool check_aliases(misdeal_referee *referee) {
    const misdeal_alias *alias = referee->plugin->game.aliases;
    for (; alias->name != NULL; alias++) {
        if (alias->get != NULL && alias->form != MISDEAL_AS_COLUMN &&
            !check_alias(referee, alias)) {
            return false;
        }
    }
    return true;
}

/* Checks what only the seat to move is shown. */
static bool check_decision(misdeal_referee *referee) {
    const misdeal_plugin *plugin = referee->plugin;
    laws_phrase difference;
    if (!laws_lists_alike(referee, referee->scratch, &difference)) {
        return laws_report(referee, MISDEAL_LAW_NO_LEAK, "moves",
                           laws_asker_or_verb(plugin, referee->runner->state, NULL).text,
                           "p%d has %s once the cards that it cannot see are dealt again",
                           referee->to_move, difference.text);
    }
    if (!check_prompt(referee) || !check_aliases(referee)) {
        return false;
    }
    const laws_slots slots = laws_slots_to_check(referee, BRIEF_LABELS);
    for (uint32_t slot = slots.first; slot < slots.end && plugin->game.label != NULL; slot++) {
        if (!check_label(referee, slot)) {
            return false;
        }
    }
    return true;
}

/* Returns whether a value is one that a view might put in place of any other, or is just the
 * numbers by which the elements of a list of lists go. */
static bool may_be_mask(const misdeal_value *value) {
    const int64_t no = misdeal_name("no", strlen("no"));
    const int64_t null = misdeal_name("null", strlen("null"));
    bool is_blank = true;
    bool is_numbering = true;
    for (uint32_t index = 0; index < value->count; index++) {
        const int64_t item = value->items[index];
        is_blank &= item == 0 || item == -1 || item == no || item == null;
        is_numbering &= item == index + 1;
    }
    return is_blank || is_numbering;
}

/* An engine cannot deal again. Its own view for a seat is held against what it declares secret. */
static bool check_engine_view(misdeal_referee *referee, misdeal_seat viewer) {
    const misdeal_plugin *plugin = referee->plugin;
    const void *state = referee->runner->state;
    plugin->engine->view(state, viewer, referee->scratch);
    const misdeal_document_parts document = misdeal_document_of(state);
    for (uint32_t index = 0; index < document.counts.entry_count; index++) {
        const misdeal_entry *entry = &document.entries[index];
        if ((entry->seen_by & misdeal_only(viewer)) != 0 || entry->count == 0) {
            continue;
        }
        const misdeal_path path = misdeal_entry_path(&document, entry);
        misdeal_value real;
        misdeal_value shown;
        misdeal_value_read(plugin, state, &path, MISDEAL_JUDGE, &real);
        misdeal_value_read(plugin, referee->scratch, &path, MISDEAL_JUDGE, &shown);
        if (misdeal_value_identical(&real, &shown) && !may_be_mask(&real)) {
            char bytes[2][sizeof(laws_phrase)];
            misdeal_text name = MISDEAL_TEXT(bytes[0]);
            misdeal_text value = MISDEAL_TEXT(bytes[1]);
            misdeal_path_format(plugin, &path, &name);
            misdeal_value_format(plugin, &path, &real, &value);
            return laws_report(referee, MISDEAL_LAW_NO_LEAK, "view", misdeal_path_name(&path),
                               "the engine's view for p%d shows %s, which it declares hidden from "
                               "that seat: %s",
                               viewer, name.bytes, value.bytes);
        }
    }
    return true;
}

static bool check_redeal(misdeal_referee *referee, misdeal_seat viewer, uint64_t attempt) {
    const misdeal_plugin *plugin = referee->plugin;
    const void *state = referee->runner->state;
    void *redealt = referee->scratch;
    misdeal_state_copy(plugin, redealt, state);
    misdeal_stream random = misdeal_stream_open(attempt, "redeal");
    misdeal_call_redeal(plugin, redealt, viewer, &random);
    if (!laws_check_red_zones(referee, redealt)) {
        return false;
    }
    const misdeal_invariant *broken = laws_broken_invariant(referee, redealt);
    if (broken != NULL) {
        return laws_report(referee, MISDEAL_LAW_NO_LEAK, "redeal", broken->name,
                           "the fault is in redeal itself, which for p%d breaks the invariant "
                           "%s: %s",
                           viewer, broken->name, referee->reason);
    }
    misdeal_path path;
    misdeal_beat("get");
    if (misdeal_first_difference(referee->plugin, state, redealt, viewer, &path)) {
        return laws_report(referee, MISDEAL_LAW_NO_LEAK, "view", path.field->path,
                           "as p%d sees it, %s after redeal: either the field shows too much, or "
                           "redeal itself moves what the seat is shown",
                           viewer, laws_contrast(plugin, &path, state, redealt, viewer).text);
    }
    return referee->over || viewer != referee->to_move || check_decision(referee);
}

bool laws_check_leaks(misdeal_referee *referee) {
    const uint32_t seat_count = misdeal_seat_count(referee->plugin, referee->runner->state);
    if (seat_count == 0) {
        return true;
    }
    /* A brief check is for the seat to move and at most one other. */
    const uint64_t bits = laws_stream(referee, "leaks").key;
    if (referee->plugin->engine != NULL) {
        /* At the end a game may well lay all its cards open. */
        for (uint32_t seat = 1; seat <= seat_count && !referee->over; seat++) {
            if (!check_engine_view(referee, (misdeal_seat)seat)) {
                return false;
            }
        }
        return true;
    }
    for (uint32_t seat = 1; seat <= seat_count; seat++) {
        const uint32_t attempts = seat == referee->to_move ? MOVER_REDEALS : 1;
        for (uint32_t attempt = 0; attempt < attempts; attempt++) {
            const bool chosen = seat == referee->to_move ? attempt == (bits >> 32U) % MOVER_REDEALS
                                                         : seat == 1 + bits % seat_count;
            if ((referee->thorough || chosen) &&
                !check_redeal(referee, (misdeal_seat)seat, attempt)) {
                return false;
            }
        }
    }
    return true;
}

bool laws_check_acceptance(misdeal_referee *referee) {
    const misdeal_plugin *plugin = referee->plugin;
    const laws_past *past = laws_past_at(referee, 1);
    const bool is_due = misdeal_has_candidates(plugin) && plugin->game.redeal != NULL &&
                        laws_apply(referee, MISDEAL_LAW_NO_LEAK);
    const uint32_t count = referee->thorough || referee->move_thorough ? MOVER_REDEALS : 1;
    for (uint32_t attempt = 0; is_due && attempt < count; attempt++) {
        void *redealt = misdeal_state_copy(plugin, referee->scratch, past->state);
        misdeal_stream random = misdeal_stream_open(attempt, "redeal");
        misdeal_call_redeal(plugin, redealt, past->seat, &random);
        if (!misdeal_call_validate(plugin, redealt, past->seat, past->move.bytes, NULL)) {
            return laws_report(referee, MISDEAL_LAW_NO_LEAK, "moves",
                               laws_asker_or_verb(plugin, past->state, past->move.bytes).text,
                               "'p%d %s' is accepted, but refused once the cards that p%d cannot "
                               "see are dealt again",
                               past->seat, laws_quote(plugin, past->move.bytes).text, past->seat);
        }
    }
    return true;
}
