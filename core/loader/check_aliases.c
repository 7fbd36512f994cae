/* Checking a plugin's aliases, once its fields are known to be valid. */
#include "loader/loading.h"

static bool check_name(const char *name, misdeal_text *error) {
    bool part_begun = false;
    for (const char *cursor = name; *cursor != '\0'; cursor++) {
        const char lower[] = {misdeal_lower(*cursor), '\0'};
        if (*cursor == '.' ? !part_begun : !core_is_identifier(lower, "_")) {
            part_begun = false;
            break;
        }
        part_begun = *cursor != '.';
    }
    return (part_begun && strlen(name) <= MISDEAL_NAME_LENGTH_MAX) ||
           misdeal_refuse(error, "a name must be 1 to %d of A-Z a-z 0-9 _, with dots between words",
                          MISDEAL_NAME_LENGTH_MAX);
}

static bool check_argument(const misdeal_plugin *plugin, const misdeal_alias *alias,
                           misdeal_text *error) {
    if (alias->places != MISDEAL_IN_SETUP ||
        (alias->form != MISDEAL_AS_VALUE && alias->form != MISDEAL_AS_LIST)) {
        return misdeal_refuse(error, "an argument is a value or a list, and has no other place");
    }
    for (const misdeal_option *option = plugin->game.options; option->name != NULL; option++) {
        if (alias->path != NULL && strcmp(alias->path, option->name) == 0) {
            return true;
        }
    }
    return misdeal_refuse(error, "`path` must name an option");
}

static bool check_column(const misdeal_plugin *plugin, const misdeal_alias *alias,
                         misdeal_text *error) {
    if (strchr(alias->name, '.') == NULL) {
        return misdeal_refuse(error, "a column's name must be ROWS.COLUMN");
    }
    for (const misdeal_field *field = plugin->game.fields; field->path != NULL; field++) {
        if (alias->path != NULL && field->shape == MISDEAL_PER_CARD &&
            strcmp(alias->path, field->path) == 0) {
            return true;
        }
    }
    return misdeal_refuse(error, "`path` must name a MISDEAL_PER_CARD field");
}

static bool check_alias(const misdeal_plugin *plugin, const misdeal_alias *alias,
                        misdeal_text *error) {
    if (!check_name(alias->name, error)) {
        return false;
    }
    if (alias->places == 0 || alias->places >= 2U * MISDEAL_IN_SETUP) {
        return misdeal_refuse(error, "`places` must be one or more of MISDEAL_IN_...");
    }
    if ((alias->places & MISDEAL_IN_SETUP) != 0) {
        return check_argument(plugin, alias, error);
    }
    if (alias->form == MISDEAL_AS_COLUMN) {
        return check_column(plugin, alias, error);
    }
    if (alias->get != NULL) {
        return alias->form == MISDEAL_AS_VALUE || alias->form == MISDEAL_AS_FLAG ||
               misdeal_refuse(error, "`get` gives a value, a flag or a column");
    }
    if (alias->path == NULL ||
        (alias->form != MISDEAL_AS_VALUE && alias->form != MISDEAL_AS_COUNTS)) {
        return misdeal_refuse(error, "without `get`, it must be the value or the counts of `path`");
    }
    misdeal_path path;
    if (!misdeal_path_parse_as(plugin, alias->path, 1, &path, error)) {
        return false;
    }
    if (alias->form == MISDEAL_AS_COUNTS && !misdeal_path_is_list(&path)) {
        return misdeal_refuse(error, "only a list has counts");
    }
    return path.kind != MISDEAL_PATH_MOVE || misdeal_refuse(error, "a move has no alias");
}

bool core_check_aliases(const misdeal_plugin *plugin, misdeal_text *error) {
    for (const misdeal_alias *alias = plugin->game.aliases; alias->name != NULL; alias++) {
        char cause_bytes[CORE_ITEM_TEXT_MAX];
        misdeal_text cause = MISDEAL_TEXT(cause_bytes);
        if (!check_alias(plugin, alias, &cause)) {
            return misdeal_refuse(error, "alias '%.80s': %s", alias->name, cause.bytes);
        }
    }
    return true;
}
