/* Writing an answer's JSON quickly. */
#ifndef MISDEAL_MCP_COMPACT_H
#define MISDEAL_MCP_COMPACT_H

#include <jansson.h>
#include <stdio.h>

/* Writes the bytes that json_dumpf would with JSON_COMPACT, in a fraction of its time. It does not
 * look for cycles or invalid UTF-8, so `value` must have none. */
void mcp_write_compact(const json_t *value, FILE *stream);

#endif
