/* Reading, writing, comparing and cutting scripts. Nothing here calls the plugin. */
#include "shrink/script.h"

#include <stdlib.h>

void shrink_script_add_move(shrink_script *script, misdeal_seat seat, const char *text) {
    misdeal_assignments_add(&script->moves, (const char[]){(char)('0' + seat), '\0'}, text, 0);
}

misdeal_seat shrink_script_seat(const shrink_script *script, size_t index) {
    return (misdeal_seat)(script->moves.items[index].name[0] - '0');
}

shrink_script shrink_script_copy(const shrink_script *script) {
    shrink_script copy = {0};
    misdeal_opening_copy(&copy.opening, &script->opening);
    for (size_t index = 0; index < script->moves.count; index++) {
        shrink_script_add_move(&copy, shrink_script_seat(script, index),
                               script->moves.items[index].value);
    }
    return copy;
}

void shrink_script_clear(shrink_script *script) {
    misdeal_opening_clear(&script->opening);
    misdeal_assignments_clear(&script->moves);
}

shrink_script shrink_script_read(const char *text, size_t length) {
    shrink_script script = {0};
    FILE *stream = fmemopen((void *)text, length, "r");
    if (stream == NULL) {
        misdeal_fatal("cannot get memory");
    }
    misdeal_reader *reader = misdeal_reader_new(stream, NULL);
    misdeal_input_error error;
    if (misdeal_reader_next_trace(reader, &script.opening, &error) == MISDEAL_READ_OK) {
        misdeal_line line;
        while (misdeal_reader_next_line(reader, &line, &error) == MISDEAL_READ_OK) {
            if (line.kind == MISDEAL_LINE_MOVE || line.kind == MISDEAL_LINE_TRY) {
                shrink_script_add_move(&script, line.seat, line.text);
            }
        }
    }
    misdeal_reader_free(reader);
    fclose(stream);
    return script;
}

char *shrink_script_write(const shrink_script *script, const misdeal_line *check) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&text, &length);
    misdeal_write_opening(stream, &script->opening);
    for (size_t index = 0; index < script->moves.count; index++) {
        const bool tried = check == NULL && index + 1 == script->moves.count;
        const misdeal_line line = {.kind = tried ? MISDEAL_LINE_TRY : MISDEAL_LINE_MOVE,
                                   .seat = shrink_script_seat(script, index),
                                   .text = script->moves.items[index].value};
        misdeal_write_line(stream, &line);
    }
    if (check != NULL) {
        misdeal_write_line(stream, check);
    }
    fclose(stream);
    return text;
}

static size_t count_items(const misdeal_assignments *lines) {
    size_t count = 0;
    for (size_t index = 0; index < lines->count; index++) {
        count += shrink_list_count(lines->items[index].value);
    }
    return count;
}

enum { MEASURE_COUNT = 4 };

/* Writes what makes a script less simple, the weightiest first, and returns its text to free(). */
static char *measure(const shrink_script *script, size_t measures[MEASURE_COUNT]) {
    const misdeal_opening *opening = &script->opening;
    char *text = shrink_script_write(script, NULL);
    measures[0] = script->moves.count;
    measures[1] = opening->options.count + opening->sets.count;
    measures[2] =
        count_items(&opening->options) + count_items(&opening->sets) + count_items(&script->moves);
    measures[3] = strlen(text);
    return text;
}

bool shrink_script_is_simpler(const shrink_script *left, const shrink_script *right) {
    if (left->moves.count != right->moves.count) {
        return left->moves.count < right->moves.count;
    }
    size_t left_measures[MEASURE_COUNT];
    size_t right_measures[MEASURE_COUNT];
    char *left_text = measure(left, left_measures);
    char *right_text = measure(right, right_measures);
    size_t index = 0;
    while (index < MEASURE_COUNT && left_measures[index] == right_measures[index]) {
        index++;
    }
    const bool simpler = index < MEASURE_COUNT ? left_measures[index] < right_measures[index]
                                               : strcmp(left_text, right_text) < 0;
    free(left_text);
    free(right_text);
    return simpler;
}

void shrink_lines_remove(misdeal_assignments *lines, size_t first, size_t count) {
    /* Swapping them to the end first keeps this quick in a long game. */
    for (size_t index = first; index + count < lines->count; index++) {
        const misdeal_assignment unwanted = lines->items[index];
        lines->items[index] = lines->items[index + count];
        lines->items[index + count] = unwanted;
    }
    for (; count > 0; count--) {
        misdeal_assignments_remove(lines, lines->count - 1);
    }
}

void shrink_lines_replace(misdeal_assignments *lines, size_t index, const char *value) {
    free((void *)lines->items[index].value);
    lines->items[index].value = value;
}

/* So many copies of one item of a list. */
typedef struct item_run {
    const char *name;
    int length;
    size_t copies;
} item_run;

/* Reads the run at `*cursor`. Returns false at the end of the list. */
static bool take_run(const char **cursor, item_run *run) {
    if (misdeal_at_end(*cursor)) {
        return false;
    }
    run->copies = misdeal_take_copies(cursor);
    run->name = misdeal_skip_spaces(*cursor);
    run->length = (int)strcspn(run->name, ",;");
    *cursor = run->name + run->length;
    misdeal_take_separator(cursor);
    return true;
}

size_t shrink_list_count(const char *list) {
    if (strcasecmp(list, "none") == 0) {
        return 0;
    }
    size_t count = 0;
    for (item_run run; take_run(&list, &run);) {
        count += run.copies;
    }
    return count;
}

static void write_run(FILE *stream, const item_run *run) {
    if (run->copies > 0) {
        fputs(ftell(stream) > 0 ? ", " : "", stream);
        if (run->copies > 1) {
            fprintf(stream, "%zu ", run->copies);
        }
        fprintf(stream, "%.*s", run->length, run->name);
    }
}

char *shrink_list_without(const char *list, size_t first, size_t count) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&text, &length);
    item_run unwritten = {.name = ""};
    size_t start = 0;
    for (item_run run; take_run(&list, &run);) {
        const size_t end = start + run.copies;
        const size_t cut_start = first > start ? first : start;
        const size_t cut_end = first + count < end ? first + count : end;
        run.copies -= cut_end > cut_start ? cut_end - cut_start : 0;
        start = end;
        if (run.length == unwritten.length &&
            memcmp(run.name, unwritten.name, (size_t)run.length) == 0) {
            unwritten.copies += run.copies;
        } else if (run.copies > 0) {
            write_run(stream, &unwritten);
            unwritten = run;
        }
    }
    write_run(stream, &unwritten);
    fputs(ftell(stream) == 0 ? "none" : "", stream);
    fclose(stream);
    return text;
}

char *shrink_list_without_item(const char *list, const char *name) {
    const char *cursor = list;
    size_t first = 0;
    for (item_run run; take_run(&cursor, &run); first += run.copies) {
        if ((size_t)run.length == strlen(name) && memcmp(run.name, name, strlen(name)) == 0) {
            return shrink_list_without(list, first, run.copies);
        }
    }
    return misdeal_copy_string(list);
}
