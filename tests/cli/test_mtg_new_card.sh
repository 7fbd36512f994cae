#!/usr/bin/env bash
# The cards of "Adding a card" in docs/mtg.md work as printed, and change no old game.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

# block LANGUAGE: prints the fenced block of that language under "Adding a card".
block() {
    sed -n '/^## Adding a card/,$p' "$MISDEAL_SOURCE/docs/mtg.md" |
        sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}"
}

cp -R "$MISDEAL_SOURCE/plugins/mtg" source
block c >source/cards/newcomers.c
block text >helix.trace
card_files=$(printf ';%s' source/cards/*.c)
run 0 cmake "-DCARD_FILES=${card_files#;}" -DOUTPUT=source/card_index.inc \
    -P "$MISDEAL_SOURCE/cmake/CardIndex.cmake"
run 0 "${CC:-cc}" -std=c11 -shared -fPIC -fvisibility=hidden -I "$MISDEAL_SOURCE/core/include" \
    -I source source/*/*.c -o mtg.so

run 0 misdeal replay --plugin ./mtg.so helix.trace
has helix.trace "cast Lightning Helix"
run 0 misdeal replay --plugin ./mtg.so --hashes-only "$MISDEAL_SOURCE/corpus/mtg/games"
run 2 misdeal record ./mtg.so --rules 1 --seed 1 --option "deck1=60 Plateau"
has err "Plateau came with rules 2"
run 0 misdeal fuzz ./mtg.so --card "Lightning Helix" --card "Vampire Nighthawk" --card Plateau \
    --games 40 --max-moves 300 --seed 1 --json
json '.[-1].unreached | map(select(test("Helix|Nighthawk|Plateau"))) == []'
