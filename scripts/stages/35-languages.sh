#!/usr/bin/env bash
# flake8, mypy and the tests of the Python adapter, its wheel, and the example in Java
# Needs: ninja-build g++ libcmocka-dev python3 python3-build flit flake8 mypy default-jdk-headless
source scripts/lib/common.sh

export PYTHONDONTWRITEBYTECODE=1
sources '*.py' | xargs -0 flake8
mypy --strict --python-version 3.9 --cache-dir .cache/mypy adapters/python/misdeal
quietly python3 tests/python/test_adapter.py

build gcc --target misdeal
export MISDEAL_SOURCE=$PWD MISDEAL=$PWD/build-gcc/bin/misdeal
bash tests/java/test_example.sh
