package io.trialgate.cli.fuzz;

import static io.trialgate.cli.fuzz.Fuzz.require;
import static io.trialgate.cli.fuzz.Fuzz.scratch;

import io.trialgate.ports.EvalConverter;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

final class PromptfooFuzz implements Fuzz.Parser {
    private final EvalConverter converter = Plugins.installed().service(EvalConverter.class, "fuzzing");
    private final Path file = scratch(".yaml");

    @Override
    public List<String> seeds() {
        return List.of("""
                providers: [echo, {id: "openai:chat:m", config: {temperature: 0, tools: [{type: function, function: {name: f}}]}}]
                prompts: ["Say {{ a.b[0] }} {# c #}", '[{"role": "user", "content": "{{a}}"}]']
                defaultTest: {options: {prefix: Hi}, assert: [{type: not-regex, value: "^a\\\\s+$"}]}
                tests:
                  - vars: {a: [x, y]}
                    threshold: 0.5
                    assert:
                      - {type: assert-set, assert: [{type: contains-any, value: [a, b], weight: 0}]}
                      - {type: word-count, value: {min: 1, max: 3}}
                      - {type: llm-rubric, value: Kind, threshold: 0.8}
                """, """
                providers: [{id: "https://example.com", config: {body: {q: "{{prompt}}"}, transformResponse: "json.a[0]"}}]
                prompts: [Hello]
                evaluateOptions: {repeat: 2, timeoutMs: 100}
                assertionTemplates: {j: {type: is-json, value: {type: object}}}
                scenarios: [{config: [{vars: {a: 1}}], tests: [{assert: [{$ref: "#/assertionTemplates/j"}]}]}]
                """);
    }

    @Override
    public void check(byte[] input) throws IOException {
        try {
            EvalConverter.Conversion eval = converter.convert(Files.write(file, input));
            require(eval.files().containsKey(EvalConverter.Conversion.EVAL_FILE), "no eval");
            require(
                    eval.files().keySet().stream()
                            .noneMatch(name -> name.startsWith("/")
                                    || Path.of(name).normalize().startsWith("..")),
                    "a file outside the eval's folder");
        } catch (InvalidInputException refused) {
            require(!refused.problems().isEmpty(), "a refusal with no cause");
        }
    }
}
