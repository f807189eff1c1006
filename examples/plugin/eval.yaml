# A made-up vendor's model and grader. The stand-in for its service repeats what it is asked.
# After `mvn install` in Trialgate's checkout, in this folder:
#
#   mvn package
#   java src/test/java/com/acme/StandIn.java 8790 &
#   trialgate run --plugins target
name: acme

target:
  type: acme
  model: anvil-1
  base_url: http://127.0.0.1:8790
  prompt: "Hello, {{input}}."

suites:
  - name: greetings
    graders:
      - {type: max_words, limit: 3}
      - {type: contains}
    cases:
      - {input: Lisbon, expected: "Hello, Lisbon"}
      - {input: New York, expected: "Hello, New York"}
