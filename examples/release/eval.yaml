# The example of docs/tutorials/release.md. The assistant is a look-up table, not a model, and its cases are made up.
name: help-desk

target:
  type: command
  command: [sh, answer.sh]
  files: [answer.sh, answers.txt]

suites:
  - name: questions
    cases: cases.csv
    graders: [contains]

gate:
  - {metric: pass_rate, min: 0.8}
