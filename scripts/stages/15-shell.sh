#!/usr/bin/env bash
# ShellCheck on all scripts
# Needs: shellcheck
source scripts/lib/common.sh

sources '*.sh' '*.sbatch' | xargs -0 shellcheck dev .ci/run
