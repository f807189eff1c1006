# The example of docs/how-to/traces.md. The assistant is a look-up table, not a model, and its cases and trace are made up.
name: shop-desk

target:
  type: command
  command: [sh, answer.sh]
  files: [answer.sh, answers.txt]

suites:
  - name: questions
    cases: questions.csv
    graders: [contains]
  - name: incidents
    kind: sentinel
    cases:
      - id: gift # It once named a fee.
        input: What does gift wrapping cost?
        expected: is free
    graders: [contains]
  - name: production
    kind: representative
    cases: production.jsonl
    graders: [contains]
