# The orders are made up. ReleaseTest supplies the target.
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
gate:
  - {metric: pass^2, min: 0.75}
