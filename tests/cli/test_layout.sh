#!/usr/bin/env bash
# Dependencies point one way, and one job has one mechanism. The order of the harness's folders is
# that of the table in docs/development.md.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

mapfile -t folders < <(sed -nE '/^## The layout/,/^## Reading/ s/^\| .([a-z]+)\/. \|.*/\1/p' \
    "$MISDEAL_SOURCE/docs/development.md")

# may_include FILE HEADER: whether the rules let a source file include a header.
may_include() {
    local folder=${1#*/}
    folder=${folder%%/*}
    case $1:$2 in
    plugins/*:misdeal/plugin[./]*) return 0 ;;
    plugins/*:misdeal/*) return 1 ;;
    plugins/*:*../*) [[ $(realpath -ms "/${1%/*}/$2") == /plugins/"$folder"/* ]] ;;
    plugins/*) return 0 ;;
    core/include/misdeal/plugin*:*) [[ $2 == misdeal/plugin[./]* ]] ;;
    core/*:misdeal/harness*) return 1 ;;
    *:misdeal/*) return 0 ;;
    */include/* | *../*) return 1 ;;
    core/*) [[ $2 == internal/* || $2 == "$folder"/* ]] ;;
    harness/search/*:fuzz/*) return 0 ;;
    harness/*:internal/*) [[ $folder =~ ^(position|laws)$ ]] ;;
    harness/front/*:*.inc | harness/front/*:front/output/* | harness/front/cli/*:front/*) return 0 ;;
    harness/front/*:front/*) [[ $1 == harness/"${2%/*}"/* ]] ;;
    *) [[ " ${folders[*]} " =~ " ${2%%/*} "(.*" ")?"$folder " || $2 == "$folder"/* ]] ;;
    esac
}

# Prints "FILE HEADER" for each include but those of the system's headers.
includes() {
    cd "$MISDEAL_SOURCE"
    grep -rE --include='*.[ch]' '^#include ("|<misdeal/)' core harness plugins |
        sed -E 's/:#include .([^">]*).*/ \1/'
}

# Prints "FOLDER SYMBOL TYPE" for what the library's objects define and use.
symbols() {
    cd "$MISDEAL_SOURCE/harness"
    for folder in "${folders[@]}"; do
        [[ $folder != front && $folder != bridge ]] || continue
        find "$folder" -name '*.c' -printf "$objects/%p.o\0" | xargs -0 nm -gP |
            awk -v folder="$folder" '!/:$/ && NF > 1 { print folder, $1, $2 }'
    done
}

(includes) >includes.txt
has includes.txt 'core/loader/load.c loader/loading.h'
while read -r file header; do
    may_include "$file" "$header" || fail "$file may not include $header"
done <includes.txt

objects=$MISDEAL_BUILD/harness/CMakeFiles/misdeal_internal.dir
for path in "$MISDEAL_SOURCE"/harness/*/; do
    folder=$(basename "$path")
    [[ " include ${folders[*]} " == *" $folder "* ]] ||
        fail "docs/development.md does not list harness/$folder/"
done

# The folders come in order, so a symbol that is defined after another folder used it is too high.
(symbols) >symbols.txt
has symbols.txt 'base misdeal_allocate T'
awk '$3 == "U" && !($2 in user) { user[$2] = $1 }
     $3 ~ /^[BDRT]$/ && $2 in user && user[$2] != $1 { print user[$2] "/ uses " $2 " of " $1 "/" }' \
    symbols.txt >out
[[ ! -s out ]] || fail "a folder of the harness depends on a later one"

# Nor do files depend on each other in a circle, which tsort would refuse.
file_symbols() {
    cd "$MISDEAL_SOURCE"
    find core -name '*.c' -printf "$MISDEAL_BUILD/core/CMakeFiles/misdeal_core.dir/%P.o\0" |
        xargs -0 nm -gPA
    find harness -name '*.c' ! -path 'harness/front/*' ! -path 'harness/bridge/*' \
        -printf "$objects/%P.o\0" | xargs -0 nm -gPA
    (cd harness && find bridge front -name '*.c' -printf "${objects%_internal.dir}.dir/%p.o\0") |
        xargs -0 nm -gPA
}
(file_symbols) | sed 's|.*\.dir/||' >symbols.txt
awk 'NR == FNR { if ($3 ~ /^[BDRT]$/) home[$2] = $1; next }
     $3 == "U" && $2 in home { print $1, home[$2] }' symbols.txt symbols.txt >uses.txt
has uses.txt 'run/runner.c.o: run/history.c.o:'
tsort uses.txt 2>out >/dev/null || fail "some files depend on each other in a circle"

# Only the runner has a loop that plays a game. The replayer's lines are more than moves, and the
# shrinker makes a closing `try` by itself.
awk '$2 == "misdeal_runner_play" && $3 == "U" && $1 !~ /^(replay.moves|shrink.player)/' \
    symbols.txt >out
[[ ! -s out ]] || fail "a file makes moves by itself, where misdeal_runner_run should"

# The harness reaches a game's callbacks through core/calls.h alone.
callbacks='deal|after_set|list|validate|reduce|parse|format|classify|choose|holds|kept|has_promise'
callbacks+='|move_bound|redeal|get|translate|read|write|draw|prompt|label'
! grep -rnE --include='*.[ch]' "(\.|->)($callbacks)\(" "$MISDEAL_SOURCE/harness" >out ||
    fail "the harness calls a game directly"
