# Turns the array of all that measure_fault.sh printed into two Markdown tables.

def row: "| " + join(" | ") + " |";
def head: row, (map("---") | row);
def distinct: reduce .[] as $item ([]; if index([$item]) then . else . + [$item] end);
def seconds: if . < 0.01 then "<0.01 s" else "\(. * 100 | round / 100) s" end;
def percentile($share): sort | .[(length * $share | ceil) - 1];
def or_dash(figure): if length == 0 then "-" else figure | tostring end;
def title: {libfuzzer: "libFuzzer", afl: "AFL++"}[.] // .;

def cell:
  if .found then
    "`\(.law)`, \(.cpu_seconds | seconds), \(.moves) move\(if .moves == 1 then "" else "s" end)"
    + if .verified then "" else ", **does not tell the builds apart**" end
  elif .other_laws == [] then "miss"
  else "miss (only `\(.other_laws | join("`, `"))`)"
  end;

def totals:
  length as $count | first.engine as $engine | map(select(.found))
  | [($engine | title),
     "\(length) of \($count)",
     "\(map(select(.cpu_seconds <= 1)) | length)",
     or_dash(map(.moves) | percentile(0.5)),
     or_dash(map(.moves) | percentile(0.9)),
     or_dash(map(.shrink_seconds) | max | seconds),
     "\(map(select(.verified)) | length) of \(length)"];

. as $results
| (map(.engine) | distinct) as $engines
| (["Fault"] + ($engines | map(title)) | head),
  (map(.id) | distinct[] as $id | [$id] + ($results | map(select(.id == $id) | cell)) | row),
  "",
  (["Engine", "Found", "Within 1 s", "Moves, median", "Moves, nine in ten", "Slowest shrinking",
    "Fails patched, passes real"] | head),
  ($engines[] as $engine | map(select(.engine == $engine)) | totals | row)
