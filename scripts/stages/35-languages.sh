#!/usr/bin/env bash
# flake8 and mypy on the Python; the tests of its adapter and template, and of the Java example
# Needs: ninja-build g++ libcmocka-dev python3 python3-build flit flake8 mypy default-jdk-headless
source scripts/lib/common.sh

export PYTHONDONTWRITEBYTECODE=1
sources '*.py' | xargs -0 flake8
# The template has a link to the adapter.
mypy --strict --python-version 3.9 --cache-dir .cache/mypy template-python
quietly python3 tests/python/test_adapter.py

build gcc --target misdeal
export MISDEAL_SOURCE=$PWD MISDEAL=$PWD/build-gcc/bin/misdeal
printf '%s\n' tests/{python,java}/test_*.sh | xargs -t -n 1 -P "$cores" bash
