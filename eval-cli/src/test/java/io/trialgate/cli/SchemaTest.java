package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.EnvironmentProvider;
import io.trialgate.ports.GraderProvider;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.ModelProvider;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Problem;
import io.trialgate.ports.Provider;
import io.trialgate.ports.RecordingProvider;
import io.trialgate.ports.TargetProvider;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Trialgate;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the schema true. The loader tells which keys a block has when it refuses an unknown one. */
class SchemaTest {
    private static final String UNKNOWN = "zzzzzzzzzzzz";
    private static final Pattern KNOWN = Pattern.compile("unknown key(?: of a fault)? '" + UNKNOWN + "'; known: (.*)");
    private static final Pattern READ_ONLY_TO_REFUSE = Pattern.compile("is no part of a case|is not supported yet");

    /** An eval with a place, in angle brackets, for one more key in each block. The names are the schema's definitions. */
    private static final String EVAL = """
            {<eval> name: e, WORLD target: {<target> price: {<price> input: 1, output: 1}, TARGET},
             suites: [{<suite> name: s, provenance: {<provenance>}, MAP graders: [{<grader> GRADER}],
                       cases: [{<case> FAULTS input: a, expected: b}]}],
             gate: [{<rule> metric: pass_rate, min: 0.5}]}""";

    private static final String WORLD =
            "environment: {<environment> ENVIRONMENT}, tools: [{<tool> name: t, effect: read}],";

    private static final Map<String, List<Class<? extends Provider<?>>>> FAMILIES = Map.of(
            "target", List.of(RecordingProvider.class, TargetProvider.class, ModelProvider.class),
            "environment", List.of(EnvironmentProvider.class),
            "grader", List.of(GraderProvider.class));

    private final Value schema;

    @TempDir
    Path folder;

    SchemaTest() throws Json.MalformedException {
        schema = Json.parse(Bundled.text(SchemaCommand.FILE));
    }

    @TestFactory
    Stream<DynamicTest> eachBlockHasTheKeysThatAreRead() {
        Stream<String> closed = schema.get("definitions").fields().keySet().stream()
                .filter(name -> definition(name).get("additionalProperties").equals(Value.FALSE));
        return Stream.concat(Stream.of("eval"), closed).map(name -> dynamicTest(name, () -> compareKeys(name)));
    }

    @Test
    void eachInstalledTypeIsDefinedAndOffered() {
        FAMILIES.forEach((family, ports) -> {
            List<String> types = ports.stream()
                    .flatMap(port -> Plugins.installed().types(port).stream())
                    .toList();
            for (String type : types) {
                assertThat(definition(family + "." + type).isObject())
                        .withFailMessage(
                                "In %1$s add /definitions/%2$s.%3$s, shaped like its neighbours and with an example"
                                        + " that loads, and a line for it in /definitions/%2$s/allOf",
                                EvalSchema.SOURCE, family, type)
                        .isTrue();
            }
            assertThat(definition(family).at("/properties/type/examples").items().stream()
                            .map(Value::text))
                    .as("/definitions/%s/properties/type/examples in %s", family, EvalSchema.SOURCE)
                    .containsExactlyInAnyOrderElementsOf(types);
        });
    }

