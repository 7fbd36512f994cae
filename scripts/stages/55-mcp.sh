#!/usr/bin/env bash
# The MCP server, played through the official TypeScript client
# Needs: ninja-build g++ libcmocka-dev nodejs npm
source scripts/lib/common.sh

build gcc
need_node_modules
MISDEAL_BUILD=build-gcc node --test --test-reporter=spec tests/mcp/*.test.mjs
