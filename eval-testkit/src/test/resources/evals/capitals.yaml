name: capitals
target: {type: recorded}
suites:
  - {name: europe, cases: capitals.csv, graders: [equals]}
