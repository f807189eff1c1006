package io.trialgate.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Trialgate;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every field of a whole eval belongs to the digests that the docs name, and its spelling to none. */
class DigestPropertyTest {
    /** In each «a|b|parts», the first value is the usual one, the second a change, and the parts are what that moves. */
    private static final String EVAL = """
            {"name": «"a"|"b"|»,
             "target": {"type": "openai", "base_url": «"URL"|"URL/x"|target», "model": «"m"|"n"|target», "system": «"Be brief."|"Be brief!"|target»,
               "prompt": «"{{input}}"|"Q: {{input}}"|target», "parameters": {"temperature": «0|1|target»}, "identity": {"index": «"1"|"2"|target»},
               "files": [«"one.txt"|"two.txt"|target»], "retries": «0|1|harness», "request_timeout": «"9s"|"8s"|harness», "max_turns": «3|4|harness»,
               "price": {"input": «1|2|harness», "output": «1|2|harness»}},
             "judge": {"type": "openai", "base_url": «"URL"|"URL/x"|evaluator», "model": «"j"|"k"|evaluator», "parameters": {"seed": «1|2|evaluator»},
               "retries": «0|1|harness», "price": {"input": «1|2|harness», "output": 1}},
             "environment": {"type": "sqlite", "fixture": «"one.sql"|"two.sql"|dataset»},
             "tools": [{"name": "look", "description": «"Looks."|"Sees."|target», "effect": «"read"|"write"|target evaluator»,
               "permission": «"p"|"q"|target evaluator», "sql": «"SELECT 1"|"SELECT 2"|target», "parameters": {"type": "object", "maxProperties": «1|2|target»}}],
             "suites": [{"name": «"s"|"t"|dataset evaluator harness», "kind": «"regression"|"sentinel"|dataset», "version": «"1"|"2"|dataset»,
               "provenance": {"source": «"x"|"y"|dataset», "retain_until": «"2999-01-01"|"2999-01-02"|dataset»},
               "trials": «1|2|harness», "timeout": «"20s"|"21s"|harness», "stage": «1|2|harness», "keep": «"evidence"|"grades"|harness»,
               "allowed_tools": «["look"]|[]|evaluator», "may_change": «["t"]|[]|evaluator»,
               "graders": [{"type": «"equals"|"contains"|evaluator», "ignore_case": «false|true|evaluator», "negate": «false|true|evaluator»},
                 {"type": "rubric", "rubric": «"Polite."|"Kind."|evaluator», "required": «false|true|evaluator», "name": «"tone"|"voice"|evaluator»}],
               "cases": [{"id": «"c"|"d"|dataset evaluator», "input": «"q"|"r"|dataset», "expected": «"k"|"l"|dataset», "context": «"x"|"y"|dataset»,
                 "metadata": {"k": «1|2|dataset»}, "tags": [«"x"|"y"|dataset»], "critical": «false|true|dataset», "reference": «"k"|"l"|dataset»,
                 "bad": [«"x"|"y"|dataset»], "owner": «"x"|"y"|dataset», "origin": «"x"|"y"|dataset», "review_date": «"2999-01-01"|"2999-01-02"|dataset»,
                 "graders": [{"type": "regex", "pattern": «"y"|"e"|dataset evaluator»}]}]}],
             "gate": [{"metric": «"pass_rate"|"score"|gate», "min": «0.5|0.6|gate», "confidence": «0.9|0.95|gate»}]}
            """;

    private static final Pattern FIELD = Pattern.compile("«([^|]*)\\|([^|]*)\\|([^»]*)»");

    @TempDir
    Path folder;

    @Test
    void aChangeToAnyFieldMovesItsOwnDigestsAndSpellingMovesNone() throws IOException, Json.MalformedException {
        Random random = new Random(7);
        try (LoopbackModel model = new LoopbackModel(question -> LoopbackModel.Answer.saying("yes"))) {
            String template = EVAL.replace("URL", model.url());
            Map<String, String> usual = digests(template, -1, random);
            assertThat(digests(template, -1, random)).isEqualTo(usual);
            for (Matcher field = FIELD.matcher(template); field.find(); ) {
                Map<String, String> changed = digests(template, field.start(), random);
                assertThat(usual.keySet().stream()
                                .filter(part -> !usual.get(part).equals(changed.get(part))))
                        .as(template.substring(Math.max(0, field.start() - 20), field.end()))
                        .containsExactlyInAnyOrder(
                                ("manifest " + field.group(3)).strip().split(" ", -1));
            }
        }
    }

    /** Each time in another folder, with other comments, key order and line ends. */
    private Map<String, String> digests(String template, int changed, Random random)
            throws IOException, Json.MalformedException {
        Value eval = Json.parse(FIELD.matcher(template)
                .replaceAll(field -> Matcher.quoteReplacement(field.group(field.start() == changed ? 2 : 1))));
        Path home = Files.createTempDirectory(folder, "eval");
        for (String name : List.of("one", "two")) {
            Files.writeString(home.resolve(name + ".txt"), name);
            Files.writeString(home.resolve(name + ".sql"), "CREATE TABLE t (" + name + " TEXT);");
        }
        String yaml = spell(eval, random).replace("\n", random.nextBoolean() ? "\n" : "\r\n");
        Eval loaded = Eval.from(Files.writeString(home.resolve("eval.yaml"), yaml))
                .variables(Map.of())
                .build();
        return Trialgate.builder().build().run(loaded).manifest().digests();
    }

    private static String spell(Value value, Random random) {
        if (value.isList()) {
            return value.items().stream().map(item -> spell(item, random)).collect(joining(", ", "[", "]"));
        } else if (!value.isObject()) {
            return value.toString();
        }
        List<String> keys = new ArrayList<>(value.fields().keySet());
        Collections.shuffle(keys, random);
        return keys.stream()
                .map(key -> key + ": " + spell(value.get(key), random))
                .collect(joining(", # " + random.nextInt() + "\n ", "{", "}"));
    }
}
