#!/usr/bin/env bash
# What `replay` says of a hash that differs, and `replay --update`.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
export MISDEAL_PLUGIN_PATH=$MISDEAL_TEST_PLUGINS
generous=$MISDEAL_TEST_PLUGINS/faulty/scores_too_much.so
silent=$MISDEAL_TEST_PLUGINS/faulty/bell_draws_nothing.so

run 0 misdeal record toy --seed 42 --bot greedy -o game.trace
run 0 misdeal record toy --seed 42 --bot greedy --changes -o changes.trace
grep -v '^saw ' changes.trace | cmp - game.trace

# The hashes alone tell as much as `saw` lines do.
for file in game.trace changes.trace; do
    run 1 misdeal replay $file --plugin "$generous"
    same "$(grep ': recorded ' out)" '  p2.score: recorded 7, now 8'
    has out 'The move also breaks promise/scores-its-worth'
    run 1 misdeal replay $file --plugin "$silent" --hashes-only
    same "$(grep -c ': recorded ' out)" 2
    has out 'p2.hand: recorded Dagger, now none'
    has out '(now with Dagger)'
    run 0 misdeal replay $file --plugin "$generous" --hashes-only --ignore-hashes
done

# A file that follows one that passed is explained as well as one that stands alone.
run 1 misdeal replay game.trace --plugin "$silent" --hashes-only --json
mv out alone.json
head -n 7 game.trace | grep -v '^start' >calm.trace
run 1 misdeal replay calm.trace game.trace --plugin "$silent" --hashes-only --json
same "$(tail -n 1 out)" "$(cat alone.json)"
json '.[0].status == "ok"'

# `saw` lines tell of a difference that is beyond the solver.
printf '%s\n' 'misdeal 1' 'game toy' 'p1 pass @0000000000000000' 'saw p1.score = 7777' >typed.trace
run 1 misdeal replay typed.trace
has out 'p1.score: recorded 7777, now 0'
has out 'cannot tell whether other fields differ too'

# A damaged hash is not explained, with or without `saw` lines.
for file in game.trace changes.trace; do
    sed '8s/@.*/@0123456789abcdef/' $file >damaged.trace
    run 1 misdeal replay damaged.trace
    has out 'damaged.trace:8: move 1, '
    has out 'cannot tell from the hashes'
    has out 'misdeal diff --old'
    has out 'turns_left from 24 to 23'
    lacks out ': recorded '
done

# An update gives what a new recording would be.
for flags in --bot=greedy '--bot=greedy --changes'; do
    read -ra words <<<"$flags"
    run 0 misdeal record toy --seed 42 "${words[@]}" -o old.trace
    run 0 misdeal record "$generous" --seed 42 "${words[@]}" -o new.trace
    run 0 misdeal replay old.trace --update --plugin "$generous" --hashes-only
    has err 'old.trace: updated'
    cmp old.trace new.trace
done

# It keeps comments, typed lines, prose, quoting, the encoding, the line ends and the permissions.
as_sent() {
    printf '\xff\xfe'
    { echo 'Café report' && sed -e '8s/$/  # why?/' -e '8a expect turns_left<24' -e 's/^/> /' "$1" |
        sed 's/^expect/> &/' && printf 'Thanks'; } | sed 's/$/\r/' | iconv -f UTF-8 -t UTF-16LE
}
as_sent changes.trace >sent.md
chmod 640 sent.md
run 0 misdeal replay sent.md --update --plugin "$generous" --hashes-only
as_sent new.trace | cmp - sent.md
same "$(stat -c %a sent.md)" 640

# Even bytes that are no text stay: Latin-1 in UTF-8; half a pair, and half a unit, in UTF-16.
with_latin1() {
    printf 'Caf\xe9\r' && sed '/^p[1-8] /s/$/ # caf\xe9\x00!/' "$1" | tr '\n' '\r'
}
with_broken_utf16() {
    printf '\xfe\xff\xd8\x0a\0\n' && iconv -f UTF-8 -t UTF-16BE "$1" && printf '\0#\xdc\0\n'
}
for damaged in with_latin1 with_broken_utf16; do
    "$damaged" changes.trace >sent.md
    run 0 misdeal replay sent.md --update --plugin "$generous" --hashes-only
    has err 'sent.md: updated'
    "$damaged" new.trace | cmp - sent.md
done

# Half a unit stays last, even if its line does not.
run 0 misdeal record toy --seed 42 --max-moves 1 --changes -o short.trace
cut_off() {
    printf '\xff\xfe' && printf '%s' "$1" | iconv -f UTF-8 -t UTF-16LE && printf x
}
cut_off "$(sed -e '/^p[1-8] /s/@.*/@0000000000000000/' -e '/^saw/{s/$/ # cut/;q}' short.trace)" >sent.md
run 0 misdeal replay sent.md --update --partial --hashes-only
cut_off "$(sed -e '0,/^saw.*/s//& # cut/' -e '/^end/d' short.trace)" | cmp - sent.md

# A file that needs no change, or that fails for another reason, is left alone.
inode=$(stat -c %i game.trace)
run 0 misdeal replay game.trace --update
same "$(stat -c %i game.trace)" "$inode"
sed 's/^end/expect over = no\nend/' game.trace | tee before.trace >failing.trace
run 1 misdeal replay failing.trace --update --plugin "$generous" --hashes-only
cmp failing.trace before.trace
run 2 misdeal replay - --update <game.trace
has err 'only a file can be updated'

# So is one that cannot be written whole.
mkdir full && cp changes.trace full/
run 2 bash -c 'ulimit -f 1 && exec "$@"' - \
    "$MISDEAL" replay full --update --plugin "$generous" --hashes-only
cmp full/changes.trace changes.trace
same "$(ls -A full)" changes.trace

# The script for `git bisect run`, as the manual prints it.
sed -n '/^#!\/bin\/sh/,/^```/p' "$MISDEAL_SOURCE/docs/divergence.md" | sed '$d' >bisect.sh
mkdir -p bin build/lib/misdeal
ln -s "$MISDEAL" bin/misdeal
printf '#!/bin/sh\ntest ! -e broken\n' >bin/cmake && chmod +x bin/cmake
step() { PATH=$PWD/bin:$PATH sh bisect.sh "$@"; }
cp "$MISDEAL_TEST_PLUGINS/toy.so" build/lib/misdeal/dominion.so
run 0 step game.trace
cp "$generous" build/lib/misdeal/dominion.so
run 1 step game.trace
run 125 step missing.trace
touch broken
run 125 step game.trace
