/* Talking to an engine's process, and telling what became of one that does not answer. */
#include "bridge/connection.h"
#include "process/process.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_SIZE = 1 << 16, QUOTED_MAX = 300, END_MILLISECONDS = 1000 };

/* The least that a call gets, whatever the timeout. A runtime may stop to collect or to compile. */
static const double call_seconds_min = 0.25;
/* What a new process gets for each request up to its first move, until one has shown its need. */
static const double warm_up_seconds = 3;
/* For `hello`, which may build the engine first. The CPU time is that of all its threads. */
static const double start_cpu_seconds = 120, start_idle_seconds = 10;

/* ---- Connections ---- */

static bridge_connection *connections;

static void forget_process(bridge_connection *connection) {
    bridge_give_back(&connection->lease);
    connection->lease_number++;
    connection->length = connection->filled = 0;
}

/* A fork must neither talk to its parent's process, nor keep it from being given back. */
static void forget_all_processes(void) {
    for (bridge_connection *each = connections; each != NULL; each = each->next) {
        forget_process(each);
    }
}

void bridge_connection_open(bridge_connection *connection, const char *file) {
    static bool knows_of_forks;
    if (!knows_of_forks) {
        knows_of_forks = pthread_atfork(NULL, NULL, forget_all_processes) == 0;
    }
    *connection = (bridge_connection){.file = misdeal_copy_string(file),
                                      .times = misdeal_share(sizeof *connection->times),
                                      .lease_number = 1,
                                      .next = connections};
    connections = connection;
}

void bridge_connection_close(bridge_connection *connection) {
    bridge_connection **link = &connections;
    while (*link != connection) {
        link = &(*link)->next;
    }
    *link = connection->next;
    forget_process(connection);
    misdeal_unshare(connection->times, sizeof *connection->times);
    free(connection->line);
    free(connection->file);
}

void bridge_disconnect(bridge_connection *connection, bool is_tainted) {
    if (is_tainted && connection->lease.shared != NULL) {
        connection->lease.shared->phase = BRIDGE_TAINTED;
    }
    forget_process(connection);
}

/* ---- Endings ---- */

/* The log becomes this child's own output, which its parent passes on and quotes after a death.
 * Returns false if there was none. */
static bool pass_on_log(const bridge_connection *connection) {
    char bytes[READ_SIZE];
    const ssize_t length = read(connection->lease.descriptors[BRIDGE_LOG], bytes, sizeof bytes);
    return length > 0 && write(STDERR_FILENO, bytes, (size_t)length) > 0;
}

void bridge_die_of(bridge_connection *connection, const misdeal_fault *fault) {
    if (connection->lease.shared != NULL) {
        pass_on_log(connection);
    }
    misdeal_die_of(fault);
}

/* A process that fails before it has said `hello` has played no game, so that is no finding. */
_Noreturn static void die_of_failure(bridge_connection *connection, const char *check,
                                     const char *failure) {
    misdeal_fault fault;
    connection->lease.shared->phase = BRIDGE_UNFIT;
    if (strcmp(connection->op, "hello") == 0) {
        misdeal_fault_set(&fault, MISDEAL_NO_LAW, "", "",
                          "the engine did not start: it %s in place of answering `hello`", failure);
    } else {
        /* Whether a move came alone or among several says nothing of the fault. */
        const char *op = strcmp(connection->op, "apply_all") == 0 ? "apply" : connection->op;
        misdeal_fault_set(&fault, MISDEAL_LAW_CRASH, check, op, "the engine %s in `%s`", failure,
                          op);
    }
    bridge_die_of(connection, &fault);
}

void bridge_refuse_excess(bridge_connection *connection, const char *check, const char *excess) {
    char failure[MISDEAL_MESSAGE_MAX / 2];
    snprintf(failure, sizeof failure, "wrote %s, which is the limit,", excess);
    die_of_failure(connection, check, failure);
}

static void describe_start_error(int error, misdeal_text *text) {
    misdeal_text_format(text, "the engine cannot be run: %s", strerror(error));
    if (error == EACCES) {
        misdeal_text_add(text, "; make it executable with `chmod +x`");
    } else if (error == ENOENT) {
        misdeal_text_add(text, "; its `#!` line must name a program, and end without a CR");
    }
}

