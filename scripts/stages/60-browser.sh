#!/usr/bin/env bash
# The HTML report in headless Chromium
# Needs: ninja-build g++ libcmocka-dev nodejs npm chromium
source scripts/lib/common.sh

build gcc
need_node_modules
MISDEAL_BUILD=build-gcc node --test --test-reporter=spec tests/report/*.test.mjs
