# The eval that github.yml and gitlab.yml run. The cases are made up.
name: ticket-router

target:
  type: command
  command: [python3, app.py]
  files: [app.py]

suites:
  - name: routing
    cases: tickets.csv
    graders: [{type: equals}]

gate:
  - {metric: pass_rate, min: 0.7}
  - {metric: pass_rate, max_drop: 0}
