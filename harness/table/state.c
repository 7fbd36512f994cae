/* Room for states. */
#include "shared/fences.h"

#include <misdeal/harness/table.h>

void *misdeal_state_new(const misdeal_plugin *plugin) {
    return misdeal_fenced_new(plugin->game.state_size, MISDEAL_AT_BACK_GUARD)->bytes;
}

void misdeal_state_free(const misdeal_plugin *plugin, void *state) {
    (void)plugin;
    if (state != NULL) {
        misdeal_fenced_free(misdeal_fenced_find(state));
    }
}

bool misdeal_state_intact(const misdeal_plugin *plugin, void *state, misdeal_fault *fault) {
    (void)plugin;
    return misdeal_fences_stand(misdeal_fenced_find(state), fault);
}
