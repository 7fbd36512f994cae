/* A scene as the members of a tool's answer. All of this runs in a game's child, and calls the
 * plugin. */
#ifndef MISDEAL_MCP_SCENE_H
#define MISDEAL_MCP_SCENE_H

#include "front/common/json.h"
#include "tools/session/session.h"

typedef enum mcp_scene_kind {
    MCP_SCENE_NEW,
    MCP_SCENE_MOVED,
    MCP_SCENE_OBSERVED,
    MCP_SCENE_ENDED,
    MCP_SCENE_REFUSED /* the view alone */
} mcp_scene_kind;

typedef struct mcp_scene_request {
    mcp_scene_kind kind;
    uint32_t detail; /* the places of the aliases that an observation has */
    uint64_t page;
} mcp_scene_request;

/* Writes the object that an mcp_scene_request asks for. */
misdeal_describer mcp_describe_scene;

/* Adds to `object` the plugin's aliases that stand in any of `places`. */
void mcp_add_aliases(json_t *object, const misdeal_scene *scene, uint32_t places);

#endif
