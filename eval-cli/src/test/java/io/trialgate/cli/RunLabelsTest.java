package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunLabelsTest {
    @TempDir
    Path folder;

    private final Map<String, String> variables = new HashMap<>();

    @BeforeEach
    void writeEval() throws IOException {
        variables.put("TRIALGATE_STORE", folder.resolve("store").toString());
        Files.writeString(folder.resolve("eval.yaml"), """
                name: greetings
                target: {type: recorded, identity: {model: small}}
                suites:
                  - name: a
                    cases: [{id: one, input: hi, expected: hello, output: hello}]
                    graders: [{type: contains}]
                  - name: b
                    cases: [{id: two, input: bye, expected: bye, output: bye}]
                    graders: [{type: contains}]
                """);
    }

    @Test
    void aLabelAndSettingsAreStoredAndChangeNoDigest() throws Exception {
        Value plain = run();
        run("--label", " first try ", "--set", "target.type=recorded", "--set", "concurrency=3");
        Value labelled = type("show", "--json").json();

        assertThat(plain.fields()).doesNotContainKeys("label", "set");
        assertThat(labelled.get("label").text()).isEqualTo("first try");
        assertThat(labelled.get("model").text()).isEqualTo("small");
        assertThat(labelled.get("set").fields())
                .containsExactly(Map.entry("target.type", Value.of("recorded")), Map.entry("concurrency", Value.of(3)));
        assertThat(labelled.get("digests")).isEqualTo(plain.get("digests"));
        assertThat(type("run", eval(), "--label", " ").err()).contains("from 1 to 200 characters");
    }

    @Test
    void noSecretAndNoCaseIsStoredThroughASettingOrALabel() throws Exception {
        variables.put("SHOP_TOKEN", "made-up-token-1234");
        Value run = run(
                "--label=with made-up-token-1234",
                "--set=target.identity={url: 'postgresql://shop:hunter22@db/shop'}",
                "--set=target.identity={model: made-up-token-1234}",
                "--set=target.identity.password=hunter22",
                "--set=target={type: recorded}",
                "--set=suites.a.cases=[{id: one, input: private, expected: x, output: x}]",
                "--set=suites.b.cases.0.input=private",
                "--set=suites.b.graders.0.ignore_case=true");

        assertThat(run.get("set").get("suites.b.graders.0.ignore_case")).isEqualTo(Value.TRUE);
        assertThat(Files.readString(
                        folder.resolve("store/runs/" + run.get("run").text() + "/run.json")))
                .contains("[withheld]")
                .doesNotContain("made-up-token", "hunter22", "private");
    }

    @Test
    void aRegradeKeepsWhatDescribesItsSourcesTarget() throws Exception {
        variables.put("TRIALGATE_BRANCH", "feature");
        run("--label", "terse", "--set", "target.identity.model=large", "--set", "concurrency=2");
        variables.put("TRIALGATE_BRANCH", "main");
        Value regrade = type("regrade", "latest", eval(), "--json").json();

        assertThat(Stream.of("label", "model", "branch")
                        .map(key -> regrade.get(key).text()))
                .containsExactly("terse", "large", "feature");
        assertThat(regrade.get("set").fields()).containsOnlyKeys("target.identity.model");
    }

    private Value run(String... options) throws Exception {
        Typed typed = type(Stream.concat(Stream.of("run", eval(), "--json"), Stream.of(options))
                .toArray(String[]::new));
        assertThat(typed.out()).as(typed.err()).isNotEmpty();
        return typed.json();
    }

    private String eval() {
        return folder.resolve("eval.yaml").toString();
    }

    private Typed type(String... arguments) {
        return Typed.command(variables, false, arguments);
    }
}
