/* `misdeal games`. A game is described once, as JSON, and the text is printed from that. */
#include "base/plugin_path.h"
#include "front/cli/commands.h"
#include "front/output/json.h"
#include "front/output/terminal.h"

#include <stdlib.h>

static json_t *entry_json(const char *name, const char *help) {
    return json_pack("{s:o, s:o}", "name", front_json_text(name), "help",
                     front_json_text(help != NULL ? help : ""));
}

static json_t *words_json(const char *const *words) {
    json_t *array = json_array();
    for (; *words != NULL; words++) {
        json_array_append_new(array, front_json_text(*words));
    }
    return array;
}

static void add_paths(json_t *paths, const char *prefix, const misdeal_field *fields) {
    for (const misdeal_field *field = fields; field != NULL && field->path != NULL; field++) {
        char *name = misdeal_format_string("%s%s%s", prefix, field->path,
                                           field->shape == MISDEAL_PER_CARD ? ".<card>" : "");
        json_t *path = entry_json(name, field->help);
        json_object_set_new(path, "settable", json_boolean((field->flags & MISDEAL_SETTABLE) != 0));
        json_array_append_new(paths, path);
        char *member_prefix = misdeal_format_string("%s.<key>.", name);
        add_paths(paths, member_prefix, field->members);
        free(member_prefix);
        free(name);
    }
}

static json_t *summary_json(const misdeal_plugin *plugin) {
    const misdeal_game *game = &plugin->game;
    return json_pack("{s:o, s:o, s:i, s:i, s:o, s:o}", "name", front_json_text(game->name), "title",
                     front_json_text(game->title != NULL ? game->title : ""), "revision",
                     (int)game->revision, "seats_max", (int)game->seats_max, "file",
                     front_json_text(plugin->file), "waived",
                     front_json_laws(misdeal_waived_laws(plugin)));
}

static json_t *new_section(json_t *description, const char *key) {
    json_t *entries = json_array();
    json_object_set_new(description, key, entries);
    return entries;
}

static json_t *description_json(const misdeal_plugin *plugin) {
    const misdeal_game *game = &plugin->game;
    json_t *description = summary_json(plugin);
    json_t *entries = new_section(description, "options");
    for (const misdeal_option *option = game->options; option->name != NULL; option++) {
        json_array_append_new(entries, entry_json(option->name, option->help));
    }
    entries = new_section(description, "bots");
    json_array_append_new(entries, entry_json("random", "picks any legal move, all equally often"));
    for (const misdeal_bot *bot = game->bots; bot->name != NULL; bot++) {
        json_array_append_new(entries, entry_json(bot->name, bot->help));
    }
    entries = new_section(description, "cards");
    for (const misdeal_card *const *card = game->cards; *card != NULL; card++) {
        json_array_append_new(entries, entry_json((*card)->name, (*card)->summary));
    }
    json_object_set_new(description, "verbs", words_json(game->verbs));
    entries = new_section(description, "shorthands");
    for (const misdeal_shorthand *entry = game->shorthands; entry->verb != NULL; entry++) {
        json_array_append_new(entries, entry_json(entry->verb, entry->help));
    }
    add_paths(new_section(description, "paths"), "", game->fields);
    return description;
}

/* An entry is an object with a name, or just a name. */
static const char *name_of(const json_t *entry) {
    return json_is_string(entry) ? json_string_value(entry) : front_text_at(entry, "name");
}

/* Prints names side by side, for a section that has nothing more to say of them. */
static void print_names(const json_t *entries) {
    enum { LINE_WIDTH = 80 };
    size_t column = 0;
    for (size_t index = 0; index < json_array_size(entries); index++) {
        const char *name = name_of(json_array_get(entries, index));
        if (column > 0 && column + strlen(name) + 3 > LINE_WIDTH) {
            cli_print(",\n");
            column = 0;
        }
        cli_print("%s%s", column == 0 ? "  " : ", ", name);
        column += strlen(name) + 2;
    }
    cli_print("\n");
}

