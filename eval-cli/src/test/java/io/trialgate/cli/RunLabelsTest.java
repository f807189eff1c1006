package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunLabelsTest {
    private static final String WRONG = "--set=suites.a.cases.0.output=wrong";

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
                "--set=target.identity={model: large, url: 'postgresql://shop:hunter22@db/shop',"
                        + " build: made-up-token-1234, password: hunter22, auth: {key: hunter22}, headers_env: {Authorization: SHOP}}",
                "--set=target.identity.url=db",
                "--set=target.identity.build=7",
                "--set=target.identity.password=none",
                "--set=target.identity.auth=none",
                "--set=target.identity.headers_env=none",
                "--set=suites.a.cases=[{id: one, input: private, expected: x, output: x}]",
                "--set=suites.b.cases.0.input=private",
                "--set=suites.b.graders.0.ignore_case=true");

        assertThat(run.at("/set/target.identity/model").text()).isEqualTo("large");
        assertThat(run.at("/set/target.identity/headers_env/Authorization").text())
                .isEqualTo("SHOP");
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

    @Test
    void aBaselineByBranchOrAsLatestIsTheNewestRunThatDidNotFail() throws Exception {
        variables.put("TRIALGATE_BRANCH", "release/1.2");
        run();
        String newest = id(run());
        run(WRONG);
        run("--suite", "a");
        run(
                "--set",
                "suites.a.cases=[{id: one, input: hi, expected: hello, output: hello}, {id: lost, input: x, expected: y}]");
        run("--set", "name=another");
        assertThat(type("try", eval(), "--case", "one").exit()).isZero();
        variables.put("TRIALGATE_BRANCH", "feature");
        String feature = id(run("--baseline", "latest"));
        run(WRONG);

        assertThat(type("show", feature).out()).contains("baseline " + newest);
        assertThat(type("diff", "branch:release/1.2", "--json")
                        .json()
                        .get("before")
                        .text())
                .isEqualTo(newest);
        assertThat(run("--baseline", "latest").get("baseline").text()).isEqualTo(feature);
        assertThat(run("--baseline", "branch:release/1.2").get("baseline").text())
                .isEqualTo(newest);
    }

    @Test
    void withNoBaselineTheMessageSaysWhatWasPassedOver() throws Exception {
        variables.put("TRIALGATE_BRANCH", "main");
        assertThat(type("run", eval(), "--baseline", "branch:main").err()).contains("on branch \"main\" yet");
        run(WRONG);
        run("--suite", "a");

        Typed refused = type("run", eval(), "--baseline", "latest");
        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.err()).contains("that can be a baseline: 1 failed, 1 left cases out");
        assertThat(type("run", eval(), "--baseline", "branch:mainn").err()).contains("did you mean \"main\"");
        assertThat(type("run", eval(), "--baseline", "branch:").err()).contains("as in branch:main");
    }

    @Test
    void aFirstRunServesAsABaselineAndADoubtfulDropDoesNot() throws Exception {
        String gate =
                "--set=gate=[{metric: pass_rate, max_drop: 0.1, confidence: 0.95}," + " {metric: pass_rate, min: 0}]";
        Value first = run(gate);
        Value drop = run(gate, WRONG, "--baseline", "latest");
        Value retry = run(gate, WRONG, "--baseline", "latest");

        assertThat(Stream.of(first, drop).map(run -> run.get("decision").text()))
                .containsOnly("inconclusive");
        assertThat(retry.get("baseline").text()).isEqualTo(id(first));
    }

    @Test
    void aRunThatOnlyLeftOutAHoldoutServesAsABaseline() throws Exception {
        String holdout = "--set=suites.b.kind=holdout";
        String first = id(run(holdout));
        assertThat(run(holdout, "--baseline", "latest").get("baseline").text()).isEqualTo(first);
    }

    @Test
    void aRegradeIsAsOldAsItsEvidence() throws Exception {
        String old = id(run());
        String newer = id(run());
        type("regrade", old, eval());
        assertThat(run("--baseline", "latest").get("baseline").text()).isEqualTo(newer);

        String misgraded = id(run("--set", "suites.a.cases.0.expected=other"));
        String mended = id(type("regrade", misgraded, eval(), "--json").json());
        assertThat(run("--baseline", "latest").get("baseline").text()).isEqualTo(mended);
    }

    @Test
    void listDiffAndHistoryShowTheDetailsAsTextWithinAHundredColumns() throws Exception {
        variables.putAll(Map.of("TRIALGATE_BRANCH", "main", "TRIALGATE_COMMIT", "3f2a1c9d00"));
        String first = id(run("--label", "terse"));
        assertThat(type("list").out()).containsPattern(first + ".*terse +small +main +3f2a1c9\n");

        variables.put("TRIALGATE_BRANCH", "<b>" + "長".repeat(80));
        run("--label", "<i>\u001b[2J\n" + "long ".repeat(30));
        Path page = folder.resolve("history.html");
        for (Typed typed : List.of(type("list"), type("diff", first), type("history", "-o", page.toString()))) {
            assertThat(typed.out())
                    .contains(
                            "terse   model small   branch main   commit 3f2a1c9",
                            "<i>\\u001b[2J\\nlong",
                            "branch <b>長");
            assertThat(typed.out().lines().filter(line -> !line.startsWith("Wrote")))
                    .allMatch(line -> Table.width(line) <= 100);
        }
        assertThat(Files.readString(page))
                .contains("terse", "branch main", "&lt;i&gt;")
                .doesNotContain("<i>", "<b>長");
        assertThat(List.of(
                        Json.parse(type("list", "--json").out().lines().toList().get(1)),
                        type("diff", first, "--json").json().get("before_details"),
                        type("history", "-o", page.toString(), "--json").json().at("/entries/1")))
                .allSatisfy(json -> assertThat(Stream.of("label", "model", "branch", "commit")
                                .map(key -> json.get(key).text()))
                        .containsExactly("terse", "small", "main", "3f2a1c9d00"));
    }

    @Test
    void theMarkdownReportOfAStoredRunSaysWhatToTypeNext() throws Exception {
        String failed = id(run(WRONG, "--label", "@all [x](y)"));
        String next = type("show", failed)
                .out()
                .lines()
                .filter(line -> line.startsWith("Next: "))
                .findFirst()
                .orElseThrow()
                .substring("Next: ".length());

        assertThat(next).startsWith("trialgate trials " + failed);
        assertThat(type("report", failed).out()).contains("\nNext: `" + next + "`\n", "label `@all [x](y)`");
        assertThat(type(next.substring("trialgate ".length()).split(" ")).out()).contains("wrong");
    }

    private static String id(Value run) {
        return run.get("run").text();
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
