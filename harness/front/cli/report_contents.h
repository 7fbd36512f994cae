/* Deciding what a page holds: the fuzz runs and the traces at or below one path. */
#ifndef MISDEAL_CLI_REPORT_CONTENTS_H
#define MISDEAL_CLI_REPORT_CONTENTS_H

#include "front/report/traces.h"

/* Writes the whole page of a file or a folder. What cannot be used within a folder gets a row, and
 * sets `met_error`. Returns false if there is nothing to show, or this process was asked to stop;
 * the page is then of no use. */
bool cli_write_report(report_writer *writer, const char *path, misdeal_text *error);

#endif
