/* The plugin's invariants and promises: they object to every wrong outcome of a move, and to no
 * right one, also in positions that no game has reached. */
#include "fixture.h"

enum { GAMES = 150, WHIM_IN = 6, TAMPERINGS_PER_MOVE = 24 };

static bool is_sound(const void *state) {
    return misdeal_broken_invariant(mariash, state, NULL) == NULL;
}

/* Changes one byte of a stored field a little: by a flipped bit, or by one up or down. */
static void tamper(snapshot *position, misdeal_stream *random) {
    const misdeal_field *field = NULL;
    do {
        field = &mariash->game.fields[misdeal_random_below(random, mariash->field_count)];
    } while (field->place.storage == MISDEAL_DERIVED);
    const misdeal_place *place = &field->place;
    const uint32_t size =
        place->storage == MISDEAL_STORED_ARRAY ? place->capacity * place->stride : place->width;
    unsigned char *byte = position->bytes + place->offset +
                          misdeal_random_below(random, SEATS) * field->seat_stride +
                          misdeal_random_below(random, size);
    const uint64_t lot = misdeal_random_below(random, 16);
    *byte = (unsigned char)(lot < 8 ? *byte ^ 1U << lot : lot < 12 ? *byte + 1U : *byte - 1U);
}

/* Calls `check` after each move of many varied matches, with the new position on the table. */
static void for_each_move(void (*check)(const snapshot *before, const misdeal_move *move,
                                        misdeal_stream *random)) {
    for (uint64_t seed = 0; seed < GAMES; seed++) {
        misdeal_stream random = misdeal_stream_open(seed, "test");
        start_match(seed, NULL);
        while (!misdeal_is_over(mariash, runner->state)) {
            const snapshot before = take_snapshot();
            const misdeal_move move = some_move(&random, 1 + seed % WHIM_IN);
            play_lawfully(&move);
            check(&before, &move, &random);
        }
    }
}

static void check_other_move(const snapshot *before, const misdeal_move *move,
                             misdeal_stream *random) {
    misdeal_move other;
    const uint64_t count = misdeal_call_list(mariash, before->bytes, 0, NULL, 0);
    misdeal_call_list(mariash, before->bytes, misdeal_random_below(random, count), other.bytes, 1);
    const bool is_same = memcmp(other.bytes, move->bytes, mariash->game.move_size) == 0;
    if (keeps_promises(before, &other, runner->state) != is_same) {
        fail_msg("'%s' passes for '%s'", spelt(move).text, spelt(&other).text);
    }
}

static void no_move_passes_for_another(void **unused) {
    (void)unused;
    for_each_move(check_other_move);
}

static void assert_is_caught(const snapshot *before, const misdeal_move *move,
                             const snapshot *wrong) {
    misdeal_path path;
    if (is_sound(wrong->bytes) && keeps_promises(before, move, wrong->bytes) &&
        misdeal_first_difference(mariash, runner->state, wrong->bytes, MISDEAL_JUDGE, &path)) {
        fail_msg("a wrong %s after '%s' goes unnoticed", path.field->path, spelt(move).text);
    }
}

static void check_tampering(const snapshot *before, const misdeal_move *move,
                            misdeal_stream *random) {
    /* Any sound deal may follow a shuffle. */
    if (strcmp(spelt(move).text, "next_deal") == 0) {
        return;
    }
    for (int round = 0; round < TAMPERINGS_PER_MOVE; round++) {
        snapshot wrong = take_snapshot();
        tamper(&wrong, random);
        assert_is_caught(before, move, &wrong);
    }
    snapshot exchanged = take_snapshot();
    mariash->game.redeal(exchanged.bytes, 1, random);
    assert_is_caught(before, move, &exchanged);
}

static void every_stored_path_is_accounted_for(void **unused) {
    (void)unused;
    for_each_move(check_tampering);
}

static void check_audiences(const snapshot *before, const misdeal_move *move,
                            misdeal_stream *random) {
    for (uint32_t index = 0; index < runner->events.count; index++) {
        misdeal_event *event = &runner->events.items[index];
        const misdeal_seat_set seat =
            misdeal_only((misdeal_seat)(1 + misdeal_random_below(random, SEATS)));
        event->hidden_from ^= seat;
        assert_int_equal(keeps_promises(before, move, runner->state), event->card == 0);
        event->hidden_from ^= seat;
    }
}

static void no_card_is_told_to_other_seats(void **unused) {
    (void)unused;
    for_each_move(check_audiences);
}

/* The shrinker relies on this: it takes the invariants' word for a position. */
static void play_goes_on_from_any_sound_position(void **unused) {
    (void)unused;
    enum { STARTS = 1500, ATTEMPTS = 400 };
    uint32_t changed_count = 0;
    for (uint64_t seed = 0; seed < STARTS; seed++) {
        misdeal_stream random = misdeal_stream_open(seed, "test");
        start_match(seed, NULL);
        for (uint64_t moves = seed % 40; moves > 0 && !misdeal_is_over(mariash, runner->state);
             moves--) {
            const misdeal_move move = some_move(&random, WHIM_IN);
            play_lawfully(&move);
        }
        snapshot odd = take_snapshot();
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            snapshot odder = odd;
            for (int count = attempt % 3; count >= 0; count--) {
                tamper(&odder, &random);
            }
            odd = is_sound(odder.bytes) ? odder : odd;
        }
        misdeal_path path;
        changed_count +=
            misdeal_first_difference(mariash, runner->state, odd.bytes, MISDEAL_JUDGE, &path);
        misdeal_runner_restore(runner, odd.bytes, 1);
        misdeal_fault fault;
        assert_lawful(misdeal_referee_begin(referee, false, &fault), &fault);
        assert_lawful(misdeal_referee_check_all(referee, &fault), &fault);
        while (!misdeal_is_over(mariash, runner->state)) {
            const misdeal_move move = some_move(&random, 2);
            play_lawfully(&move);
        }
    }
    assert_true(changed_count > STARTS / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_move_passes_for_another),
        cmocka_unit_test(every_stored_path_is_accounted_for),
        cmocka_unit_test(no_card_is_told_to_other_seats),
        cmocka_unit_test(play_goes_on_from_any_sound_position),
    };
    return cmocka_run_group_tests(tests, set_table, clear_table);
}
