# Writes the store that a new format is tested with. From the project's root:
#   JAVA_OPTS=-Duser.name=test ./trialgate run eval-runtime/src/test/stores/eval.yaml --store eval-runtime/src/test/stores/format-N
# Then delete that store's .gitignore.
name: stored
target: {type: recorded}
suites:
  - name: faq
    graders: [equals]
    cases:
      - {id: right, input: "Open today?", expected: "yes", output: "yes", tags: [hours]}
      - {id: wrong, input: "Open tomorrow?", expected: "yes", output: "no"}
      - {id: lost, input: "Open late?", expected: "yes"}
