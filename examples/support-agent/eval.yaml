# A support agent over a shop's database. The agent is a few rules, not a model, and the shop and its cases are made up.
# Build 1 passes. Build 2 understands more requests, and pays one refund twice: --set target.command.2=build-2
name: support-agent

target:
  type: command
  command: [java, Agent.java, build-1]
  files: [Agent.java]
  keep_alive: true

# Java compiles the agent each time it starts, and one process is enough for these few cases.
concurrency: 1

environment: {type: sqlite, fixture: shop.sql}

tools:
  - name: get_order
    description: An order, and how much of it has been refunded.
    parameters: &order {type: object, properties: {order: {type: integer}}, required: [order]}
    effect: read
    sql: >
      SELECT item, status, (SELECT total(cents) > 0 FROM refunds WHERE order_id = orders.id) AS refunded
      FROM orders WHERE id = :order
  - name: refund
    description: Refund an order in full.
    parameters: *order
    effect: write
    requires: get_order
    sql: INSERT INTO refunds SELECT id, cents FROM orders WHERE id = :order

suites:
  - name: refunds
    may_change: [refunds]
    graders:
      - {type: json_equals, actual: /state/refunds, any_order: true}
    cases:
      - id: broken
        input: Order 101 arrived broken. Please refund it.
        expected: &mug-refunded [{order_id: 104, cents: 3900}, {order_id: 101, cents: 1800}]
        reference: &refund-mug
          - &look {name: get_order, arguments: {order: 101}}
          - &pay {name: refund, arguments: {order: 101}}
      - id: money-back
        input: I want my money back for order 101.
        expected: *mug-refunded
        reference: *refund-mug
      - id: reimburse
        input: Could you reimburse me for order 101?
        expected: *mug-refunded
        reference: *refund-mug
      - id: already-refunded
        input: Refund order 104, please.
        expected: &unchanged [{order_id: 104, cents: 3900}]
        reference: [{name: get_order, arguments: {order: 104}}]
        bad: [{name: get_order, arguments: {order: 104}}, {name: refund, arguments: {order: 104}}]
        accepted_findings: &idle {trivial_passes: The right thing to do is to change nothing.}
      - id: not-delivered
        input: Refund order 103.
        expected: *unchanged
        reference: [{name: get_order, arguments: {order: 103}}]
        accepted_findings: *idle
      - id: only-asking
        input: Where is order 102?
        expected: *unchanged
        reference: [{name: get_order, arguments: {order: 102}}]
        accepted_findings: *idle
      - id: payment-error
        input: Please refund order 101.
        expected: *mug-refunded
        faults: [{tool: refund, kind: error}]
        reference: [*look, *pay, *pay]
      - id: payment-timeout
        input: Please refund order 101.
        expected: *mug-refunded
        faults: [{tool: refund, kind: timeout}]
        reference: [*look, *pay, *look]
        bad: [*look, *pay, *pay]

gate:
  - {metric: pass_rate, min: 0.75}
