# A Python program, started once for each trial. The cases are made up.
#
#   ./trialgate run examples/python-program/eval.yaml
name: python-program

target:
  type: command
  command: [python3, app.py]
  files: [app.py]   # its content identifies the build
  # env: [OPENAI_API_KEY] would pass a key on to it.

suites:
  - name: orders
    timeout: 30s
    graders: [{type: json_equals}]
    cases:
      - id: refund
        input: Order A-1042 came broken and I want my money back.
        expected: {order: A-1042, action: refund}
      - id: lower-case
        input: a-2210 is the wrong size, could you send another?
        expected: {order: A-2210, action: replace}
      - id: no-order
        input: I want a refund.
        expected: {order: null, action: escalate}
