#!/usr/bin/env bash
# Fuzzing or merging into a folder again loses nothing of the user's, and piles nothing up.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

toy=$MISDEAL_TEST_PLUGINS/toy.so
late=$MISDEAL_TEST_PLUGINS/faulty/loses_card_late.so
early=$MISDEAL_TEST_PLUGINS/faulty/loses_card.so
name='toy-invariant-census-dagger'

# fuzz PLUGIN OUT [FLAG...]
fuzz() {
    run 1 misdeal fuzz "$1" --games 3000 --seed 1 --first --out "$2" "${@:3}"
}

traces() {
    find "$1" -name '*.trace' | wc -l
}

fuzz "$late" original
fuzz "$early" shorter
for edited in $name.trace $name.small.trace; do
    for command in fuzz merge; do
        rm -rf night
        cp -R original night
        echo '# Seen at the club on Friday too.' >>"night/$edited"
        cp "night/$edited" kept
        for seed in 1 2; do
            case $command in
            fuzz) fuzz "$early" night --seed $seed ;;
            merge) run 0 misdeal merge shorter -o night ;;
            esac
            cmp "night/$edited" kept
            same "$(traces night)" 2
            same "$(jq -c '[.findings[].file, .earlier]' night/summary.json)" "[\"$name.trace\",null]"
            same "$(jq '.findings[0].moves' night/summary.json)" \
                "$(grep -c '^\(try \)\?p[12] ' night/$name.trace)"
        done
    done
done

# An edited finding that no longer fails stays, and one file beside it serves from then on.
cp -R shorter stale
echo '# Fixed on Monday.' >>stale/$name.trace
cp stale/$name.trace kept
for seed in 1 2 3; do
    fuzz "$late" stale --seed $seed --no-shrink
    cmp stale/$name.trace kept
    same "$(traces stale)" $(($(traces shorter) + 1))
done
run 1 misdeal replay "stale/$(jq -r '.findings[0].file' stale/summary.json)" --plugin "$late"

# Other files that have a finding's name stay too.
for own in $name.trace $name.small.trace; do
    rm -rf taken joined
    mkdir taken joined
    echo mine | tee "taken/$own" >"joined/$own"
    for _ in 1 2; do
        fuzz "$late" taken
        run 0 misdeal merge original -o joined
    done
    same "$(cat "taken/$own" "joined/$own" | xargs) $(traces taken) $(traces joined)" 'mine mine 3 3'
done

# The known findings may lie in the folder that gets the new ones.
fuzz "$MISDEAL_TEST_PLUGINS/faulty/has_two_faults.so" shorter --known shorter
has out '1 finding, 1 known'
lacks out 'earlier runs'

# A clean run tells of the findings that are still in its folder.
run 0 misdeal fuzz "$toy" --games 10 --seed 1 --out original
has out 'No findings; the folder also has 1 of earlier runs'
same "$(jq -r '.earlier[].file' original/summary.json)" $name.trace
