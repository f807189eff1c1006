# The tickets are made up. ReleaseTest supplies the target.
name: triage
suites:
  - name: routing
    cases: tickets.jsonl
    graders:
      - {type: json_schema, schema_file: route.schema.json}
      - {type: equals, actual: /output/team}
gate:
  - {metric: pass_rate, min: 0.75}
