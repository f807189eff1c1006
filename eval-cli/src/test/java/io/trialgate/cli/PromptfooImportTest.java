package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.cli.LoopbackModel.Answer;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.ImportedEval;
import io.trialgate.runtime.Trialgate;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PromptfooImportTest {
    private static final String ONE_TEST =
            "prompts: ['Ask {{q}}']\ntests: [{vars: {q: a}, assert: [{type: contains, value: 'yes'}]}]\n";

    private static final Map<String, String> KEYS = Map.of(
            "OPENAI_API_KEY",
            "k",
            "ANTHROPIC_API_KEY",
            "k",
            "GOOGLE_API_KEY",
            "k",
            "AZURE_API_KEY",
            "k",
            "GROQ_API_KEY",
            "k");

    @TempDir
    Path folder;

    private final List<String> asked = new CopyOnWriteArrayList<>();
    private PromptfooImport imported;
    private LoopbackModel model;

    @BeforeEach
    void open() throws IOException {
        imported = new PromptfooImport(folder);
        model = new LoopbackModel(question -> {
            asked.add(question);
            return Answer.saying("yes");
        });
        imported.use(model);
    }

    @AfterEach
    void close() {
        model.close();
    }

    @Test
    void everyProviderGetsEveryPrompt() throws Exception {
        imported.write("texts/two.txt", "First {{ q }}\r\n---\r\n\r\nSecond {# why #}{{ town.names[1] }}\n");
        imported.write(
                "chat.json",
                "[{\"role\": \"system\", \"content\": \"Be {{q}}\"}, {\"role\": \"user\", \"content\": \"Go\"}]");
        imported.convert("""
                providers: [openai:small, {id: "openai:chat:large", config: {temperature: 1}}]
                prompts: [file://texts/*.txt, file://chat.json, {label: Always, raw: No variable}]
                tests: [{vars: {q: "<a>", town: {names: [Wien, Vienna]}}, assert: [{type: equals, value: "yes"}]}]
                """, 0);
        Typed compared = imported.command("compare");
        assertThat(compared.exit()).as(compared.err()).isZero();
        assertThat(asked).hasSize(8).containsOnly("First <a>", "Second Vienna", "Be <a>", "No variable");
    }

    @Test
    void aProviderMayTakeSomePromptsOnly() throws Exception {
        imported.convert("""
                providers: [{id: "openai:small", prompts: [terse]}, {id: "openai:large", prompts: [kind]}]
                prompts: [{label: terse, raw: "T {{q}}"}, {label: "kind:long", raw: "K {{q}}"}]
                tests: [{vars: {q: a}}]
                """, 0);
        assertThat(imported.command("compare").exit()).isZero();
        assertThat(asked).containsExactlyInAnyOrder("T a", "K a");
    }

    @Test
    void testsComeFromListsFilesAndScenarios() throws Exception {
        imported.write("notes/a.md", "Note for {{who}}\n");
        imported.write("more/x.yaml", "- vars: file://vars.yaml");
        imported.write("vars.yaml", "q: filed");
        imported.convert("""
                providers: [openai:m]
                prompts: ['{{who}}: {{q}}']
                assertionTemplates: {agrees: {type: icontains, value: "YES"}}
                defaultTest: {vars: {who: Ann}, assert: [{$ref: '#/assertionTemplates/agrees'}]}
                tests:
                  - vars: {who: [Bo, Cy], q: [one, two]}
                  - vars: {q: file://notes/a.md}
                  - vars: {}
                  - file://more/*.yaml
                scenarios:
                  - config: [{vars: {who: Di}}, {vars: {who: Ed}}]
                    tests: [{description: In a scenario, vars: {q: three}}]
                """, 0);
        assertThat(imported.statuses())
                .containsEntry("in-a-scenario-2", "passed")
                .containsEntry("bo-two", "passed");
        assertThat(asked)
                .containsExactlyInAnyOrder(
                        "Bo: one",
                        "Bo: two",
                        "Cy: one",
                        "Cy: two",
                        "Ann: Note for Ann",
                        "Ann: ",
                        "Ann: filed",
                        "Di: three",
                        "Ed: three");
        assertThat(imported.written()).containsOnlyOnce("ignore_case: true");
    }

    @Test
    void casesWithNoAssertionCanBeTried() throws Exception {
        assertThat(imported.convert("providers: [openai:m]\nprompts: [Hello]", 0)
                        .out())
                .contains("1 case had no assertion", "Next: trialgate try");
        assertThat(imported.command("try").out()).contains("yes");
        assertThat(asked).containsExactly("Hello");
    }

    @Test
    void theRequestHasPromptfoosParametersAndTools() throws Exception {
        imported.write("provider.yaml", """
                id: openai:gpt-4o-mini
                config:
                  seed: 7
                  cost: 0.000001
                  response_format: {type: json_schema, json_schema: {name: n, schema: {type: object}}}
                  functions: [{name: weather, parameters: {type: object, required: [town]}}]
                """);
        imported.convert("""
                providers: [file://provider.yaml]
                prompts: ['{{q}}']
                evaluateOptions: {repeat: 2}
                tests:
                  - {description: limits, vars: {q: a}, assert: [{type: cost, threshold: 0.01}, {type: latency, threshold: 600000}]}
                  - {description: dear, vars: {q: b}, assert: [{type: cost, threshold: 0.0000001}]}
                  - {description: no call, vars: {q: c}, assert: [{type: is-valid-openai-function-call}]}
                """, 0);
        assertThat(imported.statuses()).isEqualTo(Map.of("limits", "passed", "dear", "failed", "no-call", "failed"));
        Value request = model.lastRequest;
        assertThat(List.of("/temperature", "/max_tokens", "/seed", "/tools/0/function/name", "/response_format/type"))
                .map(pointer -> request.at(pointer).text())
                .containsExactly("0", "1024", "7", "weather", "json_schema");
        assertThat(asked).hasSize(6);
    }

    @Test
    void aCostLimitRunsAndCannotPassUntilItHasAPrice() throws Exception {
        String config =
                "providers: [openai:gpt-4o]\nprompts: ['{{q}}']\ntests: [{vars: {q: a}, assert: [{type: cost, threshold: 1}]}]";
        assertThat(imported.convert(config, 0).out()).contains("config.yaml:3", "add 'price: {input:");
        assertThat(imported.command("run").err()).containsOnlyOnce("a cost grader cannot pass");
        assertThat(imported.statuses()).isEqualTo(Map.of("a", "grader_error"));
        Files.writeString(
                imported.evalFile(),
                Files.readString(imported.evalFile()).replace("api: chat", "price: {input: 1, output: 1}"));
        assertThat(imported.statuses()).isEqualTo(Map.of("a", "passed"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "providers: [echo]\ntests: [{vars: {q: a}, assert: [{type: is-json, value: {type: thing}}]}]",
                "providers: [openai:a, {id: 'openai:b', config: {headers: {X-Team: Köln}}}]\ntests: [{vars: {q: a}}]",
                "providers: ['azure:chat:mine']\ntests: [{vars: {q: a}}]"
            })
    void anEvalThatCannotRunIsNotWhole(String config) throws Exception {
        assertThat(imported.convert("prompts: ['{{q}}']\n" + config, 1).out())
                .containsAnyOf("mend this before a run", "Azure's host");
        assertThat(asked).isEmpty();
    }

    @Test
    void aTextIsLookedForInTheArgumentsOfACall() throws Exception {
        try (LoopbackModel calling = new LoopbackModel(PromptfooImportTest::weatherCall)) {
            imported.use(calling);
            imported.convert("""
                    providers: [{id: "openai:m", config: {functions: [{name: weather}]}}]
                    prompts: [Ask]
                    tests: [{vars: {n: ["1", "2"]}, assert: [{type: contains, value: "{{n}}"}]}]
                    """, 0);
            assertThat(imported.statuses()).isEqualTo(Map.of("1", "passed", "2", "failed"));
        }
    }

    @Test
    void aFixedImageInTheFormOfResponsesIsSent() throws Exception {
        imported.write(
                "look.yaml",
                "- {type: message, role: user, content: [{type: input_text, text: Look}, {type: input_image, image_url: 'https://images.invalid/a.png'}]}");
        imported.convert("providers: [openai:m]\nprompts: [look.yaml]", 0);
        assertThat(imported.command("try").exit()).isZero();
        assertThat(model.lastRequest.at("/messages/0/content").toString())
                .contains("Look", "https://images.invalid/a.png");
    }

    @Test
    void aCallMustFitItsFunction() throws Exception {
        try (LoopbackModel calling = new LoopbackModel(PromptfooImportTest::weatherCall)) {
            imported.use(calling);
            imported.convert("""
                    providers: [{id: "openai:m", config: {tools: [{type: function, function: {name: weather, parameters: {type: object, required: [town]}}}]}}]
                    prompts: ['{{q}}']
                    tests: [{vars: {q: [town, city]}, assert: [{type: is-valid-openai-tools-call}, {type: contains, value: weather}]}]
                    """, 0);
            assertThat(imported.statuses()).isEqualTo(Map.of("town", "passed", "city", "failed"));
        }
    }

    @Test
    void providersWithDifferentToolsKeepTheirOwn() throws Exception {
        try (LoopbackModel calling = new LoopbackModel(PromptfooImportTest::weatherCall)) {
            imported.use(calling);
            imported.convert("""
                    providers: [{id: "openai:a", config: {functions: [{name: weather, strict: true}]}}, "openai:b"]
                    prompts: ['{{q}}']
                    tests: [{vars: {q: town}, assert: [{type: contains, value: weather}]}]
                    """, 0);
            assertThat(imported.statuses()).isEqualTo(Map.of("town", "passed"));
            assertThat(calling.lastRequest.at("/tools/0/function/strict")).isEqualTo(Value.TRUE);
        }
    }

    private static Answer weatherCall(String argument) {
        return new Answer(200, """
                {"choices": [{"finish_reason": "tool_calls", "message": {"role": "assistant", "tool_calls": [
                  {"id": "1", "type": "function", "function": {"name": "weather", "arguments": "{\\"%s\\": 1}"}}]}}]}""".formatted(argument));
    }

    @Test
    void anImagesAddressIsFilledIn() throws Exception {
        imported.write(
                "look.yaml",
                "- {role: user, content: [{type: text, text: Look}, {type: image_url, image_url: {url: '{{ url }}'}}]}");
        imported.convert(
                "providers: [openai:m]\nprompts: [look.yaml]\ntests: [{vars: {url: 'https://images.invalid/a.png'}}]",
                0);
        assertThat(imported.command("try").exit()).isZero();
        assertThat(model.lastRequest.at("/messages/0/content/1/image_url/url").text())
                .isEqualTo("https://images.invalid/a.png");
    }

    @Test
    void aServiceGetsThePromptInItsBody() throws Exception {
        imported.convert(ONE_TEST + """
                providers:
                  - id: %s/ask
                    config:
                      method: POST
                      headers: {Content-Type: application/json}
                      body: {messages: [{content: "{{prompt}}!"}]}
                      transformResponse: json.choices[0].message.content
                """.formatted(model.url()), 0);
        assertThat(imported.statuses()).containsValue("passed");
        assertThat(asked).containsExactly("Ask a!");
    }

    @Test
    void theModelsOfOtherVendorsLoad() throws Exception {
        List<String> providers = List.of(
                "{id: 'anthropic:messages:claude-x', config: {beta: [one], max_tokens: 99}}",
                "{id: 'anthropic:claude-x', config: {thinking: {type: enabled, budget_tokens: 1024}, tools: [{type: web_search_20250305, name: web_search}]}}",
                "{id: 'google:gemini-x', config: {maxOutputTokens: 9, systemInstruction: Be brief, tools: [{googleSearch: {}}]}}",
                "{id: 'azure:chat:mine', config: {apiHost: mine.invalid}}",
                "{id: 'openai:responses:o3', config: {reasoning_effort: low, instructions: Be brief, tools: [{type: web_search}]}}",
                "{id: 'azure:responses:mine', config: {apiHost: mine.invalid}}",
                "{id: 'google:gemini-x', config: {tools: [{functionDeclarations: [{name: f, strict: true}]}]}}",
                "{id: 'anthropic:claude-x', config: {tools: [{name: f, strict: true, input_schema: {type: object}}]}}",
                "{id: 'huggingface:chat:some/model', config: {max_new_tokens: 5}}",
                "helicone:some/model",
                "{id: 'ollama:chat:llama3:8b', config: {num_predict: 5}}",
                "{'groq:some/model': {config: {temperature: 0.5}}}");
        try (Trialgate trialgate = Trialgate.builder().build()) {
            for (String provider : providers) {
                Path config = imported.write("config.yaml", "prompts: [Hello]\nproviders: [" + provider + "]");
                ImportedEval eval = trialgate.importPromptfoo(config, Files.createTempDirectory(folder, "new"));
                assertThat(eval.leftBehind()).as(provider).isEmpty();
                assertThat(Eval.from(eval.file()).variables(KEYS).build()).isNotNull();
            }
        }
    }

    @Test
    void noSecretIsWrittenOrPrinted() throws Exception {
        String key = "sk-" + "Ab3".repeat(10);
        Typed typed = imported.convert("""
                env: {OPENAI_API_KEY: plain-words-1}
                providers:
                  - {id: "openai:m", config: {apiKey: plain-words-2, headers: {Authorization: Bearer plain-words-3, X-Team: red}}}
                  - {id: "https://user:plain-words-4@service.invalid", config: {body: {q: "{{prompt}}"}}}
                  - {id: "https://service.invalid", config: {body: {q: "{{prompt}}", auth: {token: plain-words-5}}}}
                  - {id: "openai:m", config: {passthrough: {api_key: plain-words-6}}}
                prompts: ["{{q}}", "Use %1$s for {{q}}"]
                tests: [{vars: {q: %1$s plain-words-2}, assert: [{type: javascript, value: "'%1$s'"}]}]
                """.formatted(key), 1);
        assertThat(imported.written() + typed.out())
                .doesNotContain("plain-words")
                .doesNotContainIgnoringCase(key);
        assertThat(imported.written())
                .contains("X-Team: red", "Authorization: AUTHORIZATION_HEADER", "token: BODY_TOKEN");
    }

    @Test
    void anUnknownKeyAtTheTopOrUnreadTestsStopEveryPass() throws Exception {
        String printed = imported.convert("""
                providers: [openai:m]
                prompts: ['{{q}}']
                extensions: [file://hooks.js]
                tests: [file://make.py, {vars: {q: a}, assert: [{type: contains, value: "yes"}]}]
                """, 1).out();
        assertThat(printed).contains("config.yaml:3: 'extensions'", "config.yaml:4: make.py is a script");
        assertThat(imported.statuses()).isEqualTo(Map.of("a", "grader_error"));
    }

    @Test
    void withNoProviderOrPromptTheEvalLoadsAndFails() throws Exception {
        imported.write("loop.txt", "Fine {{q}}\n---\nOne\n{% for x in q %}{{x}}{% endfor %}");
        String printed = imported.convert(
                        "providers: [file://app.py, 'bedrock:m']\nprompts: [loop.txt]\ntests: [{vars: {q: a}}]", 1)
                .out();
        assertThat(printed)
                .contains(
                        "loop.txt:4: the template has {% for x in q %}",
                        "app.py is a script", "bedrock:m has no equivalent");
        assertThat(imported.statuses()).isEqualTo(Map.of("a", "target_error"));
    }

    @Test
    void eachOtherServerGetsAKeyOfItsOwn() throws Exception {
        imported.convert("""
                providers:
                  - {id: "openai:a", config: {apiHost: one.example.com, apiKey: made-up-first}}
                  - {id: "openai:b", config: {apiHost: two.example.com, apiKey: made-up-second}}
                prompts: ["{{q}}"]
                tests: [{vars: {q: a}}]
                """, 0);

        assertThat(imported.evalFile()).content().contains("PROVIDER_API_KEY_2").doesNotContain("OPENAI_API_KEY");
    }

    @Test
    void anAssertionOnALengthIsLeftBehind() throws Exception {
        String config = """
                providers: [echo]
                prompts: ["{{q}} items"]
                tests: [{vars: {q: abc}, assert: [{type: contains, value: "{{q.length}} items"}]}]
                """;

        assertThat(imported.convert(config, 1).out()).contains("uses .length");
    }

    @Test
    void aFileFromOutsideIsNamedAndNoFileIsReplaced() throws Exception {
        imported.write("../common.md", "Shared {{q}}");
        String config = "providers: [openai:m]\nprompts: [file://../common.md]\ntests: [{vars: {q: a}}]";
        assertThat(imported.convert(config, 0).out()).containsPattern("copied from outside .*common.md");
        Files.delete(imported.evalFile());
        assertThat(imported.convert(config, 2).err()).contains("common.txt exists already");
        assertThat(imported.evalFile()).doesNotExist();
    }

    @Test
    void whatIsNoConfigurationOrTooLargeIsRefused() throws Exception {
        assertThat(imported.convert("name: mine", 2).err()).contains("no 'providers'");
        assertThat(imported.convert("providers: [", 2).err()).contains("config.yaml:1");
        String many = Json.write(Value.from("abcdefghijklmnopqrstuvwxyz"
                .chars()
                .mapToObj(Character::toString)
                .toList()));
        assertThat(imported.convert(
                                "providers: [echo]\ntests: [{vars: {a: %1$s, b: %1$s, c: %1$s, d: %1$s}}]"
                                        .formatted(many),
                                2)
                        .err())
                .contains("limit of 200,000 cases");
    }
}
