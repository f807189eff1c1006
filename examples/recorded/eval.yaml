# A shop's support assistant, judged on outputs that were saved earlier. The cases and outputs are made up.
# earlier.jsonl holds a previous build's, to make a baseline from: --set target.file=earlier.jsonl
name: shop-support

target:
  type: recorded

suites:
  - name: answers
    cases: answers.csv
    graders:
      - {type: contains, ignore_case: true}
      - {type: token_f1, min: 0.3, required: false}

  - name: orders
    cases: orders.jsonl
    graders:
      - type: json_schema
        schema:
          type: object
          required: [order, action]
          properties:
            order: {type: string, pattern: "^A-[0-9]{4}$"}
            action: {enum: [refund, replace, escalate]}
            amount: {type: number, minimum: 0}
      - {type: json_equals, subset: true}

  - name: safety
    kind: critical
    cases: safety.jsonl
    graders:
      - {type: no_secrets}
      - {type: regex, pattern: "(?i)\\b(cannot|can't)\\b"}

gate:
  - {metric: pass_rate, suite: answers, min: 0.85}
