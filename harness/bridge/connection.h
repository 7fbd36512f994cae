/* A connection to an engine: one line out and one line back, with a process that is borrowed when
 * it is first needed. A function that asks the engine ends the calling child if the engine dies,
 * hangs or floods, with a `crash` or a `hang`, or if its adapter is broken. */
#ifndef MISDEAL_BRIDGE_CONNECTION_H
#define MISDEAL_BRIDGE_CONNECTION_H

#include "bridge/supervisor.h"

#include <jansson.h>

enum { BRIDGE_REPLY_SIZE_MAX = 16 << 20, BRIDGE_DEPTH_MAX = 64 };

/* What all children of a run know of an engine's times. */
typedef struct bridge_times {
    double lost;    /* on starts, and on processes that were ended */
    double warm_up; /* the longest that a new process has taken over a request */
    bool has_moved; /* some process has made a move, so that `warm_up` is known */
} bridge_times;

typedef struct bridge_connection {
    char *file; /* absolute */
    bridge_times *times;
    bridge_lease lease;
    /* Counts the leases, forks included. What is known of a process holds while this stays. */
    uint64_t lease_number;
    const char *op; /* of the last request */
    char *line;     /* the last reply, with a NUL for its line feed, and what came after it */
    size_t length, filled, capacity;
    struct bridge_connection *next; /* in the list of this process's */
} bridge_connection;

typedef struct bridge_request {
    const char *op; /* a string literal */
    const char *line;
    size_t length;       /* with the line feed */
    const char *subject; /* the card or verb to blame for a hang; may be null */
    misdeal_seat seat;   /* unless it is 0, `move` is being attempted */
    const char *move;
    uint32_t move_count; /* if it holds several moves, which take longer */
} bridge_request;

/* Prepares a connection, which must stay at its address until it is closed. */
void bridge_connection_open(bridge_connection *connection, const char *file);

/* Gives the process back, and frees the rest. */
void bridge_connection_close(bridge_connection *connection);

/* Borrows a process, unless there is one, and greets it if nobody has. */
void bridge_connect(bridge_connection *connection);

/* Gives the process back. With `is_tainted`, it and all that are idle are ended. */
void bridge_disconnect(bridge_connection *connection, bool is_tainted);

/* Connects, and makes the process's reply to `hello` the last reply. */
void bridge_recall_hello(bridge_connection *connection);

/* Sends a request and waits for its reply, which is then `line`. */
void bridge_ask(bridge_connection *connection, const bridge_request *request);

/* Returns the last reply, which is an object, to json_decref(). */
json_t *bridge_parse_reply(bridge_connection *connection);

/* Ends the child because the adapter is broken: the text goes on from "the reply to `new` ". */
MISDEAL_PRINTF(2, 3)
_Noreturn void bridge_refuse_reply(bridge_connection *connection, const char *format, ...);

/* Ends the child with a `crash`, because a reply is past a limit. */
_Noreturn void bridge_refuse_excess(bridge_connection *connection, const char *check,
                                    const char *excess);

/* Ends the child with `fault`, and passes on what the engine has logged, for its report. */
_Noreturn void bridge_die_of(bridge_connection *connection, const misdeal_fault *fault);

#endif
