# shellcheck shell=bash

# seal_of FOLDER: prints one digest of the names and bytes of all its files.
seal_of() {
    (cd "$1" && find . -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum) |
        cut -d ' ' -f 1
}
