# Works out each finding's own fault, from the outcomes that measure_many.sh gathered. $laws has the
# laws that fit each fault of the build.

# Whether an outcome is the trace's own signature, with or without the ending for its symptoms.
def shows($outcome): $outcome == .signature or $outcome == (.signature | sub("#.*"; ""));

# Of a list of faults, those that meet the condition, if there are any.
def prefer(condition): map(select(condition)) as $some | if $some == [] then . else $some end;

# Mending one fault can also spoil the way to another, so that the trace no longer plays. Where that
# leaves a doubt, the finding counts for no fault.
def own:
  .law as $law | (.traces | map(select(shows(.replayed)))) as $traces
  | $laws | keys_unsorted
  | map(. as $id | select($traces != [] and all($traces[]; shows(.without[$id]) | not)))
  | prefer(. as $id | all($traces[]; .without[$id] == "passed"))
  | prefer($laws[.] | index($law))
  | if length == 1 then first else null end;

{$name,
 faults: ($laws | keys_unsorted),
 findings: map(own as $own | {
   signature, $own,
   replayed: (.traces | map(.replayed) | unique | join(" and ")),
   is_itself: all(.traces[]; shows(.replayed)),
   passes_mended: ($own != null and all(.traces[]; .without[$own] == "passed"))})}
| .missed = .faults - [.findings[].own]
