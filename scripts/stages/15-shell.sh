#!/usr/bin/env bash
# ShellCheck on all scripts
# Needs: shellcheck
source scripts/lib/common.sh

sources '*.engine' '*.sh' '*.sbatch' | xargs -0 shellcheck dev .ci/run
