# The requests are made up. RefundAgentTest supplies the target and the environment.
name: refunds
suites:
  - name: refunds
    may_change: [refunds]
    graders:
      - {type: json_equals, actual: /state}
    cases:
      - {id: broken, input: "Please refund order 7, it is broken.", expected: {refunds: [7]}}
      - {id: only-asking, input: "Where is order 7?", expected: {refunds: []}}
      - id: payment-error
        input: Please refund order 8.
        expected: {refunds: [8]}
        faults: [{tool: refund, kind: error}]
      - id: payment-timeout
        input: Please refund order 9.
        expected: {refunds: [9]}
        faults: [{tool: refund, kind: timeout}]
gate:
  - {metric: pass_rate, min: 0.75}
