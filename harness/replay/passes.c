/* Packing good verdicts, and unpacking them. */
#include "replay/passes.h"

enum { MOVES_BETWEEN_MESSAGES = 1 << 16 };

void misdeal_passes_add(misdeal_passes *passes, const misdeal_verdict *verdict) {
    memcpy(passes->bytes + passes->length, verdict, MISDEAL_PASS_SIZE);
    passes->length += MISDEAL_PASS_SIZE;
    passes->move_count += verdict->move_count;
    if (passes->length == sizeof passes->bytes || passes->move_count >= MOVES_BETWEEN_MESSAGES) {
        misdeal_passes_send(passes);
    }
}

void misdeal_passes_send(misdeal_passes *passes) {
    const size_t length = passes->length;
    passes->length = 0;
    passes->move_count = 0;
    if (length > 0) {
        misdeal_send_to_parent(MISDEAL_PASSES_MESSAGE, passes->bytes, length);
    }
}

void misdeal_passes_each(const void *bytes, size_t length,
                         void (*visit)(const misdeal_verdict *verdict, void *context),
                         void *context) {
    misdeal_verdict verdict = {0};
    /* A stray write of the plugin's can reach the length. */
    for (size_t index = 0; index < length / MISDEAL_PASS_SIZE && index < MISDEAL_PASS_MAX;
         index++) {
        memcpy(&verdict, (const char *)bytes + index * MISDEAL_PASS_SIZE, MISDEAL_PASS_SIZE);
        visit(&verdict, context);
    }
}
