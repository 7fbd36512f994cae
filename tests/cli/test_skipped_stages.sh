#!/usr/bin/env bash
# A stage of `./dev test` that lacks its linter's version is named as skipped, and that fails CI.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

cp -R "$MISDEAL_SOURCE"/{dev,scripts,.ci} .
rm scripts/stages/*
echo 'need() { :; }' >>scripts/lib/common.sh # This test installs nothing.
cat >scripts/stages/10-style.sh <<'END'
#!/usr/bin/env bash
# A linter
source scripts/lib/common.sh
use_tool some-linter 14 some-linter=14
"$tool"
END

# program NAME LINE: puts a script on the PATH.
program() {
    printf '#!/bin/sh\n%s\n' "$2" >"bin/$1"
    chmod +x "bin/$1"
}

mkdir bin
PATH=$PWD/bin:$PATH
unset CI
program micromamba 'exit 1'
program some-linter 'echo "linter version 19.1.7"'
run 0 ./dev test
has out 'style       SKIPPED'
run 1 bash .ci/run
has err 'these were skipped: style'

program some-linter-14 'echo "linter version 14.0.6"'
run 0 bash .ci/run
has out 'linter version 14.0.6'
has out 'style       passed'
