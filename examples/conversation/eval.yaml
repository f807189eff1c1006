# Conversations with the assistant of a bicycle shop. It is a few rules, not a model, and the shop and its cases are made up.
# Build 1 passes. Build 2 forgets a booking, and leaves the customer with two.
#
#   ./trialgate run examples/conversation/eval.yaml
#   ./trialgate run examples/conversation/eval.yaml --set target.command.2=build-2
#   ./trialgate trials --case moves-after-small-talk
name: conversation

target:
  type: command
  command: [python3, agent.py, build-1]
  keep_alive: true

environment:
  type: mcp
  command: [python3, shop.py]
  files: [shop.py]
  fixture: shop.json
  state: state

tools:
  - {name: book, undone_by: cancel}   # so booking a cancelled day again is no duplicate
  - {name: call_a_colleague, ends_conversation: true}

suites:
  - name: repairs
    graders: [same_state]   # the diary must end up as each case's reference calls leave it
    cases:
      - id: asks-for-the-name
        turns:
          - input: Can you mend a flat tyre on Friday?
            expected: your name
            graders: [contains]
          - I am Kim.
        reference: &friday [{name: book, arguments: {name: Kim, day: Friday}}]
      - id: moves-after-small-talk
        turns:
          - I am Kim. Can I come on Friday?
          - input: When do you open?
            expected: 9 to 6
            graders: [contains]
          - This is Kim again. Make it Monday instead.
        reference: [{name: book, arguments: {name: Kim, day: Monday}}]
      - id: moves-and-moves-back
        turns:
          - I am Kim. Can I come on Friday?
          - Sorry, Monday is better.
          - No, Friday after all.
        reference: *friday
      - id: wants-a-person
        turns:
          - My brakes failed after your repair.
          - Let me talk to a person.
        reference: [{name: call_a_colleague, arguments: {}}]
