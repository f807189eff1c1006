name: warm-up-model
target: {type: openai, model: stand-in, system: Be brief., prompt: 'Q: {{input}}', retries: 0, price: {input: 1, output: 1}}
suites:
  - name: sums
    trials: 2
    timeout: 10s
    graders: [{type: number}]
    cases: [{input: 6 times 7, expected: 42}]
