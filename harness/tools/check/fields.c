/* The part of the check `promised` that is about fields: a promise or an invariant must speak for
 * each hashed one. It has the moves of the cases and of some games tampered with, and judges. */
#include "base/files.h"
#include "run/bots.h"
#include "tools/check/tampering.h"

#include <math.h>

enum { GAME_MAX = 200, GAME_MOVE_MAX = 500, MOVE_MAX = 10000, DEATH_MAX = 32, DEALT_SEEDS = 32 };

/* A promise may loop for ever on a state that no move could make. */
static const double hang_seconds = 0.5;

typedef struct field_run {
    const check_checker *checker;
    check_tampering *tampering;
    misdeal_child_settings child;
    uint64_t game_count, move_count; /* of the games played here */
    bool is_generator[];             /* by the field's place in the table */
} field_run;

/* ---- The cases, which play every card ---- */

static void before_move(misdeal_runner *runner, const misdeal_line *line, misdeal_seat seat,
                        const void *move, void *context) {
    (void)line, (void)seat, (void)move;
    check_tampering_prepare(((field_run *)context)->tampering, runner);
}

static bool after_move(misdeal_runner *runner, const misdeal_line *line, misdeal_seat seat,
                       const void *move, void *context) {
    (void)line;
    check_tampering_try(((field_run *)context)->tampering, runner, seat, move);
    return true;
}

static bool follow_case(const char *file, void *context) {
    static const misdeal_observer observer = {.moving = before_move, .moved = after_move};
    field_run *run = context;
    misdeal_replay_file(file, &(misdeal_replay_settings){.plugin = run->checker->plugin,
                                                         .ignore_hashes = true,
                                                         .no_laws = true,
                                                         .lenient = true,
                                                         .wants_events = true,
                                                         .child = run->child,
                                                         .observer = &observer,
                                                         .context = run});
    return misdeal_stop_signal() == 0;
}

/* ---- Games of every bot, with drawn options ---- */

typedef struct bot_game {
    field_run *run;
    const misdeal_bot *bot;
    misdeal_stream random;
} bot_game;

static bool choose(void *context, misdeal_runner *runner, misdeal_seated_move *next,
                   misdeal_fault *fault) {
    bot_game *game = context;
    check_tampering_prepare(game->run->tampering, runner);
    return misdeal_bot_choose(runner, game->bot, &game->random, &next->move, fault);
}

static bool tamper_after_move(void *context, misdeal_runner *runner,
                              const misdeal_seated_move *made, bool held) {
    const bot_game *game = context;
    if (held) {
        game->run->move_count++;
        check_tampering_try(game->run->tampering, runner, made->seat, made->move.bytes);
    }
    return true;
}

static void play_game(field_run *run, misdeal_runner *runner, uint64_t number) {
    const misdeal_plugin *plugin = runner->plugin;
    const uint64_t bot_index = number % (plugin->bot_count + 1);
    const misdeal_bot *bot = bot_index > 0 ? &plugin->game.bots[bot_index - 1] : NULL;
    bot_game game = {run, bot, misdeal_stream_open(number, "fields")};
    misdeal_opening opening = {.seed = number};
    misdeal_wishes_add_card(&opening.wishes, bot != NULL ? bot->wanted_card : 0);
    misdeal_draw_options(plugin, &game.random, &opening);
    misdeal_input_error error;
    misdeal_fault for_the_fuzz_run;
    if (misdeal_runner_open(runner, &opening, &error)) {
        misdeal_runner_run(runner, &(misdeal_move_source){choose, tamper_after_move, &game},
                           GAME_MOVE_MAX, &for_the_fuzz_run);
    }
    misdeal_opening_clear(&opening);
}

static void play_games(void *context) {
    field_run *run = context;
    misdeal_runner *runner = misdeal_runner_new(run->checker->plugin, NULL);
    runner->wants_events = true;
    while (run->game_count < GAME_MAX && run->move_count < MOVE_MAX) {
        play_game(run, runner, ++run->game_count);
    }
    misdeal_runner_free(runner);
}

/* ---- Generators, of which no rule says anything ---- */

/* Writes a number's first item, and the key of the misdeal_stream whose `used` it could be. */
static void read_dealt(const misdeal_runner *runner, const misdeal_field *field, uint64_t *item,
                       uint64_t *key) {
    const bool is_per_seat = strncmp(field->path, "pN.", strlen("pN.")) == 0;
    misdeal_value value;
    misdeal_value_read(runner->plugin, runner->state,
                       &(misdeal_path){.field = field, .owner = is_per_seat}, MISDEAL_JUDGE,
                       &value);
    *item = value.count > 0 ? (uint64_t)value.items[0] : 0;
    const misdeal_place *place = &field->place;
    if (place->storage == MISDEAL_STORED_SCALAR && place->width == sizeof(uint64_t) &&
        place->offset >= offsetof(misdeal_stream, used)) {
        misdeal_stream stream;
        memcpy(&stream,
               (const char *)runner->state + place->offset - offsetof(misdeal_stream, used),
               sizeof stream);
        *key = stream.key;
    }
}

