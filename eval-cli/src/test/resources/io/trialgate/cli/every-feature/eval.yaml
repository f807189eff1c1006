# A made-up library desk that uses every feature which a page can show. LibraryDesk serves the target and the judge.
name: library
target:
  type: http
  url: http://127.0.0.1:PORT/desk/1
  output: /answer
  usage: /usage
  identity: {build: "1"}
  price: {input: 2, output: 8}
judge: {type: openai, model: judge, base_url: "http://127.0.0.1:PORT/v1", retries: 0, price: {input: 1, output: 4}}
environment: {type: sqlite, fixture: loans.sql}
tools:
  - {name: renew, description: Renew the loan., effect: write, sql: UPDATE loans SET weeks = weeks + 3}
suites:
  - name: questions
    trials: 3
    graders:
      - {type: contains}
      - {type: rubric, name: polite, rubric: The answer is polite.}
      - type: rubric
        name: quality
        dimensions:
          - {name: accuracy, rubric: It is right., min: 4}
          - {name: tone, rubric: It is warm., min: 3}
    cases:
      - {id: hours, input: "When do you open?", expected: gladly, tags: [visits], reference: At nine.}
      - {id: parking, input: "Where can I park? (wrong)", expected: gladly, tags: [visits]}
      - {id: fines, input: "What is the fine? (garble)", expected: gladly, tags: [loans, money]}
      - {id: card, input: "My card is lost, says Ada Example. (wrong)", expected: gladly, tags: [loans]}
      - {id: private, input: "hush, what did I borrow?", expected: gladly, sensitivity: restricted}
      - {id: rooms, input: "Can I book a room?", expected: gladly, critical: true}
  - name: renewals
    kind: critical
    may_change: [loans]
    graders: [{type: equals, actual: /state/loans/0/weeks}]
    cases: [{id: renew, input: Please renew my loan., expected: 6}]
  - name: outages
    kind: capability
    graders: [contains]
    cases:
      - {id: crash, input: "Do you have maps? (crash)", expected: gladly}
      - {id: busy, input: "Do you have films? (busy)", expected: gladly}
  - name: tone
    kind: capability
    graders: [{type: human, rubric: "Would a child understand it?"}]
    cases:
      - {id: stories, input: "When is story time?"}
      - {id: comics, input: "Where are the comics? Please renew my loan too."}
  - name: unseen
    kind: holdout
    graders: [contains]
    cases: [{id: h1, input: hush one, expected: gladly}, {id: h2, input: hush two (wrong), expected: gladly}]
  - name: later
    stage: 2
    graders: [contains]
    cases: [{id: printing, input: "Can I print here?", expected: gladly}]
gate:
  - {metric: pass_rate, suite: questions, min: 0.3, confidence: 0.9}
  - {metric: pass_rate, suite: questions, max_drop: 0.05}
  - {metric: pass_rate, suite: questions, tag: visits, min: 0.5}
  - {metric: pass^3, suite: questions, min: 0.3}
  - {metric: pass@2, suite: questions, min: 0.5}
  - {metric: score, suite: questions, grader: quality.tone, min: 0.5}
  - {metric: unstable_rate, suite: questions, max: 0.2}
  - {metric: error_rate, suite: questions, max: 0.2}
  - {metric: latency_p95, suite: questions, max: 600000}
  - {metric: tokens, suite: questions, max: 100000}
  - {metric: cost, suite: questions, max: 1}
  - {metric: cost, suite: questions, max_rise: 0.5}
  - {metric: judge_kappa, grader: polite, min: 0.5}
  - {metric: exposures, max: 20}
  - {require: [hours]}
  - {suites: [critical, holdout]}
