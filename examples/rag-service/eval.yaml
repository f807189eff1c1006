# A service that retrieves passages and cites them. service.py is a stand-in for yours, and the cases are made up.
#
#   python3 examples/rag-service/service.py &
#   ./trialgate run examples/rag-service/eval.yaml
name: rag-service

target:
  type: http
  url: http://127.0.0.1:8321/ask
  identity: {build: stand-in-1}   # a commit, an image digest, the version of the index
  body: {question: "{{input}}"}
  output: /answer
  retrieved: /sources

suites:
  - name: answers
    timeout: 30s
    graders:
      - {type: contains}
      - {type: citations}
      # Tells a wrong passage from a wrong answer.
      - {type: equals, name: best_source, actual: /retrieved/0/id, expected: /metadata/source}
    cases:
      - {id: returns, input: "When can I return goods?", expected: 30 days, metadata: {source: returns}}
      - {id: shipping, input: "When is shipping free?", expected: 50 euros, metadata: {source: shipping}}
      - {id: warranty, input: "How long is the warranty?", expected: two years, metadata: {source: warranty}}
      - {id: payment, input: "Can I pay by card?", expected: by card, metadata: {source: payment}}

gate:
  - {metric: latency_p95, max: 5000}
