/* The harness library: traces, laws, replay and search, on top of the core. It prints nothing.
 *
 * A function marked "Calls the plugin" runs the plugin's code in the calling process, so call it in
 * a child (see process.h). One marked "Isolated" makes its own child, and survives the plugin. */
#ifndef MISDEAL_HARNESS_H
#define MISDEAL_HARNESS_H

#include <misdeal/core.h>
#include <misdeal/harness/bots.h>
#include <misdeal/harness/check.h>
#include <misdeal/harness/corpus.h>
#include <misdeal/harness/coverage.h>
#include <misdeal/harness/diff.h>
#include <misdeal/harness/fault.h>
#include <misdeal/harness/files.h>
#include <misdeal/harness/find.h>
#include <misdeal/harness/findings.h>
#include <misdeal/harness/fuzz.h>
#include <misdeal/harness/games.h>
#include <misdeal/harness/journal.h>
#include <misdeal/harness/opening.h>
#include <misdeal/harness/position.h>
#include <misdeal/harness/present.h>
#include <misdeal/harness/process.h>
#include <misdeal/harness/referee.h>
#include <misdeal/harness/replay.h>
#include <misdeal/harness/scoresheet.h>
#include <misdeal/harness/session.h>
#include <misdeal/harness/shrink.h>
#include <misdeal/harness/support.h>
#include <misdeal/harness/table.h>
#include <misdeal/harness/trace.h>
#include <misdeal/harness/update.h>
#include <misdeal/harness/values.h>

#endif
