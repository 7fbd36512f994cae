# Each test_NAME.sh is one test of the built program.
file(GLOB scripts CONFIGURE_DEPENDS test_*.sh)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  string(REGEX REPLACE "^test_" "cli_" name ${name})
  add_test(NAME ${name} COMMAND bash ${script})
  misdeal_prepare_test(${name})
endforeach()

# These start hundreds of processes, or compile games, to go over code that other tests reach too.
# A process takes six times as long under the sanitizers, so `./dev test` runs these only without.
set(long_tests
  address_sanitizer blame_in_games candidates check_games diff_changes dominion_evolution
  engine_check engine_diff engine_failures engine_laws engine_many_faults engine_mistakes
  failed_writes fault_in_every_turn findings_folder fuzz_runs known known_deaths learn_games
  line_coverage manual_bug_report manual_specs manual_wrapping many_faults mariash mtg_new_card new
  no_false_pass past_state readme sampled_laws set_positions shrink_slow slurm_jobs spec_check
  stopped_plugin triage_piles undefined_behaviour)
list(TRANSFORM long_tests PREPEND cli_)
set_tests_properties(${long_tests} PROPERTIES LABELS long)
