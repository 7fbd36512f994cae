/* Takes the wrapping of mail and Markdown, and comments, off each line. */
#include "trace/statements.h"

/* Returns `text` past its `>` marks, and counts them. */
static char *unquote(char *text, size_t *depth) {
    for (*depth = 0; *text == '>'; ++*depth) {
        text += text[1] == ' ' ? 2 : 1;
    }
    return text;
}

/* Returns `text` past a code fence, if it starts with one. What follows the fence, usually the name
 * of a language, is then a line like any other, so that no move can hide there. */
static char *unfence(char *text, misdeal_statement *statement) {
    if ((text[0] != '`' && text[0] != '~') || text[1] != text[0] || text[2] != text[0]) {
        return text;
    }
    statement->after_fence = true;
    statement->in_fence = !statement->in_fence;
    return text + strspn(text, "`~ ");
}

char *misdeal_comment_find(char *text, size_t length) {
    char *mark = memchr(text, '#', length);
    while (mark != NULL && mark != text && mark[-1] != ' ') {
        mark = memchr(mark + 1, '#', (size_t)(text + length - (mark + 1)));
    }
    return mark;
}

static void add_comment(misdeal_text *comments, const char *comment, const char *end) {
    misdeal_text_add_bytes(comments, comment, (size_t)(end - comment));
    misdeal_text_add(comments, "\n");
}

misdeal_reading misdeal_statement_next(misdeal_decoder *decoder, misdeal_statement *statement,
                                       misdeal_input_error *error) {
    statement->after_fence = false;
    misdeal_comment_watcher *watcher = statement->watcher;
    misdeal_text comments = watcher != NULL ? MISDEAL_TEXT(watcher->bytes) : (misdeal_text){0};
    uint64_t last_line = 0;
    misdeal_decoded_line line;
    misdeal_reading reading;
    while ((reading = misdeal_decoder_next(decoder, &line, error)) == MISDEAL_READ_OK) {
        char *text = unquote(line.plain.text, &statement->quote_depth);
        text = unfence(text, statement);
        char *end = line.plain.text + line.plain.length;
        char *comment = misdeal_comment_find(text, (size_t)(end - text));
        last_line = line.number;
        if (comment != NULL && watcher != NULL) {
            add_comment(&comments, comment, end);
        }
        const bool flawed =
            line.plain.flaw != NULL && (comment == NULL || line.plain.flaw_place <= comment);
        if (comment == text || (text == end && !flawed)) {
            continue;
        }
        if (comment != NULL) {
            end = comment - 1;
            *end = '\0';
        }
        size_t rest = 0;
        statement->number = line.number;
        statement->text = text;
        statement->keyword = misdeal_keyword_find(text, &rest);
        statement->rest = text + rest;
        statement->rest_length = (size_t)(end - statement->rest);
        statement->comment = comment == NULL ? NULL : comment + 1;
        statement->flaw = flawed ? line.plain.flaw : NULL;
        statement->unfinished = line.unfinished;
        break;
    }
    if (watcher != NULL && comments.length > 0) {
        watcher->visit(last_line, comments.bytes, watcher->context);
    }
    return reading;
}
