/* A view as the members of a tool's answer. All of this runs in a game's child, and calls the
 * plugin. */
#ifndef MISDEAL_MCP_VIEW_H
#define MISDEAL_MCP_VIEW_H

#include "front/output/json.h"
#include "tools/session/session.h"

typedef enum mcp_view_kind {
    MCP_VIEW_NEW,
    MCP_VIEW_MOVED,
    MCP_VIEW_OBSERVED,
    MCP_VIEW_ENDED,
    MCP_VIEW_REFUSED /* the view alone */
} mcp_view_kind;

typedef struct mcp_view_request {
    mcp_view_kind kind;
    uint32_t detail; /* the places of the aliases that an observation has */
    uint64_t page;
} mcp_view_request;

/* Writes the object that an mcp_view_request asks for. */
misdeal_describer mcp_describe_view;

#endif
