/* Writing the HTML page: its fixed parts from page/, and between them its data. */
#ifndef MISDEAL_REPORT_PAGE_H
#define MISDEAL_REPORT_PAGE_H

#include "front/common/json.h"

/* Writes all that comes before the data, and all that comes after it. */
void report_page_begin(FILE *page);
void report_page_end(FILE *page);

/* Opens and closes a block of data, which holds one JSON record a line. The script reads a block
 * only once it is looked at. `name` is a word of ours: "run", "index" or "game". */
void report_block_begin(FILE *page, const char *name);
void report_block_end(FILE *page);

/* Writes a record into the open block, in a way that no text in it can end the block.
 * Releases `record`. */
void report_write_record(FILE *page, json_t *record);

#endif
