#!/usr/bin/env bash
# The Debian package names the libraries that the program needs, and works once unpacked.
source "$(dirname "$0")/../cli/common.sh"

run 0 cpack --config "$MISDEAL_BUILD/CPackConfig.cmake" -B "$scratch"
run 0 dpkg-deb --field misdeal_*.deb Depends
for library in libc6 libjansson libedit; do
    has out $library
done
dpkg-deb --extract misdeal_*.deb root
run 0 root/usr/bin/misdeal games
has out dominion
