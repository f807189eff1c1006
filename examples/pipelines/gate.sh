#!/bin/sh
# Runs the eval with these options, writes its reports, and exits with the decision.
mkdir -p reports
trialgate run eval.yaml "$@" --json >reports/run.json
status=$?
[ -s reports/run.json ] || exit "$status" # No run was made.

# In a shared store, 'latest' may be another job's run.
python3 -c 'import json, sys; print(json.load(sys.stdin)["run"])' <reports/run.json >reports/run-id
run=$(cat reports/run-id)
trialgate show "$run"
trialgate report "$run" --format markdown -o reports/summary.md
trialgate report "$run" --format junit -o reports/junit.xml
trialgate report "$run" --format html -o reports/report.html
exit "$status"
