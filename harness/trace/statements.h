/* Statements: the lines of a file that say something, without quote marks, fences and comments. */
#ifndef MISDEAL_TRACE_STATEMENTS_H
#define MISDEAL_TRACE_STATEMENTS_H

#include "trace/decoder.h"
#include "trace/grammar.h"

/* Collects the comments above a statement and on its line, for whoever watches them. */
typedef struct misdeal_comment_watcher {
    misdeal_comment_visitor *visit;
    void *context;
    char bytes[MISDEAL_TRACE_LINE_MAX];
} misdeal_comment_watcher;

typedef struct misdeal_statement {
    misdeal_comment_watcher *watcher; /* the reader's to set; may be null */
    uint64_t number;                  /* of the line */
    char *text; /* may be rewritten, and lasts until the next statement is read */
    misdeal_keyword keyword;
    char *rest; /* of `text`, after the keyword */
    size_t rest_length;
    const char *comment; /* what follows its `#`, or null */
    const char *flaw;    /* why some bytes before the comment are no text, or null */
    size_t quote_depth;  /* how many `>` stand before it */
    bool after_fence;    /* a code fence has opened or closed since the last statement */
    bool in_fence;       /* an odd number of fences stand above it */
    bool unfinished;     /* the file ends here, without a line end */
} misdeal_statement;

/* Returns the `#` that starts a comment in a plain line, or null. */
char *misdeal_comment_find(char *text, size_t length);

/* Reads the next statement, past blank lines, comment lines and fences. */
misdeal_reading misdeal_statement_next(misdeal_decoder *decoder, misdeal_statement *statement,
                                       misdeal_input_error *error);

#endif
