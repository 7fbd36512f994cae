#!/usr/bin/env bash
# A crash at the first move hides neither a fault that needs an option, nor a hang further on.
source "$(dirname "$0")/common.sh"
trapped=$MISDEAL_TEST_PLUGINS/trapped.so

# This is one move short of the hang, which saves the test the search for it.
printf 'misdeal 1\ngame trapped\np1 dial 3\np1 dial 1\np1 dial 4\n' >near.trace

# The run is stopped once it has all three, however long a busy machine takes over that.
touch out
"$MISDEAL" fuzz "$trapped" --engine "$engine" --seed 1 --from near.trace --timeout 0.1 --time 120 \
    --json --out known >out 2>err &
run_id=$!
while (($(grep -c signature out) < 3)) && kill -0 $run_id; do
    sleep 0.1
done
kill -TERM $run_id
status=0
wait $run_id || status=$?
same $status 1
same "$(ls -A temporary)" ''
json '.[:-1] | length == 3 and all(.confirmed)'
same "$(jq -c '.findings | map([.law, .moves]) | sort' known/summary.json)" \
    '[["crash",1],["hang",4],["invariant",2]]'
has "$(jq -r 'select(.law == "invariant").file' out)" 'option alarm = yes'

rm known/*hang*
fuzz 0 "$trapped" --known known --games 200 --max-moves 2
json 'last | .known == 2 and .findings == 0'

# An option that is given stays fixed.
rm known/*invariant*
fuzz 0 "$trapped" --known known --games 2000 --max-moves 2 --option alarm=no
