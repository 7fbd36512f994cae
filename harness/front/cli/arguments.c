/* The flags that commands share, and what they mean. */
#include "front/cli/arguments.h"
#include "base/files.h"
#include "front/cli/flags.h"
#include "front/cli/help.h"
#include "front/common/output.h"
#include "replay/transcript.h"

#include <inttypes.h>
#include <stdlib.h>

/* The most that `--option NAME=@FILE` reads. */
enum { OPTION_FILE_SIZE_MAX = 1 << 20 };

/* The shared flags as they were typed. */
typedef struct shared_values {
    bool help;
    const char *plugin, *game, *seed;
    uint64_t rules;
    cli_list options, skipped;
} shared_values;

/* Appends to `flags` the shared ones that the command takes, and returns the new count. */
static size_t add_shared_flags(const cli_command *command, cli_arguments *arguments,
                               shared_values *values, cli_flag *flags, size_t count) {
    const bool deals = (command->shared_flags & CLI_DEALS) != 0;
    const struct {
        unsigned groups;
        cli_flag flag;
    } shared[] = {
        {CLI_READS,
         {"plugin", "FILE.so", "use this plugin in place of the one that a trace names",
          .text = &values->plugin}},
        {CLI_READS,
         {"game", "GAME", "the game of moves that come with no header", .text = &values->game}},
        {CLI_DEALS | CLI_READS,
         {"seed", "S",
          deals ? "a number or a word; if left out, one is drawn and printed"
                : "the seed of moves that come with no header",
          .text = &values->seed}},
        {CLI_DEALS | CLI_READS,
         {"option", "NAME=VALUE",
          "an option of the game (see `misdeal games GAME`); NAME=@FILE reads the value from a "
          "file",
          .list = &values->options}},
        {CLI_DEALS | CLI_READS,
         {"rules", "N", "deal as revision N of the plugin did", .number = &values->rules,
          .minimum = 1, .maximum = UINT32_MAX}},
        {CLI_READS,
         {"ignore-hashes", NULL, "go past hashes and `saw` lines that differ",
          .on = &arguments->ignore_hashes}},
        {CLI_SKIP,
         {"skip", "LAW", "do not check this law; may be repeated", .list = &values->skipped}},
        {CLI_TIMEOUT,
         {"timeout", "SECONDS", "CPU time after which one call of the plugin is a hang (default 5)",
          .seconds = &arguments->timeout}},
        {CLI_JSON, {"json", NULL, "print one JSON object a line", .on = &arguments->json}},
    };
    for (size_t index = 0; index < sizeof shared / sizeof *shared; index++) {
        if ((command->shared_flags & shared[index].groups) != 0) {
            flags[count++] = shared[index].flag;
        }
    }
    flags[count++] = (cli_flag){"help", NULL, "show this help", 'h', .on = &values->help};
    return count;
}

/* Returns an option's value, to free(): as typed, or from the file that `@FILE` names. */
static char *option_value(const char *typed, misdeal_text *error) {
    const bool from_file = typed[0] == '@';
    size_t length = strlen(typed);
    char *bytes = from_file ? misdeal_file_read(typed + 1, OPTION_FILE_SIZE_MAX, &length, error)
                            : misdeal_copy_string(typed);
    if (bytes == NULL) {
        return NULL;
    }
    if (from_file) {
        misdeal_protect_input(typed + 1);
    }
    misdeal_input_error problem;
    char *value = misdeal_text_normalise(bytes, length, &problem);
    free(bytes);
    if (value == NULL) {
        misdeal_refuse(error, "%s:%" PRIu64 ": %s", from_file ? typed + 1 : "--option",
                       problem.line, problem.message);
        return NULL;
    }
    for (length = strlen(value); length > 0 && strchr(" \n", value[length - 1]) != NULL; length--) {
        value[length - 1] = '\0';
    }
    return value;
}

static bool add_option(misdeal_opening *opening, const char *typed, misdeal_text *error) {
    const char *equals = strchr(typed, '=');
    typed = misdeal_skip_spaces(typed);
    if (equals == NULL || equals == typed) {
        return misdeal_refuse(error, "--option takes NAME=VALUE, not '%s'", typed);
    }
    const char *given = misdeal_skip_spaces(equals + 1);
    char *value = option_value(given, error);
    if (value == NULL) {
        return false;
    }
    int name_length = (int)(equals - typed);
    while (typed[name_length - 1] == ' ') {
        name_length--;
    }
    char *name = misdeal_format_string("%.*s", name_length, typed);
    misdeal_assignments_add(&opening->options, name, value, 0);
    opening->options.files[opening->options.count - 1] = given[0] == '@' ? given + 1 : NULL;
    free(name);
    free(value);
    return true;
}

static bool skip_laws(misdeal_law_set *laws, const char *names, misdeal_text *error) {
    do {
        names = misdeal_skip_spaces(names);
        const size_t length = strcspn(names, ", ");
        char name[MISDEAL_FAULT_NAME_MAX];
        snprintf(name, sizeof name, "%.*s", (int)length, names);
        if (!misdeal_law_set_add(laws, name, error)) {
            return false;
        }
        names += length;
    } while (misdeal_take_separator(&names));
    return misdeal_need_end(names, error);
}

