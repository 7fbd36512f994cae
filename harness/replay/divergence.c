/* Explaining why a position's hash is not the recorded one. */
#include "replay/divergence.h"

#include <inttypes.h>

void misdeal_divergence_explain(const misdeal_divergence *divergence, misdeal_text *explanation) {
    misdeal_text_format(explanation, "hash: recorded %016" PRIx64 ", now %016" PRIx64,
                        divergence->recorded_hash, misdeal_table_hash(divergence->table));
}