/* For a process whose output or input has closed, or that has ended. */
_Noreturn static void die_of_ending(bridge_connection *connection) {
    const bridge_shared *shared = connection->lease.shared;
    misdeal_pause_watchdog();
    const bool has_ended =
        poll(&(struct pollfd){connection->lease.descriptors[BRIDGE_LEASE], POLLIN, 0}, 1,
             END_MILLISECONDS) > 0;
    const int status = shared->wait_status;
    char failure[MISDEAL_FAULT_NAME_MAX];
    if (shared->start_error != 0) {
        misdeal_fault fault;
        misdeal_fault_set(&fault, MISDEAL_NO_LAW, "", "", "%s", "");
        misdeal_text message = MISDEAL_TEXT(fault.message);
        describe_start_error(shared->start_error, &message);
        bridge_die_of(connection, &fault);
    } else if (has_ended && WIFSIGNALED(status)) {
        const misdeal_crash_kind kind = misdeal_kind_of_signal(WTERMSIG(status));
        die_of_failure(connection, kind.name, kind.phrase);
    }
    snprintf(failure, sizeof failure, "exited with status %d", WEXITSTATUS(status));
    die_of_failure(connection, "exit", has_ended ? failure : "closed its input or output");
}

void bridge_refuse_reply(bridge_connection *connection, const char *format, ...) {
    misdeal_fault fault;
    misdeal_fault_set(&fault, MISDEAL_NO_LAW, "", "", "%s", "");
    misdeal_text message = MISDEAL_TEXT(fault.message);
    misdeal_text_format(&message, "the adapter of %s is broken: its reply to `%s` ",
                        strrchr(connection->file, '/') + 1, connection->op);
    va_list arguments;
    va_start(arguments, format);
    misdeal_text_format_list(&message, format, arguments);
    va_end(arguments);
    char quoted[QUOTED_MAX + 1];
    snprintf(quoted, sizeof quoted, "%s", connection->line);
    char *printable = misdeal_printable(quoted, false);
    misdeal_text_format(&message, "\n  The line is: %s%s", printable,
                        connection->length > QUOTED_MAX ? "..." : "");
    free(printable);
    connection->lease.shared->phase = BRIDGE_UNFIT;
    bridge_die_of(connection, &fault);
}

/* ---- Lines ---- */

/* Waits until `stream` is ready, and passes on the log meanwhile. */
static void wait_for(bridge_connection *connection, int stream) {
    const int *descriptors = connection->lease.descriptors;
    struct pollfd polls[] = {{descriptors[stream], stream == BRIDGE_INPUT ? POLLOUT : POLLIN, 0},
                             {descriptors[BRIDGE_LOG], POLLIN, 0},
                             {descriptors[BRIDGE_LEASE], POLLIN, 0}};
    while (polls[0].revents == 0) {
        if (polls[2].revents != 0) {
            die_of_ending(connection);
        }
        if (poll(polls, sizeof polls / sizeof *polls, -1) > 0 && polls[1].revents != 0 &&
            !pass_on_log(connection)) {
            polls[1].fd = -1;
        }
    }
}

static void write_line(bridge_connection *connection, const char *line, size_t length) {
    connection->lease.shared->phase = BRIDGE_UNFIT;
    while (length > 0) {
        const ssize_t written = write(connection->lease.descriptors[BRIDGE_INPUT], line, length);
        if (written >= 0) {
            line += written;
            length -= (size_t)written;
        } else if (errno == EAGAIN) {
            wait_for(connection, BRIDGE_INPUT);
        } else if (errno != EINTR) {
            break; /* what it wrote before it stopped reading may tell why */
        }
    }
    connection->lease.shared->phase = BRIDGE_AWAITED;
}

static void make_room(bridge_connection *connection, size_t size) {
    if (size >= connection->capacity) {
        connection->capacity = 2 * size;
        connection->line = misdeal_reallocate(connection->line, connection->capacity, 1);
    }
}

