#!/usr/bin/env bash
# The page on wrapping an engine works as printed: the example passes, and its planted bug is shrunk.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/cli/manual.sh
source "$MISDEAL_SOURCE/tests/cli/manual.sh"

ln -s "$MISDEAL_SOURCE"/{core,examples} .
follow docs/wrapping.md
