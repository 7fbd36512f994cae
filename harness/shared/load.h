/* Loading a plugin where a crash is already provided for. */
#ifndef MISDEAL_SHARED_LOAD_H
#define MISDEAL_SHARED_LOAD_H

#include <misdeal/harness/process.h>

/* As misdeal_plugin_load, but with no trial in a child. Calls the plugin. */
misdeal_plugin *misdeal_plugin_load_here(const char *game, misdeal_text *error);

#endif
