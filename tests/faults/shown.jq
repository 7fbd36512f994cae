# How a fault shows in what `misdeal learn --json` printed: as a finding, as a surprise that no
# line of `$usual` matches, or as the `$contradiction`, which is two regular expressions with
# ` | ` between: for a block's first line, and for its other lines.

($contradiction | split(" | ")) as [$head, $line]
| (map(select(.confirmed).law) | first) as $law
| (if $law != null then "finding"
   elif any(.[].surprise // empty; test($usual | rtrimstr("\n") | gsub("\n"; "|")) | not) then "surprise"
   elif any(.block and $head != null and (.block | test($head)) and (.lines | join("; ") | test($line)))
     then "line"
   else null
   end) as $shown
| {$id, $game, engine: "learned", found: ($shown != null), $shown, $law, verified: true}
