/* The core: loads a plugin, and derives from its declared fields a state's paths, each seat's view
 * and the hash. It needs libc and xxHash, and knows no game and no file format.
 *
 * Whatever takes a state may call the plugin, and so may crash or hang with it. The harness makes
 * those calls in a child process. A function that can fail appends the cause to `error`. */
#ifndef MISDEAL_CORE_H
#define MISDEAL_CORE_H

#include <misdeal/core/calls.h>
#include <misdeal/core/dynamic.h>
#include <misdeal/core/hash.h>
#include <misdeal/core/loader.h>
#include <misdeal/core/paths.h>
#include <misdeal/core/position.h>
#include <misdeal/core/values.h>

#endif
