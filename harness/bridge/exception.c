/* An engine's exception as a `crash`: its type is the check, and its top frame the subject. */
#include "bridge/private.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct frame {
    const char *function, *place;
    int function_length, place_length;
} frame;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* Returns the part of `length` bytes that follows the last of `marks`. */
static const char *last_part(const char *text, int *length, const char *marks) {
    const char *start = text + *length;
    while (start > text && strchr(marks, start[-1]) == NULL) {
        start--;
    }
    *length -= (int)(start - text);
    return start;
}

/* Reads `File "game.py", line 7, in draw`, which is how Python writes a frame. */
static bool read_python_frame(const char *line, frame *read) {
    const char *end = line + strcspn(line, "\n");
    const char *function = strstr(line, ", in ");
    if (!starts_with(line, "File \"") || function == NULL || function > end) {
        return false;
    }
    read->place_length = (int)(function - line);
    read->place = last_part(line, &read->place_length, "/\\ \"");
    read->function = function + strlen(", in ");
    read->function_length = (int)(end - read->function);
    return true;
}

/* Reads `at Game.play (game.js:7:3)` of JavaScript, `at a.Game.play(Game.java:7)` of the JVM, or
 * `at A.Game.Play() in Game.cs:line 7` of .NET. Returns false for one of the runtime's own. */
static bool read_frame_after_at(const char *line, frame *read) {
    static const char *const runtimes[] = {"java.", "jdk.", "sun.", "kotlin.", "scala.", "System."};
    if (!starts_with(line, "at ")) {
        return false;
    }
    line += strlen("at ");
    const int length = (int)strcspn(line, "\r\n");
    bool is_own = memmem(line, (size_t)length, "node:", strlen("node:")) == NULL &&
                  memmem(line, (size_t)length, "(<anonymous>)", strlen("(<anonymous>)")) == NULL;
    for (size_t index = 0; index < sizeof runtimes / sizeof *runtimes; index++) {
        is_own &= !starts_with(line, runtimes[index]);
    }
    read->place_length = length - (line[length - 1] == ')');
    read->place = last_part(line, &read->place_length, "/\\( ");
    read->function_length = (int)strcspn(line, "([\r\n");
    if (read->function_length == length) {
        /* A function without a name goes by its file. */
        read->function = read->place;
        read->function_length = (int)strcspn(read->place, ":\r\n");
        return is_own;
    }
    while (read->function_length > 0 && line[read->function_length - 1] == ' ') {
        read->function_length--;
    }
    read->function = last_part(line, &read->function_length, ". ");
    return is_own;
}

/* The innermost frame is Python's last, and any other language's first. */
static frame top_frame(const char *stack) {
    frame top = {0};
    for (const char *line = stack; *line != '\0'; line += strcspn(line, "\n")) {
        line += strspn(line, " \t\r\n");
        frame read;
        if (read_python_frame(line, &read)) {
            top = read;
        } else if (top.function == NULL && read_frame_after_at(line, &read)) {
            return read;
        }
    }
    if (top.function == NULL) {
        stack += strspn(stack, " \t\r\n");
        top = (frame){stack, "", (int)strcspn(stack, " (\r\n"), 0};
    }
    return top;
}

/* A signature is also a file's name, and has `/` between its parts. */
static void add_identifier(misdeal_text *text, const char *name, int length) {
    for (int index = 0; index < length; index++) {
        if (isalnum((unsigned char)name[index]) || strchr("_.-:", name[index]) != NULL) {
            misdeal_text_add_bytes(text, name + index, 1);
        }
    }
}

static void write_type(const char *error, misdeal_text *check) {
    int length = (int)strcspn(error, ": \n");
    const bool has_type = length > 0 && (error[length] != ' ' || error[length + 1] == '[');
    const char *type = last_part(error, &length, ".");
    add_identifier(check, type, has_type ? length : 0);
    misdeal_text_add(check, check->length == 0 ? "exception" : "");
}

void bridge_exception_fault(const json_t *reply, const char *op, misdeal_seat seat,
                            const char *move, misdeal_fault *fault) {
    const char *error = json_string_value(json_object_get(reply, "error"));
    const char *stack = json_string_value(json_object_get(reply, "stack"));
    const frame top = top_frame(stack != NULL ? stack : "");
    char *printable = misdeal_printable(error, false);
    if (move != NULL) {
        misdeal_fault_set(fault, MISDEAL_LAW_CRASH, "", "", "the engine threw on 'p%d %s': %.1000s",
                          seat, move, printable);
    } else {
        misdeal_fault_set(fault, MISDEAL_LAW_CRASH, "", "", "the engine threw in `%s`: %.1000s", op,
                          printable);
    }
    free(printable);

    misdeal_text check = MISDEAL_TEXT(fault->check);
    write_type(error, &check);
    misdeal_text subject = MISDEAL_TEXT(fault->subject);
    add_identifier(&subject, top.function, top.function_length);
    misdeal_text_add(&subject, subject.length == 0 ? op : "");
    /* As for a plugin: the function, and then the place, which the next build may move. */
    misdeal_text symptoms = MISDEAL_TEXT(fault->symptoms);
    misdeal_text_format(&symptoms, "%s%s", fault->subject, top.place_length > 0 ? " " : "");
    add_identifier(&symptoms, top.place, top.place_length);

    printable = misdeal_printable(stack != NULL ? stack : "", true);
    snprintf(fault->detail, sizeof fault->detail, "%s", printable);
    free(printable);
}
