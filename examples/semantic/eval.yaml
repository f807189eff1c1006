# Shows what an embedding model can tell apart. The sentences are made up, and model-labelled.
#
#   trialgate run examples/semantic/eval.yaml --set embedding.base_url=URL --set embedding.model=NAME
#
# Only the outputs tagged "paraphrase" mean what their answer key means. The suite decides nothing, so the run is ungated.
name: semantic
target: {type: recorded}
embedding: {type: openai, model: all-minilm, base_url: "http://localhost:11434/v1"}
suites:
  - name: pairs
    kind: capability
    cases: pairs.csv
    graders: [{type: semantic, min: 0.6}]