/* A generator's state, or a stream's key, is another number for practically every seed; unless the
 * game ignores the seed, which is for the check `seeds` to judge. */
static bool is_generator(misdeal_runner *runner, const misdeal_field *field) {
    uint64_t items[DEALT_SEEDS] = {0};
    uint64_t keys[DEALT_SEEDS] = {0};
    uint64_t hashes[DEALT_SEEDS] = {0};
    for (size_t index = 0; index < DEALT_SEEDS; index++) {
        const misdeal_opening opening = {.seed = index + 1};
        misdeal_input_error error;
        if (misdeal_runner_open(runner, &opening, &error)) {
            read_dealt(runner, field, &items[index], &keys[index]);
            hashes[index] = misdeal_runner_hash(runner);
        }
    }
    return check_count_distinct(items, DEALT_SEEDS) >= DEALT_SEEDS - 1 ||
           check_count_distinct(keys, DEALT_SEEDS) == DEALT_SEEDS ||
           (keys[0] > UINT32_MAX && check_count_distinct(hashes, DEALT_SEEDS) == 1);
}

static void find_generators(void *context) {
    field_run *run = context;
    const misdeal_plugin *plugin = run->checker->plugin;
    misdeal_runner *runner = misdeal_runner_new(plugin, NULL);
    for (uint32_t index = 0; index < plugin->field_count; index++) {
        const misdeal_field *field = &plugin->game.fields[index];
        run->is_generator[index] = field->type == MISDEAL_NUMBER &&
                                   field->shape != MISDEAL_PER_CARD && is_generator(runner, field);
    }
    misdeal_runner_free(runner);
}

/* ---- Judging ---- */

static void name_subject(FILE *stream, const char *lead, const check_subject *subject) {
    fprintf(stream, "%s%s%s%s\n", lead, subject->field->path,
            subject->member != NULL ? ".KEY." : "",
            subject->member != NULL ? subject->member->path : "");
}

static size_t list_uncovered(const field_run *run) {
    FILE *detail = run->checker->detail;
    size_t count = 0;
    size_t uncovered_count = 0;
    const check_subject *subjects = check_tampering_subjects(run->tampering, &count);
    for (const check_subject *subject = subjects; subject < subjects + count; subject++) {
        const uint32_t flags =
            subject->field->flags | (subject->member ? subject->member->flags : 0);
        if ((flags & MISDEAL_UNPROMISED) != 0) {
            name_subject(detail, "Waived: the field ", subject);
        } else if (check_subject_is_uncovered(subject) &&
                   !run->is_generator[subject->field - run->checker->plugin->game.fields]) {
            name_subject(detail, "No promise or invariant objects to a wrong ", subject);
            uncovered_count++;
        }
    }
    return uncovered_count;
}

/* Returns false if the games could not be played. */
static bool tamper(field_run *run, misdeal_fault *fault) {
    const char *cases = run->checker->settings->cases;
    if (cases != NULL) {
        misdeal_files_each(cases, ".trace", follow_case, run, NULL);
    }
    misdeal_isolation end = MISDEAL_ISOLATION_DIED;
    for (int deaths = 0; deaths < DEATH_MAX && end == MISDEAL_ISOLATION_DIED; deaths++) {
        end = misdeal_isolate(play_games, NULL, run, &run->child, fault);
    }
    return end == MISDEAL_ISOLATION_FINISHED &&
           misdeal_isolate(find_generators, NULL, run, &run->child, fault) ==
               MISDEAL_ISOLATION_FINISHED;
}

misdeal_status check_fields(check_checker *checker) {
    const double timeout = checker->settings->search.timeout;
    const size_t size = sizeof(field_run) + checker->plugin->field_count * sizeof(bool);
    field_run *run = misdeal_share(size);
    run->checker = checker;
    run->tampering = check_tampering_new(checker);
    run->child = (misdeal_child_settings){
        .timeout = fmax(timeout, hang_seconds), .quiet = true, .hasty = true};
    const char *joint = checker->message.length > 0 ? "; " : "";
    misdeal_status status = MISDEAL_OK;
    misdeal_fault fault;
    if (tamper(run, &fault)) {
        const size_t count = list_uncovered(run);
        if (count > 0) {
            fputs(
                "Write a promise that says what each move makes of such a field. If the rules say\n"
                "nothing of it, add MISDEAL_UNPROMISED to its flags.\n",
                checker->detail);
            status = check_say(checker, MISDEAL_FAILED, "%s%zu field%s without a promise", joint,
                               count, check_plural(count));
        }
    } else {
        fprintf(checker->detail, "%s\n", fault.message);
        status = check_say(checker, MISDEAL_FAILED, "%sthe fields could not be tried", joint);
    }
    check_tampering_free(run->tampering);
    misdeal_unshare(run, size);
    return status;
}