/* Reads more of the output, and returns the line feed that ends the reply if it has come. */
static char *read_more(bridge_connection *connection) {
    wait_for(connection, BRIDGE_OUTPUT);
    connection->lease.shared->phase = BRIDGE_UNFIT;
    make_room(connection, connection->filled + READ_SIZE);
    char *start = connection->line + connection->filled;
    const ssize_t length = read(connection->lease.descriptors[BRIDGE_OUTPUT], start, READ_SIZE);
    if (length == 0) {
        die_of_ending(connection);
    }
    size_t added = length > 0 ? (size_t)length : 0;
    start[added] = '\0';
    if (connection->filled == 0) {
        const size_t blank = strspn(start, "\r\n");
        memmove(start, start + blank, (added -= blank) + 1);
    }
    connection->filled += added;
    return memchr(start, '\n', added);
}

static void read_line(bridge_connection *connection) {
    connection->filled = 0;
    char *end = NULL;
    while (end == NULL && connection->filled <= BRIDGE_REPLY_SIZE_MAX) {
        end = read_more(connection);
    }
    if (end == NULL || end - connection->line > BRIDGE_REPLY_SIZE_MAX) {
        bridge_refuse_excess(connection, "flood", "a reply of over 16 MiB");
    }
    *end = '\0';
    connection->length = (size_t)(end - connection->line);
    const char *rest = end + 1 + strspn(end + 1, "\r\n");
    if (*rest != '\0') {
        /* Of a stray line and a reply, the stray one is the news. */
        json_decref(bridge_parse_reply(connection));
        connection->length = strcspn(rest, "\n");
        memmove(connection->line, rest, connection->length);
        connection->line[connection->length] = '\0';
        bridge_refuse_reply(connection, "is followed by another line. Standard output is for one "
                                        "reply to each request: print to standard error");
    }
    connection->lease.shared->phase = BRIDGE_IDLE;
}

json_t *bridge_parse_reply(bridge_connection *connection) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const size_t skipped =
        strncmp(connection->line, byte_order_mark, strlen(byte_order_mark)) == 0 ? 3 : 0;
    const char *text = connection->line + skipped;
    const size_t length = connection->length - skipped;
    json_error_t error;
    json_t *reply = json_loadb(text, length, JSON_ALLOW_NUL, &error);
    /* An unsigned 64-bit number, such as a generator's state, is too large for an integer here. */
    if (reply == NULL && json_error_code(&error) == json_error_numeric_overflow) {
        reply = json_loadb(text, length, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &error);
    }
    if (reply == NULL && json_error_code(&error) == json_error_stack_overflow) {
        bridge_refuse_excess(connection, "too-deep", "a reply of over 64 levels");
    }
    if (reply == NULL && text[strspn(text, " \t")] == '{') {
        bridge_refuse_reply(connection, "is not JSON, at column %d: %s", error.column, error.text);
    }
    if (!json_is_object(reply)) {
        bridge_refuse_reply(connection, "is not a JSON object. Standard output is for replies "
                                        "alone: print to standard error");
    }
    const char *complaint = json_string_value(json_object_get(reply, "adapter_error"));
    if (complaint != NULL) {
        misdeal_fault fault;
        misdeal_fault_set(&fault, MISDEAL_NO_LAW, "", "", "the adapter of %s is broken: %s",
                          strrchr(connection->file, '/') + 1, complaint);
        bridge_die_of(connection, &fault);
    }
    return reply;
}

/* ---- Requests ---- */

static void watch(const bridge_connection *connection, const bridge_request *request) {
    const bridge_times *times = connection->times;
    const bool is_hello = strcmp(request->op, "hello") == 0;
    double seconds = call_seconds_min;
    if (!connection->lease.shared->has_moved) {
        seconds = fmax(seconds, times->has_moved ? 2 * times->warm_up : warm_up_seconds);
    }
    misdeal_engine_call call = {.group = connection->lease.shared->process,
                                .is_start = is_hello,
                                .cpu_seconds_min = is_hello ? start_cpu_seconds : seconds,
                                .idle_seconds_min = is_hello ? start_idle_seconds : seconds,
                                .factor = 1 + request->move_count / 8.0};
    misdeal_text subject = MISDEAL_TEXT(call.subject);
    misdeal_text_add(&subject, request->subject != NULL ? request->subject : "");
    call.seat = request->seat;
    misdeal_text move = misdeal_text_over((char *)call.move.bytes, sizeof call.move.bytes);
    misdeal_text_add(&move, request->seat != 0 ? request->move : "");
    misdeal_watch_engine(&call, request->move_count > 0 ? "apply" : request->op);
}

