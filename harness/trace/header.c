/* Gathers a trace's header, `exact` and `set` lines into its opening. */
#include "trace/header.h"

#include <inttypes.h>
#include <misdeal/plugin/scan.h>
#include <strings.h>

static bool refuse_twice(misdeal_text *error, const char *name, uint64_t first_line) {
    if (first_line == 0) {
        return misdeal_refuse(error, "'%.80s' is given twice: here and on the command line", name);
    }
    return misdeal_refuse(error, "'%.80s' is given twice: here and on line %" PRIu64, name,
                          first_line);
}

static bool add_assignment(misdeal_header *header, const misdeal_statement *statement,
                           misdeal_text *error) {
    misdeal_opening *opening = header->opening;
    header->assignment_bytes += statement->rest_length;
    if (opening->options.count + opening->sets.count >= MISDEAL_ASSIGNMENT_MAX ||
        header->assignment_bytes > MISDEAL_ASSIGNMENT_BYTES_MAX) {
        header->is_past_limit = true;
        return misdeal_refuse(error,
                              "too many 'option' and 'set' lines: the limit is %d lines and %d KiB",
                              MISDEAL_ASSIGNMENT_MAX, MISDEAL_ASSIGNMENT_BYTES_MAX / 1024);
    }
    char *name = statement->rest;
    const char *value = misdeal_assignment_split(name, error);
    if (value == NULL) {
        return false;
    }
    const bool is_option = statement->keyword == MISDEAL_KEYWORD_OPTION;
    for (char *letter = name; is_option && *letter != '\0'; letter++) {
        *letter = misdeal_lower(*letter);
    }
    misdeal_assignments *list = is_option ? &opening->options : &opening->sets;
    for (size_t index = 0; index < list->count; index++) {
        if (strcasecmp(list->items[index].name, name) == 0) {
            return refuse_twice(error, name, list->lines[index]);
        }
    }
    misdeal_assignments_add(list, name, value, statement->number);
    return true;
}

/* The lines of the header come in any order, then `exact`, then the `set` lines. */
static bool check_order(const misdeal_header *header, misdeal_keyword keyword,
                        misdeal_text *error) {
    for (misdeal_keyword later = MISDEAL_KEYWORD_EXACT; later <= MISDEAL_KEYWORD_SET; later++) {
        if (keyword < later && header->lines[later] != 0) {
            return misdeal_refuse(error, "'%s' must come before the '%s' on line %" PRIu64,
                                  misdeal_keyword_name(keyword), misdeal_keyword_name(later),
                                  header->lines[later]);
        }
    }
    return true;
}

bool misdeal_header_add(misdeal_header *header, const misdeal_statement *statement,
                        misdeal_text *error) {
    const misdeal_keyword keyword = statement->keyword;
    const uint64_t earlier = header->lines[keyword];
    if (!check_order(header, keyword, error)) {
        return false;
    }
    header->lines[keyword] = earlier != 0 ? earlier : statement->number;
    if (keyword == MISDEAL_KEYWORD_OPTION || keyword == MISDEAL_KEYWORD_SET) {
        return add_assignment(header, statement, error);
    }
    if (earlier != 0) {
        return refuse_twice(error, misdeal_keyword_name(keyword), earlier);
    }
    if (keyword == MISDEAL_KEYWORD_EXACT) {
        header->opening->exact = true;
        return misdeal_need_end(statement->rest, error);
    }
    header->opening->game_line = header->lines[MISDEAL_KEYWORD_GAME];
    header->opening->rules_line = header->lines[MISDEAL_KEYWORD_RULES];
    return misdeal_header_parse(keyword, statement->rest, header->opening, error);
}
