/* Reading a command line against a table of flags. */
#include "front/cli/flags.h"

#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* getopt_long reports the flag at `index` as this plus the index, above any letter. */
enum { FIRST_LONG_CODE = 256, OPERAND_CODE = 1 };

static bool store_number(const cli_flag *flag, const char *value, misdeal_text *error) {
    const uint64_t maximum = flag->maximum != 0 ? flag->maximum : INT64_MAX;
    const char *rest = value;
    int64_t number = 0;
    if (misdeal_take_number(&rest, &number) && misdeal_at_end(rest) && number >= 0 &&
        (uint64_t)number >= flag->minimum && (uint64_t)number <= maximum) {
        *flag->number = (uint64_t)number;
        return true;
    }
    misdeal_text_format(error, "--%s takes a whole number from %" PRIu64, flag->name,
                        flag->minimum);
    if (flag->maximum != 0) {
        misdeal_text_format(error, " to %" PRIu64, flag->maximum);
    }
    return misdeal_refuse(error, ", not '%s'", value);
}

static bool store_seconds(const cli_flag *flag, const char *value, misdeal_text *error) {
    char *rest = NULL;
    const double seconds = strtod(value, &rest);
    if (rest == value || *rest != '\0' || !isfinite(seconds) || seconds <= 0) {
        return misdeal_refuse(error, "--%s takes a number of seconds above 0, not '%s'", flag->name,
                              value);
    }
    *flag->seconds = seconds;
    return true;
}

static bool store(const cli_flag *flag, const char *value, misdeal_text *error) {
    if (flag->number != NULL) {
        return store_number(flag, value, error);
    }
    if (flag->seconds != NULL) {
        return store_seconds(flag, value, error);
    }
    if (flag->list != NULL) {
        if (flag->list->count == CLI_LIST_MAX) {
            return misdeal_refuse(error, "--%s may be given %d times at most", flag->name,
                                  CLI_LIST_MAX);
        }
        flag->list->items[flag->list->count++] = value;
    } else if (flag->text != NULL) {
        *flag->text = value;
    } else {
        *flag->on = true;
    }
    return true;
}

static const cli_flag *flag_of_code(const cli_flag *flags, size_t count, int code) {
    for (size_t index = 0; index < count; index++) {
        if (code == FIRST_LONG_CODE + (int)index || (code != 0 && code == flags[index].letter)) {
            return &flags[index];
        }
    }
    return NULL;
}

/* Says what getopt_long could not make of `word`. */
static bool refuse_flag(const cli_flag *flags, size_t count, const char *word,
                        misdeal_text *error) {
    const cli_flag *known = flag_of_code(flags, count, optopt);
    if (known != NULL && known->argument != NULL) {
        return misdeal_refuse(error, "--%s needs %s", known->name, known->argument);
    }
    if (known != NULL) {
        return misdeal_refuse(error, "--%s takes no value", known->name);
    }
    if (optopt != 0) {
        return misdeal_refuse(error, "unknown flag '-%c'", optopt);
    }
    misdeal_nearest nearest = misdeal_nearest_to(word, strcspn(word, "="));
    for (size_t index = 0; index < count; index++) {
        char name[MISDEAL_NEAREST_LENGTH_MAX + 1];
        snprintf(name, sizeof name, "--%s", flags[index].name);
        misdeal_nearest_offer(&nearest, name);
    }
    return misdeal_refuse_unknown(error, "flag", &nearest);
}

bool cli_read_flags(const cli_flag *flags, size_t count, cli_arguments *arguments,
                    misdeal_text *error) {
    struct option long_flags[CLI_FLAG_MAX + 1] = {{0}};
    char letter_buffer[2 * CLI_FLAG_MAX + 2];
    misdeal_text letters = MISDEAL_TEXT(letter_buffer);
    /* The dash has operands reported in their place, whatever POSIXLY_CORRECT says. */
    misdeal_text_add(&letters, "-");
    for (size_t index = 0; index < count; index++) {
        const cli_flag *flag = &flags[index];
        const bool has_value = flag->argument != NULL;
        long_flags[index] = (struct option){flag->name, has_value ? required_argument : no_argument,
                                            NULL, FIRST_LONG_CODE + (int)index};
        if (flag->letter != '\0') {
            misdeal_text_format(&letters, "%c%s", flag->letter, has_value ? ":" : "");
        }
    }

    char **words = arguments->words;
    arguments->operands = misdeal_allocate((size_t)arguments->word_count, sizeof *words);
    opterr = 0;
    optind = 0;
    int code = 0;
    while ((code = getopt_long(arguments->word_count, words, letters.bytes, long_flags, NULL)) >=
           0) {
        const cli_flag *flag = flag_of_code(flags, count, code);
        if (code == OPERAND_CODE) {
            arguments->operands[arguments->operand_count++] = optarg;
        } else if (flag == NULL) {
            return refuse_flag(flags, count, words[optind - 1], error);
        } else if (!store(flag, optarg, error)) {
            return false;
        }
    }
    for (; optind < arguments->word_count; optind++) {
        arguments->operands[arguments->operand_count++] = words[optind];
    }
    return true;
}
