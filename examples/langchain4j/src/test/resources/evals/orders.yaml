# The orders are made up. ReleaseTest supplies the target and the rule.
name: orders
suites:
  - name: reading
    cases: orders.csv
    map: {input: message, expected: item}
    trials: 2
    graders:
      - type: json_schema
        schema: {type: object, required: [item, quantity], properties: {quantity: {type: integer, minimum: 1}}}
      - {type: equals, actual: /output/item}
