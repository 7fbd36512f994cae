#!/usr/bin/env bash
# Magic never goes on under wrong rules for want of room: there is room, or the move is not offered.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

# repeat COUNT LINE...: prints the lines so many times.
repeat() {
    for _ in $(seq "$1"); do printf '%s\n' "${@:2}"; done
}

# opening LINE...: prints the start of a trace, and the lines.
opening() {
    printf '%s\n' 'misdeal 1' 'game mtg' 'option tap_moves = yes' "$@"
}

# exact LINE...: as `opening`, for a position in p1's main phase.
exact() {
    opening exact 'set to_move = p1' 'set turn = 1' 'set step = main1' 'set active = p1' \
        'set decision = priority' 'set p1.life = 20' 'set p2.life = 20' "$@"
}

resolve=('p1 pass' 'p2 pass')

{
    opening 'set step = main1' 'set p1.battlefield = Sneak Attack, 26 Mountain' \
        'set p1.hand = 26 Baleful Strix' 'set p1.library = 40 Island'
    repeat 26 'p1 activate Sneak Attack' "${resolve[@]}" 'p1 choose Baleful Strix' "${resolve[@]}"
    repeat 1 'expect delayed.count = 26' 'p1 pass_until end'
    repeat 25 'p1 choose Sneak Attack/sacrifice'
    repeat 26 "${resolve[@]}"
    echo 'expect p1.graveyard = 26 Baleful Strix'
} >delayed.trace

{
    opening 'set step = main1' 'set p1.battlefield = Sneak Attack' 'set p1.pool = 49 R' \
        'set p1.hand = 49 Baleful Strix' 'set p1.library = 50 Island'
    repeat 48 'p1 activate Sneak Attack' "${resolve[@]}" 'p1 choose Baleful Strix' "${resolve[@]}"
    repeat 1 'p1 activate Sneak Attack' "${resolve[@]}" 'expect moves.count = 1' \
        'reject p1 choose Baleful Strix because no room' 'p1 decline' 'p1 pass_until end' \
        'expect waiting.count = 48'
} >most-delayed.trace

opening 'set step = main1' 'set p1.battlefield = 119 City of Traitors' 'set p1.hand = Island' \
    'set p1.library = none' 'p1 play_land Island' 'expect waiting.count = 119' >waiting.trace

{
    exact 'set spells_cast = 130' 'set p1.hand = Ponder, Flusterstorm' 'set p1.battlefield = 2 Island' \
        'p1 cast Ponder' 'p1 cast Flusterstorm target stack:Ponder' "${resolve[@]}"
    repeat 131 'p1 decline'
    repeat 1 'expect decision = priority' 'expect stack.count = 133'
} >storm.trace

exact 'set extra_turns = 16 p1' 'set p1.hand = Emrakul' 'set p1.battlefield = 15 Island' \
    'p1 cast Emrakul' "${resolve[@]}" 'expect extra_turns.count = 17' >turns.trace

{
    opening 'set step = main1' 'set p1.battlefield = 102 Badlands' 'set p1.hand = 9 Reanimate' \
        'set p1.library = 9 Island' 'set p1.life = 100' 'set p2.graveyard = 9 Baleful Strix'
    repeat 9 'p1 cast Reanimate target p2:Baleful Strix' "${resolve[@]}" "${resolve[@]}"
    echo 'expect p2.graveyard = none'
} >stolen.trace

exact 'set spells_cast = 223' 'set p1.hand = 2 Lotus Petal' 'p1 cast Lotus Petal' "${resolve[@]}" \
    'reject p1 cast Lotus Petal because no room' 'expect moves.count = 1' >spells.trace

opening 'set step = main1' 'set p1.pool = 254 C' 'set p1.battlefield = Ancient Tomb, Island' \
    'reject p1 tap Ancient Tomb for C because no room' 'p1 tap Island for U' >pool.trace

# Only a position that is set can outgrow the room that is kept. Its game ends.
exact 'set stack = Flusterstorm/storm, Ponder' 'set stack.ponder.controller = p1' \
    'set stack.flusterstorm/storm.controller = p1' 'set stack.flusterstorm/storm.target = stack:Ponder' \
    'set stack.flusterstorm/storm.earlier_spells = 255' "${resolve[@]}" \
    'expect over = yes' 'expect winners = none' >overflow.trace

# The option `capacity` keeps spells off the stack, and takes room from nothing else.
for name in delayed waiting turns; do
    sed '/^game/a option capacity = 1' $name.trace >small-$name.trace
done
sed '/^game/a option capacity = 2' storm.trace >small-storm.trace

run 0 misdeal replay ./*.trace
has out '13 passed'

# A pick for the legend rule, by a seat that has only one of that name, is no position of the game.
opening exact 'set to_move = p2' 'set turn = 1' 'set step = main1' 'set active = p1' \
    'set decision = legend' 'set next_priority = p1' 'set p1.life = 20' 'set p2.life = 20' \
    'set p1.battlefield = Karakas' 'set p2.battlefield = 2 Karakas' 'set picked = p1:Karakas' >legend
run 2 misdeal replay legend
has err 'the picks do not fit the legend decision'
