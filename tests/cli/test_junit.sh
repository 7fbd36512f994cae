#!/usr/bin/env bash
# JUnit reports of replay, fuzz and merge.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

toy=$MISDEAL_TEST_PLUGINS/toy.so
faulty=$MISDEAL_TEST_PLUGINS/faulty

# value XPATH: prints a string from report.xml, which must be well-formed.
value() {
    xmllint --xpath "string($1)" report.xml
}

mkdir traces
printf 'misdeal 1\ngame toy\np1 pass\n' >good
cat good good >traces/twice.trace
cat good - <<<'expect p1.score = 7' >$'traces/<b>&"\xff\x1b.trace'
cat good - <<<'p2 dance' >traces/typo.trace
run 2 misdeal replay traces --plugin "$toy" --skip pure --junit report.xml
same "$(value 'concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors)')" 411
same "$(value '//testcase[failure]/@name')" 'traces/<b>&"��.trace'
same "$(value 'concat(//testcase[failure]/@classname, ":", //testcase[failure]/@line)')" toy.replay:4
[[ $(value //failure/@message) == *p1.score* && $(value //error) == traces/typo.trace:4:* ]] ||
    fail "a failure or an error is not told"
same "$(value '//testcase[3]/@name')" "traces/twice.trace (2)"
same "$(value '//testcase[3]/system-out' | head -n 1)" "Waived or skipped: pure"
run 2 misdeal replay good --plugin "$toy" --junit good/report.xml

# A finding is a failure that holds its trace, a known one is skipped, and a clean run has a case.
run 0 misdeal fuzz "$toy" --games 10 --junit new/folder/report.xml
mv new/folder/report.xml .
same "$(value 'concat(//testsuite/@tests, //testsuite/@failures, //testcase/@classname)')" 10toy.fuzz
run 1 misdeal fuzz "$faulty/loses_card.so" --games 50 --out known
run 1 misdeal fuzz "$faulty/has_two_faults.so" --games 100 --known known --junit report.xml
same "$(value '//testcase[skipped]/@name')" invariant/census/Dagger
same "$(value '//testcase[failure]/@name')" promise/scores-its-worth/Crown
value //failure >quoted.trace
run 1 misdeal replay quoted.trace --plugin "$faulty/has_two_faults.so"
run 0 misdeal merge known findings -o merged --junit report.xml
same "$(value //testsuite/@failures)" 2
run 2 misdeal fuzz "$toy" --option rounds=many --junit report.xml
same "$(value //testsuite/@errors)" 1
