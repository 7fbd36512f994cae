/* Reading the names that `--skip` is given, and matching signatures against them. */
#include "base/skips.h"

misdeal_skips misdeal_skipped;

/* The checks of the laws whose checks do not depend on the game. */
static const char *const *fixed_checks(misdeal_law law) {
    static const char *const checks[MISDEAL_LAW_COUNT][10] = {
        [MISDEAL_LAW_LISTED_IS_VALID] = {"refused", "page-count", "page-moves"},
        [MISDEAL_LAW_VALID_IS_LISTED] = {"unlisted", "other-seat", "no-reason"},
        [MISDEAL_LAW_MOVE_TEXT] = {"repeated", "unwritable", "unreadable", "misread", "same-text"},
        [MISDEAL_LAW_NO_DEADLOCK] = {"no-move", "nobody-to-move", "no-such-seat",
                                     "listed-after-end", "valid-after-end"},
        [MISDEAL_LAW_IN_RANGE] = {"length", "card", "seat", "word", "number"},
        [MISDEAL_LAW_ENDS] = {"move-bound"},
        [MISDEAL_LAW_SNAPSHOT] = {"refused", "invariant", "fields", "moves", "plays-on"},
    };
    return checks[law];
}

/* Returns the name of a check of `law`, or null past the last. Without a plugin, its own have none.
 */
static const char *check_at(const misdeal_plugin *plugin, misdeal_law law, uint32_t index) {
    const bool declares = plugin != NULL;
    if (declares && law == MISDEAL_LAW_INVARIANT && index < plugin->invariant_count) {
        return plugin->game.invariants[index].name;
    }
    if (declares && law == MISDEAL_LAW_PROMISE && index < plugin->promise_count) {
        return plugin->game.promises[index].name;
    }
    return law != MISDEAL_LAW_INVARIANT && law != MISDEAL_LAW_PROMISE ? fixed_checks(law)[index]
                                                                      : NULL;
}

static bool names_check(const misdeal_plugin *plugin, const char *name, misdeal_text *error) {
    const misdeal_law law = misdeal_law_of(name);
    const char *check = strchr(name, '/') + 1;
    const size_t length = strcspn(check, "/");
    misdeal_nearest nearest = misdeal_nearest_to(check, length);
    uint32_t index = 0;
    for (const char *known; (known = check_at(plugin, law, index)) != NULL; index++) {
        if (strlen(known) == length && strncasecmp(known, check, length) == 0) {
            return true;
        }
        misdeal_nearest_offer(&nearest, known);
    }
    return index == 0 || misdeal_refuse_unknown(error, "check", &nearest);
}

bool misdeal_skip(const char *name, misdeal_text *error) {
    misdeal_signature skip;
    snprintf(skip.text, sizeof skip.text, "%.*s", (int)misdeal_signature_length(name), name);
    const misdeal_law law = misdeal_law_of(skip.text);
    const char *slash = strchr(skip.text, '/');
    if (law == MISDEAL_NO_LAW || law > MISDEAL_LAW_HANG) {
        skip.text[strcspn(skip.text, "/")] = '\0';
        return misdeal_law_set_add(&(misdeal_law_set){0}, skip.text, error);
    }
    if (slash == NULL || skip.text[strlen(skip.text) - 1] == '/') {
        return misdeal_refuse(error, "'%s' lacks a name after a '/'", name);
    }
    if (misdeal_skipped.count == sizeof misdeal_skipped.items / sizeof skip) {
        return misdeal_refuse(error, "at most %u checks and signatures can be skipped",
                              (unsigned)misdeal_skipped.count);
    }
    misdeal_skipped.items[misdeal_skipped.count++] = skip;
    return names_check(NULL, skip.text, error);
}

bool misdeal_skips_fit(const misdeal_plugin *plugin, misdeal_text *error) {
    for (uint32_t index = 0; index < misdeal_skipped.count; index++) {
        if (!names_check(plugin, misdeal_skipped.items[index].text, error)) {
            return false;
        }
    }
    return true;
}

bool misdeal_is_skipped(const char *signature) {
    for (uint32_t index = 0; index < misdeal_skipped.count; index++) {
        const char *skip = misdeal_skipped.items[index].text;
        const size_t length = strlen(skip);
        if (strncasecmp(signature, skip, length) == 0 && strchr("/#", signature[length]) != NULL) {
            return true;
        }
    }
    return false;
}

bool misdeal_fault_is_skipped(const misdeal_fault *fault) {
    return misdeal_skipped.count > 0 && misdeal_is_skipped(MISDEAL_SIGNATURE_OF(fault).text);
}