static void print_section(const json_t *description, const char *key, const char *heading) {
    const json_t *entries = json_object_get(description, key);
    if (json_array_size(entries) == 0) {
        return;
    }
    cli_print_styled(CLI_STRONG, "\n%s\n", heading);
    size_t width = 0;
    bool annotated = false;
    for (size_t index = 0; index < json_array_size(entries); index++) {
        const json_t *entry = json_array_get(entries, index);
        width = strlen(name_of(entry)) > width ? strlen(name_of(entry)) : width;
        annotated |=
            front_text_at(entry, "help")[0] != '\0' || json_object_get(entry, "settable") != NULL;
    }
    if (!annotated) {
        print_names(entries);
        return;
    }
    for (size_t index = 0; index < json_array_size(entries); index++) {
        const json_t *entry = json_array_get(entries, index);
        const char *help = front_text_at(entry, "help");
        cli_print("%c %-*s%s%s\n", front_flag_at(entry, "settable") ? '*' : ' ',
                  help[0] != '\0' ? (int)width : 0, name_of(entry), help[0] != '\0' ? "  " : "",
                  help);
    }
}

static void print_description(const json_t *description) {
    cli_print_styled(CLI_STRONG, "%s", front_text_at(description, "name"));
    cli_print("  %s\nRevision %d, from %s\n", front_text_at(description, "title"),
              (int)json_integer_value(json_object_get(description, "revision")),
              front_text_at(description, "file"));
    print_section(description, "waived", "Waived laws");
    print_section(description, "options", "Options");
    print_section(description, "bots", "Bots");
    print_section(description, "cards", "Cards");
    print_section(description, "verbs", "Moves");
    print_section(description, "shorthands", "Shorthands");
    print_section(description, "paths", "Paths (* can be `set`; a list also has .count)");
}

typedef struct listing {
    bool json;
    size_t count;
    misdeal_status status;
} listing;

static void list_game(const char *name, const char *file, void *context) {
    listing *list = context;
    list->count++;
    misdeal_text error = MISDEAL_EMPTY_MESSAGE;
    misdeal_plugin *plugin = misdeal_plugin_load(file, &error);
    if (plugin == NULL) {
        list->status = cli_fail(&error);
    } else if (list->json) {
        front_json_print(summary_json(plugin));
    } else {
        cli_print("%-12s %s\n", name, plugin->game.title != NULL ? plugin->game.title : "");
    }
    misdeal_plugin_close(plugin);
}

static misdeal_status run_games(const cli_command *command, cli_arguments *arguments) {
    misdeal_status status = MISDEAL_OK;
    if (!cli_parse(command, NULL, arguments, &status)) {
        return status;
    }
    if (arguments->operand_count == 0) {
        misdeal_text error = MISDEAL_EMPTY_MESSAGE;
        if (!misdeal_plugin_path_is_usable(&error)) {
            return cli_fail(&error);
        }
        listing list = {.json = arguments->json};
        misdeal_plugin_each(list_game, &list);
        return list.count > 0 ? list.status
                              : cli_error("no plugin in MISDEAL_PLUGIN_PATH or beside the program");
    }
    if (!cli_load_game(arguments, arguments->operands[0])) {
        return MISDEAL_ERROR;
    }
    json_t *description = description_json(arguments->plugin);
    if (arguments->json) {
        front_json_print(description);
    } else {
        print_description(description);
        json_decref(description);
    }
    return MISDEAL_OK;
}

const cli_command cli_games_command = {
    .name = "games",
    .operands = "[GAME]",
    .summary = "List the games, or one game's options, bots, cards and paths",
    .description =
        "Lists the plugins in MISDEAL_PLUGIN_PATH and beside the program. With GAME, lists\n"
        "all that a trace or a command line can name in that game.",
    .examples = "misdeal games\n"
                "misdeal games build/my_game.so --json",
    .operands_max = 1,
    .shared_flags = CLI_JSON,
    .run = run_games,
};
