#include "fixture.h"
#include "run/bots.h"

const char *const fixed_deck = "AS, TS, KS, QS, 7S, AH, 8D, JS, KH, QH, 7H, AD, 8S, JH, 9H, 8H, "
                               "TD, 9S, TH, 7C, 8C, KD, 9D, 7D, AC, JC, 9C, QD, JD, TC, KC, QC";

misdeal_plugin *mariash;
misdeal_runner *runner;
misdeal_referee *referee;
static misdeal_opening opening;

int set_table(void **unused) {
    (void)unused;
    line error;
    misdeal_text text = MISDEAL_TEXT(error.text);
    mariash = misdeal_plugin_open(MARIASH_PLUGIN, &text);
    if (mariash == NULL || mariash->game.state_size > sizeof(snapshot)) {
        print_error("the plugin is unusable, or its state has outgrown a snapshot: %s\n",
                    error.text);
        return -1;
    }
    runner = misdeal_runner_new(mariash, NULL);
    referee =
        misdeal_referee_new(runner, &(misdeal_referee_settings){.sampling = true, .steered = true});
    return 0;
}

int clear_table(void **unused) {
    (void)unused;
    misdeal_referee_free(referee);
    misdeal_runner_free(runner);
    misdeal_opening_clear(&opening);
    misdeal_plugin_close(mariash);
    return 0;
}

void assert_lawful(bool held, const misdeal_fault *fault) {
    if (!held) {
        fail_msg("%s %s: %s", misdeal_law_name(fault->law), fault->check, fault->message);
    }
}

void start_match(uint64_t seed, const char *deck) {
    misdeal_opening_clear(&opening);
    opening.seed = seed;
    misdeal_assignments_add(&opening.options, "deals", "2", 0);
    if (deck != NULL) {
        misdeal_assignments_add(&opening.options, "deck", deck, 0);
    }
    misdeal_input_error error;
    assert_true(misdeal_runner_open(runner, &opening, &error));
    misdeal_fault fault;
    assert_lawful(misdeal_referee_begin(referee, false, &fault), &fault);
}

snapshot take_snapshot(void) {
    snapshot copy;
    memcpy(copy.bytes, runner->state, mariash->game.state_size);
    return copy;
}

misdeal_move parsed(const char *text) {
    misdeal_move move;
    assert_true(misdeal_call_parse(runner->plugin, text, &move, NULL));
    return move;
}

line spelt(const misdeal_move *move) {
    line result;
    misdeal_text text = MISDEAL_TEXT(result.text);
    mariash->game.format(move->bytes, &text);
    return result;
}

line value_of(const char *path) {
    misdeal_path found;
    assert_true(misdeal_path_parse(mariash, path, &found, NULL));
    misdeal_value value;
    misdeal_value_read(mariash, runner->state, &found, MISDEAL_JUDGE, &value);
    line result;
    misdeal_text text = MISDEAL_TEXT(result.text);
    misdeal_value_format(mariash, &found, &value, &text);
    return result;
}

uint32_t list_choices(misdeal_move choices[CHOICES_MAX]) {
    const uint64_t count = misdeal_call_list(mariash, runner->state, 0, NULL, 0);
    assert_true(count <= CHOICES_MAX);
    for (uint64_t index = 0; index < count; index++) {
        misdeal_call_list(mariash, runner->state, index, choices[index].bytes, 1);
    }
    return (uint32_t)count;
}

misdeal_move some_move(misdeal_stream *random, uint64_t whim_in) {
    const misdeal_bot *bot = NULL;
    if (whim_in == 0 || misdeal_random_below(random, whim_in) != 0) {
        assert_true(misdeal_bot_find(mariash, "steady", &bot, NULL));
    }
    misdeal_move move;
    misdeal_fault fault;
    assert_lawful(misdeal_bot_choose(runner, bot, random, &move, &fault), &fault);
    return move;
}

void play_lawfully(const misdeal_move *move) {
    misdeal_fault fault;
    const misdeal_seat seat = misdeal_to_move(mariash, runner->state);
    assert_lawful(misdeal_runner_play(runner, seat, move->bytes, &fault), &fault);
}

bool keeps_promises(const snapshot *before, const misdeal_move *move, const void *after) {
    const misdeal_step step = {before->bytes, after, move->bytes,
                               misdeal_to_move(mariash, before->bytes),
                               .events = after == runner->state ? &runner->events : NULL};
    for (const misdeal_promise *promise = mariash->game.promises; promise->name != NULL;
         promise++) {
        line reason;
        misdeal_text text = MISDEAL_TEXT(reason.text);
        if (!promise->kept(&step, &(misdeal_breach){.reason = &text})) {
            assert_true(text.length > 0);
            return false;
        }
    }
    return true;
}
