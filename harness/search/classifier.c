/* Without `classify` or verbs, a class comes from the move's text. That is slow, but depends on the
 * move alone, so it is remembered. That saves 5 to 10% of fuzzing such a game. */
#include "search/classifier.h"
#include "laws/referee.h"
#include "position/present.h"
#include "process/process.h"
#include "search/coverage.h"

enum { MEMO_COUNT = 4096, FIRST_WORD_MAX = 128 };

typedef struct memo {
    uint64_t move_hash;
    misdeal_move_class class;
} memo;

struct misdeal_classifier {
    const misdeal_plugin *plugin;
    misdeal_coverage *coverage; /* may be null */
    memo memos[];
};

misdeal_classifier *misdeal_classifier_new(const misdeal_plugin *plugin) {
    const size_t memo_count =
        plugin->game.classify == NULL || plugin->verb_count == 0 ? MEMO_COUNT : 0;
    misdeal_classifier *classifier =
        misdeal_allocate(1, sizeof *classifier + memo_count * sizeof(memo));
    classifier->plugin = plugin;
    return classifier;
}

void misdeal_classifier_tell_words(misdeal_classifier *classifier, misdeal_coverage *coverage) {
    classifier->coverage = coverage;
}

static uint16_t verb_of(const misdeal_classifier *classifier, const void *move) {
    const misdeal_plugin *plugin = classifier->plugin;
    char bytes[FIRST_WORD_MAX];
    misdeal_text text = MISDEAL_TEXT(bytes);
    misdeal_call_format(plugin, move, &text);
    bytes[strcspn(bytes, " ")] = '\0';
    for (uint32_t index = 0; index < plugin->verb_count; index++) {
        if (strcmp(plugin->game.verbs[index], bytes) == 0) {
            return (uint16_t)(index + 1);
        }
    }
    const uint16_t verb =
        plugin->verb_count > 0 ? 0 : (uint16_t)misdeal_hash_bytes(bytes, strlen(bytes));
    if (verb != 0 && classifier->coverage != NULL) {
        misdeal_coverage_note_word(classifier->coverage, verb, bytes);
    }
    return verb;
}

static misdeal_move_class class_by_text(misdeal_classifier *classifier, const void *state,
                                        const void *move) {
    const misdeal_plugin *plugin = classifier->plugin;
    const uint64_t move_hash = misdeal_hash_bytes(move, plugin->game.move_size);
    memo *known = &classifier->memos[move_hash % MEMO_COUNT];
    if (known->move_hash != move_hash) {
        known->move_hash = move_hash;
        known->class = misdeal_classify(plugin, state, move);
        known->class.verb = verb_of(classifier, move);
    }
    return known->class;
}

void misdeal_classifier_ask_all(misdeal_classifier *classifier, const void *state,
                                const unsigned char *moves, uint32_t count,
                                misdeal_move_class *classes) {
    const misdeal_game *game = &classifier->plugin->game;
    for (size_t index = 0; index < count; index++) {
        const void *move = moves + index * game->move_size;
        if (game->classify == NULL) {
            classes[index] = class_by_text(classifier, state, move);
        } else {
            misdeal_call_classify(classifier->plugin, state, move, &classes[index]);
        }
    }
    for (size_t index = 0; classifier->plugin->verb_count == 0 && index < count; index++) {
        classes[index].verb =
            class_by_text(classifier, state, moves + index * game->move_size).verb;
    }
}

misdeal_move_class misdeal_classifier_ask(misdeal_classifier *classifier, const void *state,
                                          const void *move) {
    misdeal_move_class class;
    misdeal_classifier_ask_all(classifier, state, move, 1, &class);
    return class;
}
