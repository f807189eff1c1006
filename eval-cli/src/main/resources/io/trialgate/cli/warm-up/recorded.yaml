name: warm-up
target: {type: recorded}
suites:
  - name: text
    cases: cases.csv
    graders:
      - {type: contains, ignore_case: true}
      - {type: equals, normalize: true, required: false}
      - {type: number}
      - {type: regex, pattern: '\d'}
      - {type: levenshtein, min: 0.1}
      - {type: rouge, min: 0.1}
  - name: json
    cases: cases.jsonl
    map: {expected: /answer}
    graders:
      - {type: json_equals}
      - {type: number, actual: /output/total, expected: /expected/total}
      - type: json_schema
        schema:
          type: object
          required: [total]
          additionalProperties: false
          properties:
            total: {type: number, minimum: 0}
            state: {enum: [paid, due]}
            items: {type: array, items: {type: string, pattern: '^\w+$'}}
gate:
  - {metric: pass_rate, min: 0.5}
  - {metric: score, min: 0.01, confidence: 0.6}
