#!/usr/bin/env bash
# The JavaScript adapter, by itself and with engines from npm
# Needs: ninja-build g++ libcmocka-dev nodejs npm
source scripts/lib/common.sh

build gcc
need_node_modules
MISDEAL_BUILD=build-gcc node --test --test-reporter=spec tests/adapters/js/*.test.mjs
