/* Reading the player's lines. */
#include "front/play/console.h"
#include "front/common/line.h"
#include "front/common/output.h"
#include "front/play/libedit.h"
#include "tools/session/session.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

enum { HISTORY_MAX = 1000, LINE_LENGTH_MAX = MISDEAL_MOVE_TEXT_MAX - 1 };

static char prompt_text[] = "> ";
static play_libedit libedit;

struct play_console {
    EditLine *editor; /* null unless both ends are a terminal */
    History *history;
    play_completer *complete;
    void *context;
};

static char *prompt(EditLine *editor) {
    (void)editor;
    return prompt_text;
}

static void list_matches(const play_completion *completion) {
    const char *line = completion->matches;
    cli_print("\n");
    for (size_t index = 0; index < completion->match_count && index < MISDEAL_PAGE_SIZE; index++) {
        const size_t length = strcspn(line, "\n");
        cli_print("  %.*s\n", (int)length, line);
        line += length + 1;
    }
    if (completion->match_count > MISDEAL_PAGE_SIZE) {
        cli_print("  ... and %zu more\n", completion->match_count - MISDEAL_PAGE_SIZE);
    }
    fflush(stdout);
}

static void replace_end(EditLine *editor, const char *old_end, const char *new_end) {
    const size_t characters = mbstowcs(NULL, old_end, 0);
    libedit.el_deletestr(editor, (int)(characters != (size_t)-1 ? characters : strlen(old_end)));
    libedit.el_insertstr(editor, new_end);
}

static unsigned char complete_line(EditLine *editor, int key) {
    (void)key;
    play_console *console = NULL;
    libedit.el_get(editor, EL_CLIENTDATA, &console);
    const LineInfo *line = libedit.el_line(editor);
    char *typed = misdeal_format_string("%.*s", (int)(line->cursor - line->buffer), line->buffer);
    const play_completion completion = console->complete(typed, console->context);
    unsigned char outcome = CC_REFRESH_BEEP;
    if (completion.match_count == 1 || strlen(completion.common) > completion.replaced) {
        replace_end(editor, typed + strlen(typed) - completion.replaced, completion.common);
        outcome = CC_REFRESH;
    } else if (completion.match_count > 1) {
        list_matches(&completion);
        outcome = CC_REDISPLAY;
    }
    free(completion.common);
    free(completion.matches);
    free(typed);
    return outcome;
}

play_console *play_console_open(play_completer *complete, void *context) {
    play_console *console = misdeal_allocate(1, sizeof *console);
    *console = (play_console){.complete = complete, .context = context};
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
        return console;
    }
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    if (!play_libedit_load(&libedit, &error)) {
        cli_note("No completion or history: %s", buffer);
        return console;
    }
    /* A plugin's text is UTF-8 whatever the locale, and so must be what is typed to match it. */
    if (setlocale(LC_CTYPE, "C.UTF-8") == NULL) {
        setlocale(LC_CTYPE, "");
    }
    EditLine *editor = console->editor = libedit.el_init("misdeal", stdin, stdout, stderr);
    if (editor == NULL) {
        return console;
    }
    HistEvent event;
    console->history = libedit.history_init();
    libedit.history(console->history, &event, H_SETSIZE, HISTORY_MAX);
    libedit.history(console->history, &event, H_SETUNIQUE, 1);
    libedit.el_set(editor, EL_HIST, libedit.history, console->history);
    libedit.el_set(editor, EL_EDITOR, "emacs");
    libedit.el_set(editor, EL_SIGNAL, 1);
    libedit.el_set(editor, EL_PROMPT, prompt);
    libedit.el_set(editor, EL_CLIENTDATA, console);
    /* The narrow form of this call leaks its copies of the two strings. */
    libedit.el_wset(editor, EL_ADDFN, L"misdeal-complete", L"Complete a move or a command",
                    complete_line);
    libedit.el_set(editor, EL_BIND, "^I", "misdeal-complete", NULL);
    libedit.el_set(editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
    libedit.el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    libedit.el_source(editor, NULL);
    return console;
}

void play_console_close(play_console *console) {
    if (console->editor != NULL) {
        libedit.el_end(console->editor);
        libedit.history_end(console->history);
    }
    free(console);
}

static char *clean(const char *bytes, size_t length) {
    misdeal_input_error error = {.message = "the line is longer than the limit of 16 KiB"};
    char *line = length <= LINE_LENGTH_MAX ? misdeal_typed_text(bytes, length, &error) : NULL;
    if (line == NULL) {
        cli_note("%s", error.message);
    }
    return line != NULL ? line : misdeal_copy_string("");
}

static char *read_edited(play_console *console) {
    int count = 0;
    const char *bytes = NULL;
    /* Coming back from the background, or a resized window, may cut a read short. */
    do {
        errno = 0;
        bytes = libedit.el_gets(console->editor, &count);
    } while (bytes == NULL && count < 0 && errno == EINTR);
    if (bytes == NULL) {
        cli_print("\n");
        return NULL;
    }
    char *line = clean(bytes, strlen(bytes));
    if (line[0] != '\0') {
        HistEvent event;
        libedit.history(console->history, &event, H_ENTER, line);
    }
    return line;
}

/* Each line is repeated after the prompt, so that the output reads like a game at a terminal. */
static char *read_plain(void) {
    char bytes[LINE_LENGTH_MAX + 1];
    size_t length = 0;
    if (!front_read_line(stdin, bytes, LINE_LENGTH_MAX, &length)) {
        return NULL;
    }
    char *line = clean(bytes, length);
    cli_print("%s%s\n", prompt_text, line);
    return line;
}

char *play_console_read(play_console *console) {
    fflush(stdout);
    return console->editor != NULL ? read_edited(console) : read_plain();
}
