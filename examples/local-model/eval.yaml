# A model on this machine sorts support tickets, as structured output. The tickets are made up.
#
#   llama-server --model MODEL.gguf --port 8080
#   ./trialgate run examples/local-model/eval.yaml --concurrency 2
#
# Ollama listens on port 11434 and vLLM on 8000. They also need the model's real name:
#   --set target.base_url=http://127.0.0.1:11434/v1 --set target.model=NAME
name: local-model

target:
  type: openai
  base_url: http://127.0.0.1:8080/v1
  model: local
  system: Say which team should handle the ticket. Reply as JSON with the key "team", one of billing, shipping or account.
  prompt: "Subject: {{input.subject}}\n\n{{input.body}}"
  request_timeout: 2m
  parameters: {temperature: 0, max_tokens: 200}
  output_schema:
    type: object
    required: [team]
    additionalProperties: false
    properties:
      team: {enum: [billing, shipping, account]}

suites:
  - name: routing
    cases: tickets.jsonl
    map: {input: [subject, body], expected: team}
    graders: [{type: equals, actual: /output/team}]

gate:
  - {metric: pass_rate, min: 0.8}