    @Test
    void theKindsOfSuiteAreTheDomains() {
        assertThat(definition("suite").at("/properties/kind/enum").items().stream()
                        .map(Value::text))
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(SuiteKind.values()).map(Words::of).toList());
    }

    @Test
    void everyExampleAndTheStarterAreValid() throws IOException {
        assertThat(Typed.command(folder.resolve("store"), false, "init", folder.toString())
                        .exit())
                .isZero();
        assertThat(folder.resolve("eval.yaml"))
                .content()
                .startsWith("# yaml-language-server: $schema=./" + SchemaCommand.FILE + "\n");
        assertThat(folder.resolve(SchemaCommand.FILE))
                .hasContent(
                        Typed.command(folder.resolve("store"), false, "schema").out());
        EvalSchema.assertAccepts(folder.resolve("eval.yaml"));
        try (Stream<Path> files = Files.walk(Path.of("../examples"))) {
            assertThat(files.filter(file -> file.endsWith("eval.yaml")))
                    .isNotEmpty()
                    .allSatisfy(EvalSchema::assertAccepts);
        }
    }

    @Test
    void vendorsTypesAndMappedColumnsAreTolerated() throws IOException {
        EvalSchema.assertAccepts(write("""
                {name: e, target: {type: acme, region: eu},
                 suites: [{name: s, graders: [{type: tone, warmth: 3}], map: {input: ticket}, cases: [{ticket: a}]}]}"""));
        EvalSchema.assertAccepts(
                write("{name: e, target: {type: recorded, output: said}, suites: [{name: s, cases: [{said: a}]}]}"));
        EvalSchema.assertAccepts(write("""
                {name: e, target: {type: acme}, environment: {type: browser, page: home}, tools: [{name: t, click: a}],
                 suites: [{name: s, cases: [{input: a}]}]}"""));
    }

    @Test
    void aJudgeIsAModelWithNoPromptOfItsOwn() throws IOException {
        String eval = "{name: e, target: {type: recorded}, judge: {%s}, suites: [{name: s, cases: a.jsonl}]}";
        EvalSchema.assertAccepts(write(eval.formatted("type: openai, model: m")));
        for (String judge :
                List.of("type: openai, model: m, system: s", "type: openai, model: m, prompt: p", "type: recorded")) {
            assertThat(EvalSchema.violationsBeforeCall(write(eval.formatted(judge))))
                    .as(judge)
                    .isNotEmpty();
        }
    }

    private void compareKeys(String block) throws IOException {
        EvalSchema.assertAccepts(write(eval(block, "")));
        assertThat(EvalSchema.violationsBeforeCall(write(eval(block, UNKNOWN + ": input,"))))
                .as("objections to an unknown key in %s", block)
                .isNotEmpty();
        Matcher known = KNOWN.matcher(refusal(block, UNKNOWN));
        assertThat(known.find())
                .withFailMessage(
                        "Give '%s' a place in SchemaTest.EVAL, or an example that loads. The loader said: %s",
                        block, refusal(block, UNKNOWN))
                .isTrue();
        Set<String> read = new TreeSet<>(List.of(known.group(1).split(", ")));
        Map<String, Value> listed = definition(block).get("properties").fields();
        read.removeIf(key -> !listed.containsKey(key)
                && READ_ONLY_TO_REFUSE.matcher(refusal(block, key)).find());

        String pointer = (block.equals("eval") ? "" : "/definitions/" + block) + "/properties";
        List<String> edits = new ArrayList<>();
        read.stream()
                .filter(key -> !listed.containsKey(key))
                .forEach(key -> edits.add("add \"" + key + "\": {\"type\": …, \"description\": …}"));
        listed.forEach((key, property) -> {
            Value described = property.isObject()
                    ? property
                    : definition(family(block)).get("properties").get(key);
            if (!read.contains(key) && !refusal(block, key).contains("needs a live target")) {
                edits.add("remove \"" + key + "\", which nothing reads");
            } else if (!described.get("description").isText()) {
                edits.add("give \"" + key + "\" a description");
            }
        });
        assertThat(edits)
                .withFailMessage(
                        "In %s at %s:%n  %s%nA key that all types share is described once, in /definitions/target or"
                                + " /definitions/grader, and is `true` in each type. A nested block gets its own definition, and a place in SchemaTest.EVAL.",
                        EvalSchema.SOURCE, pointer, String.join("\n  ", edits))
                .isEmpty();
    }

    private String refusal(String block, String key) {
        String eval = eval(block, key + ": input,");
        try {
            Map<String, String> variables = StandIns.variables("command: [python3", folder);
            Trialgate.builder()
                    .build()
                    .run(Eval.from(write(eval)).variables(variables).build());
            return "nothing";
        } catch (InvalidInputException e) {
            return String.join("\n", e.problems().stream().map(Problem::message).toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String eval(String block, String extra) {
        boolean hasWorld = List.of("environment", "tool", "fault").contains(family(block));
        return EVAL.replace("TARGET", example("target", block, "recorded"))
                .replace("WORLD", hasWorld ? WORLD : "")
                .replace("ENVIRONMENT", example("environment", block, "sqlite"))
                .replace("FAULTS", block.equals("fault") ? "faults: [{<fault> tool: t, kind: error}]," : "")
                .replace("GRADER", example("grader", block, "equals"))
                .replace("MAP", block.equals("map") ? "map: {<map>}," : "")
                .replace("<" + family(block) + ">", extra)
                .replaceAll("<[a-z_]+>", "");
    }

    /** The keys of the block's own example if it is of this family, without their braces. */
    private String example(String family, String block, String usual) {
        String json = Json.write(definition(family(block).equals(family) ? block : family + "." + usual)
                .at("/examples/0"));
        return json.substring(1, json.length() - 1);
    }

    private static String family(String block) {
        return block.replaceFirst("\\..*", "");
    }

    private Value definition(String name) {
        return name.equals("eval") ? schema : schema.get("definitions").get(name);
    }

    private Path write(String eval) throws IOException {
        return Files.writeString(folder.resolve("eval.yaml"), eval);
    }
}
