/* One end of the socket between a child and its parent: framing of messages. */
#ifndef MISDEAL_PROCESS_CHANNEL_H
#define MISDEAL_PROCESS_CHANNEL_H

#include "process/process.h"

typedef struct misdeal_channel {
    int socket; /* -1 once the other end is gone */
    unsigned char *inbox;
    size_t inbox_start, inbox_end, inbox_capacity;
    unsigned char *current; /* the last message taken */
    size_t current_capacity;
} misdeal_channel;

/* A message on its way out. */
typedef struct misdeal_parcel {
    uint32_t kind;
    const void *bytes;
    size_t length;
    size_t sent; /* of the frame, its header included */
} misdeal_parcel;

typedef enum misdeal_sending {
    MISDEAL_SENT,
    MISDEAL_SEND_AGAIN,
    MISDEAL_SEND_FAILED
} misdeal_sending;

/* Sends as much of the parcel as the socket takes, waiting for room only if `wait`. */
misdeal_sending misdeal_channel_send(const misdeal_channel *channel, misdeal_parcel *parcel,
                                     bool wait);

/* Reads what has arrived, waiting until something has. Closes the socket at its end. */
void misdeal_channel_fill(misdeal_channel *channel);

/* Takes the next whole message that has been read, if there is one. */
bool misdeal_channel_take(misdeal_channel *channel, misdeal_message *message);

/* Closes the socket and frees the buffers. */
void misdeal_channel_close(misdeal_channel *channel);

#endif