static void exchange(bridge_connection *connection, const bridge_request *request) {
    connection->op = request->op;
    watch(connection, request);
    if (connection->lease.shared->phase != BRIDGE_AWAITED) {
        write_line(connection, request->line, request->length);
    }
    read_line(connection);
    misdeal_watch_engine(NULL, request->op);
}

/* The reply is kept beside the process, so that it is asked for only once. */
static void greet(bridge_connection *connection) {
    static const char hello[] = "{\"op\":\"hello\",\"protocol\":1}\n";
    const double start = misdeal_wall_seconds();
    exchange(connection, &(bridge_request){.op = "hello", .line = hello, .length = strlen(hello)});
    json_decref(bridge_parse_reply(connection));
    if (pwrite(connection->lease.descriptors[BRIDGE_MEMORY], connection->line, connection->length,
               sizeof(bridge_shared)) != (ssize_t)connection->length) {
        misdeal_fatal("cannot get memory");
    }
    connection->lease.shared->hello_length = connection->length;
    /* All but the first are started because one has died or hung. */
    connection->times->lost += misdeal_wall_seconds() - start + call_seconds_min / 2;
}

/* Reads the reply that the last borrower did not stay for. Returns false if it does not come. */
static bool catch_up(bridge_connection *connection) {
    struct pollfd output = {connection->lease.descriptors[BRIDGE_OUTPUT], POLLIN, 0};
    if (poll(&output, 1, (int)(1000 * call_seconds_min)) <= 0 || (output.revents & POLLHUP) != 0) {
        connection->lease.shared->phase = BRIDGE_UNFIT;
        return false;
    }
    exchange(connection, &(bridge_request){.op = "apply"});
    return true;
}

void bridge_connect(bridge_connection *connection) {
    while (connection->lease.shared == NULL) {
        misdeal_pause_watchdog();
        if (!bridge_borrow(connection->file, &connection->lease)) {
            misdeal_fault fault;
            misdeal_fault_set(&fault, MISDEAL_NO_LAW, "", "", "cannot start a process for %s",
                              connection->file);
            misdeal_die_of(&fault);
        }
        if (connection->lease.shared->hello_length == 0) {
            greet(connection);
        } else if (connection->lease.shared->phase == BRIDGE_AWAITED && !catch_up(connection)) {
            forget_process(connection);
        }
    }
}

void bridge_recall_hello(bridge_connection *connection) {
    bridge_connect(connection);
    connection->op = "hello";
    connection->length = connection->lease.shared->hello_length;
    make_room(connection, connection->length);
    if (pread(connection->lease.descriptors[BRIDGE_MEMORY], connection->line, connection->length,
              sizeof(bridge_shared)) != (ssize_t)connection->length) {
        misdeal_fatal("cannot read shared memory");
    }
    connection->line[connection->length] = '\0';
}

void bridge_ask(bridge_connection *connection, const bridge_request *request) {
    bridge_connect(connection);
    bridge_shared *shared = connection->lease.shared;
    if (shared->has_moved) {
        exchange(connection, request);
        return;
    }
    const double start = misdeal_wall_seconds();
    exchange(connection, request);
    bridge_times *times = connection->times;
    times->warm_up = fmax(times->warm_up, misdeal_wall_seconds() - start);
    /* A refusal runs little of the engine's code, and so warms nothing up. */
    json_t *reply = bridge_parse_reply(connection);
    shared->has_moved = strncmp(request->op, "apply", strlen("apply")) == 0 &&
                        !json_is_string(json_object_get(reply, "refused"));
    json_decref(reply);
    times->has_moved |= shared->has_moved;
}
