#!/usr/bin/env bash
# The JavaScript adapter, by itself and with engines from npm; the manual's page for both adapters
# Needs: ninja-build g++ libcmocka-dev nodejs npm python3 python3-venv python3-build flit
source scripts/lib/common.sh

build gcc
need_node_modules
export MISDEAL_SOURCE=$PWD MISDEAL_BUILD=$PWD/build-gcc
node --test --test-reporter=spec tests/adapters/js/*.test.mjs
bash tests/adapters/test_manual.sh
