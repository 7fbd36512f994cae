#!/usr/bin/env bash
# A closed pipe, a full disk and a folder that cannot be written: status 2, a reason, nothing lost.
source "$(dirname "$0")/common.sh"

toy=$MISDEAL_TEST_PLUGINS/toy.so
faulty=$MISDEAL_TEST_PLUGINS/faulty/scores_too_much.so
export MISDEAL_PLUGIN_PATH=$MISDEAL_TEST_PLUGINS

run 0 misdeal record toy --seed 1 -o game.trace
run 1 misdeal fuzz "$faulty" --games 20 --seed 1 --no-shrink --corpus corpus
finding=$(echo findings/*.trace)

# command_line NAME: sets `words` to a command that ends with the flag for where it writes.
command_line() {
    case $1 in
    record) words=(record toy --seed 1 -o) ;;
    record-games) words=(record toy --seed 1 --games 20 -o) ;;
    junit) words=(replay game.trace --junit) ;;
    fuzz) words=(fuzz "$faulty" --games 20 --seed 1 --no-shrink --out) ;;
    corpus) words=(fuzz toy --games 20 --seed 1 --out spare --corpus) ;;
    shrink) words=(shrink "$finding" --plugin "$faulty" -o) ;;
    find) words=(find toy --where 'over = yes' --seed 1 -o) ;;
    diff) words=(diff --old "$toy" --new "$faulty" --games 20 --seed 1 -o) ;;
    merge) words=(merge findings corpus -o) ;;
    report) words=(report game.trace -o) ;;
    play) words=(play toy --seed 1 -o) ;;
    esac
}

# on_full_disk ARGUMENT...: no file can grow. What is printed goes through a pipe, to `out`.
on_full_disk() {
    (ulimit -f 0 && misdeal "$@" 2>&1) | cat
}

# ---- Files ----

for name in record junit shrink find diff report play; do
    command_line $name
    rm -f older
    misdeal "${words[@]}" older <<<1 >/dev/null 2>&1 || true
    cp older precious
    run 2 on_full_disk "${words[@]}" older <<<$'1\n1'
    has out 'older: File too large'
    cmp older precious
    run 2 misdeal "${words[@]}" older/new </dev/null
    has err older
    has err 'Not a directory'
done

# What took a search to make is printed instead.
for name in shrink find diff; do
    command_line $name
    run 2 misdeal "${words[@]}" /dev/full
    has err '/dev/full: No space left on device'
    mv out printed.trace
    run 0 misdeal replay printed.trace --plugin "$toy"
done

sed 's/^start @.*/start @0000000000000000/' game.trace | tee stale.trace >stale.copy
run 2 on_full_disk replay --update stale.trace
has out 'File too large'
cmp stale.trace stale.copy

# The disk fills up during a game.
with_small_files() {
    (ulimit -f 1 && misdeal "$@" 2>&1) | cat
}
run 2 with_small_files play dominion --seed 1 -o kept.trace < <(yes 1 | head -n 40)
sed -n '/^The trace could not be kept/,$p' out >printed.trace
run 0 misdeal replay printed.trace --hashes-only
has out '(40 moves;'
run 0 misdeal replay kept.trace --hashes-only

# ---- Folders ----

inputs=$(cat findings/* corpus/* | cksum)
for name in record-games fuzz corpus merge; do
    command_line $name
    run 2 on_full_disk "${words[@]}" folder
    has out 'File too large'
    same "$(find folder -type f)" ''
    run 2 misdeal "${words[@]}" older/folder
    has err 'older/folder'
    has err 'Not a directory'
done
run 2 on_full_disk merge findings -o findings
run 2 on_full_disk fuzz toy --games 20 --seed 2 --out spare --corpus corpus
same "$(cat findings/* corpus/* | cksum)" "$inputs"
same "$(find . -name '.misdeal-*')" ''

# A finding that cannot be written is printed instead.
for command in 'fuzz --seed 1' 'find --seed 1 --where p1.score>999' check; do
    # shellcheck disable=SC2086 # The command has flags.
    run 2 on_full_disk $command "$faulty" --games 20 --out cramped
    has out 'File too large'
    lacks out 'No findings'
    sed -n '/^ *misdeal 1$/,/^ *try /p' out >printed.trace
    run 1 misdeal replay printed.trace --plugin "$faulty"
done

# In a user namespace of its own, not even root may write to a read-only folder.
unprivileged=(env)
((EUID != 0)) || unprivileged=(unshare --user)
if "${unprivileged[@]}" true; then
    mkdir -m 555 locked
    run 2 "${unprivileged[@]}" "$MISDEAL" merge findings -o locked/deep/down
    has err 'locked/deep/down: Permission denied'
    for flag in --out --corpus --junit; do
        place=locked
        [[ $flag != --junit ]] || place=locked/fuzz.xml
        run 2 "${unprivileged[@]}" "$MISDEAL" fuzz toy --games 20 --seed 1 --out spare $flag $place
        same "$(cat out)" ''
        same "$(grep -c 'locked.*Permission denied' err)" 1
    done
fi

# ---- Standard output ----

exec {closed}> >(:)
wait $!
exec {full}>/dev/full

# into DESCRIPTOR ARGUMENT...
into() {
    misdeal "${@:2}" 1>&"$1"
}

for descriptor in "$closed" "$full"; do
    for name in record shrink find diff report; do
        command_line $name
        run 2 into "$descriptor" "${words[@]}" -
        has err 'cannot write'
    done
    # The files are written all the same.
    for name in junit fuzz merge play; do
        command_line $name
        run 2 into "$descriptor" "${words[@]}" "$name-$descriptor" </dev/null
        has err 'cannot write to standard output'
        [[ -n $(find "$name-$descriptor" -type f -size +0) ]] || fail "$name wrote nothing"
    done
    run 2 into "$descriptor" mcp <<<'{}'
    has err 'cannot write to standard output'
done

# A log that standard output adds to is not replaced.
echo precious >older
misdeal report game.trace -o - >>older
misdeal replay game.trace --junit /dev/stdout >>older
same "$(head -n 1 older)" precious
has older '</html>'
has older '</testsuite'
has older '1 passed'
