name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-latest
    # No stage may be skipped. Debian 12 packages the style checks' LLVM 14, and micromamba fetches
    # actionlint.
    container:
      image: mambaorg/micromamba:2-debian12
      options: --user root
    timeout-minutes: 45
    steps:
      # Without git, the checkout is only an archive.
      - run: apt-get update && apt-get install --yes --no-install-recommends git ca-certificates
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$PWD" && .ci/run
