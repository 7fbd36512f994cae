/* A command's `--help`. */
#include "front/cli/help.h"
#include "front/common/output.h"

enum { HELP_COLUMN = 26, LINE_WIDTH = 80 };

/* Prints `text` from HELP_COLUMN on, breaking it between words. */
static void print_wrapped(const char *text) {
    size_t column = HELP_COLUMN;
    while (*text != '\0') {
        const size_t length = strcspn(text, " ");
        if (column > HELP_COLUMN && column + 1 + length > LINE_WIDTH) {
            cli_print("\n%*s", HELP_COLUMN, "");
            column = HELP_COLUMN;
        }
        cli_print("%s%.*s", column > HELP_COLUMN ? " " : "", (int)length, text);
        column += length + (column > HELP_COLUMN);
        text = misdeal_skip_spaces(text + length);
    }
    cli_print("\n");
}

static void print_flag(const cli_flag *flag) {
    char buffer[LINE_WIDTH];
    misdeal_text name = MISDEAL_TEXT(buffer);
    misdeal_text_add(&name, "  ");
    if (flag->letter != '\0') {
        misdeal_text_format(&name, "-%c, ", flag->letter);
    }
    misdeal_text_format(&name, "--%s", flag->name);
    if (flag->argument != NULL) {
        misdeal_text_format(&name, " %s", flag->argument);
    }
    if (name.length + 2 > HELP_COLUMN) {
        cli_print("%s\n%*s", buffer, HELP_COLUMN, "");
    } else {
        cli_print("%-*s", HELP_COLUMN, buffer);
    }
    print_wrapped(flag->help);
}

void cli_print_help(const cli_command *command, const cli_flag *flags, size_t count) {
    const bool has_operands = command->operands != NULL && command->operands[0] != '\0';
    cli_print("Usage: misdeal %s%s%s [FLAGS]\n\n", command->name, has_operands ? " " : "",
              has_operands ? command->operands : "");
    cli_print_indented("", command->description != NULL ? command->description : command->summary);
    cli_print("\nFlags:\n");
    for (size_t index = 0; index < count; index++) {
        print_flag(&flags[index]);
    }
    if (command->examples != NULL) {
        cli_print("\nExamples:\n");
        cli_print_indented("  ", command->examples);
    }
}