static bool apply_shared_values(const shared_values *values, cli_arguments *arguments,
                                misdeal_text *error) {
    arguments->opening.rules = (uint32_t)values->rules;
    arguments->opening.lacks_seed = values->seed == NULL;
    if (values->seed != NULL &&
        !misdeal_seed_parse(values->seed, &arguments->opening.seed, error)) {
        return false;
    }
    for (size_t index = 0; index < values->options.count; index++) {
        if (!add_option(&arguments->opening, values->options.items[index], error)) {
            return false;
        }
    }
    for (size_t index = 0; index < values->skipped.count; index++) {
        if (!skip_laws(&arguments->skipped, values->skipped.items[index], error)) {
            return false;
        }
    }
    return true;
}

static bool operands_fit(const cli_command *command, const cli_arguments *arguments,
                         misdeal_text *error) {
    if (arguments->operand_count < command->operands_min) {
        return misdeal_refuse(error, "%s needs %s", command->name, command->operands);
    }
    if (arguments->operand_count > command->operands_max) {
        return misdeal_refuse(error, "unexpected '%s'", arguments->operands[command->operands_max]);
    }
    return true;
}

static misdeal_plugin *load(const char *game) {
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    misdeal_plugin *plugin = misdeal_plugin_load(game, &error);
    if (plugin == NULL) {
        cli_error("%s", buffer);
    }
    return plugin;
}

static void name_game(misdeal_opening *opening, const misdeal_plugin *plugin) {
    if (opening->game[0] == '\0') {
        snprintf(opening->game, sizeof opening->game, "%s", plugin->game.name);
    }
}

/* Loads what `--plugin` and `--game` name. Only the first overrides a trace's own `game` line,
 * unless the second is a path, which a name could not find again. */
static bool load_named_plugins(const shared_values *values, cli_arguments *arguments) {
    if (values->plugin != NULL && !cli_load_game(arguments, values->plugin)) {
        return false;
    }
    if (values->game != NULL && misdeal_is_game_name(values->game)) {
        snprintf(arguments->opening.game, sizeof arguments->opening.game, "%s", values->game);
        return true;
    }
    return values->game == NULL || cli_load_game(arguments, values->game);
}

bool cli_parse(const cli_command *command, const cli_flag *flags, cli_arguments *arguments,
               misdeal_status *status) {
    cli_flag all[CLI_FLAG_MAX];
    size_t count = 0;
    for (; flags != NULL && flags[count].name != NULL; count++) {
        all[count] = flags[count];
    }
    shared_values values = {0};
    count = add_shared_flags(command, arguments, &values, all, count);
    arguments->timeout = MISDEAL_TIMEOUT_DEFAULT;

    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    const bool read = cli_read_flags(all, count, arguments, &error);
    if (read && values.help) {
        cli_print_help(command, all, count);
        *status = MISDEAL_OK;
        return false;
    }
    if (!read || !operands_fit(command, arguments, &error)) {
        *status = cli_error("%s\nSee `misdeal %s --help`.", buffer, command->name);
        return false;
    }
    if (!apply_shared_values(&values, arguments, &error)) {
        *status = cli_error("%s", buffer);
        return false;
    }
    *status = load_named_plugins(&values, arguments) ? MISDEAL_OK : MISDEAL_ERROR;
    return *status == MISDEAL_OK;
}

bool cli_load_game(cli_arguments *arguments, const char *game) {
    if (arguments->plugin == NULL) {
        arguments->plugin = load(game);
        if (arguments->plugin == NULL) {
            return false;
        }
        const bool found_by_name = strcasecmp(game, arguments->plugin->game.name) == 0;
        arguments->plugin_argument = found_by_name ? NULL : game;
    }
    name_game(&arguments->opening, arguments->plugin);
    return true;
}

void cli_choose_seed(cli_arguments *arguments) {
    if (!arguments->opening.lacks_seed) {
        return;
    }
    arguments->opening.seed = misdeal_draw_seed();
    arguments->opening.lacks_seed = false;
    cli_note("seed %" PRIu64, arguments->opening.seed);
}

bool cli_read_viewer(const char *text, misdeal_seat *viewer, misdeal_text *error) {
    const char *rest = text;
    *viewer = text != NULL ? misdeal_take_seat(&rest) : MISDEAL_JUDGE;
    return text == NULL || (*viewer != MISDEAL_JUDGE && misdeal_at_end(rest)) ||
           misdeal_refuse(error, "--as takes a seat such as p1, not '%s'", text);
}

bool cli_read_at(const char *text, uint64_t *at, misdeal_text *error) {
    const char *rest = text;
    int64_t number = 0;
    if (strcmp(text, "end") == 0) {
        *at = MISDEAL_AT_END;
    } else if (misdeal_take_number(&rest, &number) && misdeal_at_end(rest) && number >= 0) {
        *at = (uint64_t)number;
    } else {
        return misdeal_refuse(error, "--at takes a move's number or `end`, not '%s'", text);
    }
    return true;
}

misdeal_replay_settings cli_replay_settings(const cli_arguments *arguments) {
    return (misdeal_replay_settings){.plugin = arguments->plugin,
                                     .fallback = &arguments->opening,
                                     .ignore_hashes = arguments->ignore_hashes,
                                     .skipped = arguments->skipped,
                                     .child = {.timeout = arguments->timeout}};
}
