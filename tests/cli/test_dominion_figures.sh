#!/usr/bin/env bash
# The named bots win as often, and take as long, as they do in pyminion 0.5.0, an independent
# engine. Its figures are from 5,000 games a row (20,000 for council_room).
# The tolerances are meant for GAMES=20000; the default is a stricter and quicker test.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

while read -r bots wins shared rounds; do
    run 0 misdeal sim dominion --bot "$bots" --games "${GAMES:-3000}" --seed 1 --measure turn --json
    shares=".[0] | .games as \$games | [.wins[], .shared] | map(100 * . / \$games)"
    jq -c -s "[.[0].bots, ($shares), .[0].measures.turn.mean]" out
    json '.[0].unfinished == 0'
    json "[($shares), [$wins, $shared]] | transpose | all(.[0] - .[1] | fabs <= 3)"
    json ".[0].measures.turn.mean - $rounds | fabs <= 0.10"
done <<'END'
big_money,big_money                      24.8,43.1            32.1  17.39
smithy,big_money                         49.1,17.3            33.6  16.41
big_money,smithy                         7.7,69.9             22.4  16.41
witch,big_money                          93.4,4.1             2.5   18.04
militia,big_money                        48.3,20.4            31.2  18.17
council_room,big_money                   39.4,23.8            36.9  15.64
big_money,big_money,big_money            28.1,21.1,26.4       24.4  17.56
big_money,big_money,big_money,big_money  21.8,20.1,16.5,18.4  23.2  15.22
END
