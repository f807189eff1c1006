package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.trialgate.domain.Case;
import io.trialgate.domain.Response;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Turn;
import io.trialgate.domain.value.Spec;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.RunListener;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Purge;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.TrialFilter;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** All the text of these conversations has the word "hush" in it: turns, keys, instructions, replies and stop messages. */
class ConversationPrivacyTest {
    private static final String EVAL = """
            name: e
            suites:
              - {name: dev, graders: [contains], cases: [{id: fine, input: a, expected: a}]}
              - name: s
                %s
                graders: [contains]
                cases:
                  - id: scripted
                    turns: [{input: hush-one, expected: hush-key, graders: [contains]}, hush-two-%s]
                    expected: hush-last
                  - {id: judged, turns: [{input: hush-three, graders: [{type: rubric, rubric: Apt}]}, hush-four], expected: hush-four}
                  - {id: crashed, turns: [hush-five, hush-crash], expected: hush-last}
                  - {id: simulated, user_instructions: hush-instructions-%2$s, expected: hush-last}
                  - {id: strayed, user_instructions: hush-astray, expected: hush-last}
            """;
    private static final Identity ONE = Identity.of("version", "1");
    private static final Model TARGET = request -> {
        String said = Iterables.getLast(request.messages()).text();
        if (said.endsWith("crash")) {
            throw Failure.target("cannot answer " + said);
        }
        return Model.Reply.of("re " + said);
    };
    private static final Model USER = request -> Model.Reply.of(
            request.messages().size() > 2
                    ? "hush-farewell ###STOP###"
                    : request.messages().get(0).text().contains("astray") ? "hush-nonsense" : "hush-question");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"kind: holdout", "provenance: {sensitivity: restricted}", "keep: grades"})
    void noCommandShowsIt(String protection) throws IOException {
        String first = run(protection, "a").id();
        run(protection, "b");

        for (String line : List.of(
                "show",
                "show --by grader",
                "show --manifest",
                "list",
                "gate",
                "trials",
                "trials --case scripted",
                "trials --case crashed",
                "trials --case strayed",
                "diff " + first,
                "review --status",
                "review --sample 5 --export @sheet.csv",
                "export -o @baseline.out",
                "history -o @history.out",
                "promote latest --approver a",
                "audit",
                "exposures",
                "purge latest --dry-run")) {
            assertSilent(line);
            assertSilent(line + " --json");
        }
        for (String format : List.of("html", "markdown", "junit", "csv")) {
            assertSilent("report --format " + format);
        }
        assertSilent("export --cases @kept", protection.equals("keep: grades") ? 2 : 0);
        assertThat(filesWith("hush", folder)).allMatch(file -> file.startsWith("store") || file.equals("eval.yaml"));
    }

    @Test
    void aSuiteThatKeepsOnlyGradesLeavesNoTextInTheStoreOrItsCache() throws IOException {
        run("keep: grades", "a");

        assertThat(filesWith("hush", folder.resolve("store"))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"kind: holdout", "provenance: {sensitivity: restricted}", "kind: regression"})
    void purgingTheCasesLeavesNoText(String protection) throws IOException {
        run(protection, "a");
        assertThat(filesWith("hush-farewell", folder.resolve("store"))).isNotEmpty();

        for (String id : List.of("scripted", "judged", "crashed", "simulated", "strayed")) {
            open().purge(Purge.ofCase(id).everywhere().by("ana").because("asked"));
        }
        assertThat(filesWith("hush", folder.resolve("store"))).isEmpty();

        run(protection, "a");
        assertThat(filesWith("hush", folder.resolve("store"))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"first", "crash"})
    void aCanaryInAnEarlierReplyFailsTheTrialAndWithholdsIt(String last) throws IOException {
        Target leaking = Target.of(task -> switch (task.text()) {
            case "leak" -> Response.of("fine").withDetails("hush-canary-7f3a");
            case "crash" -> throw new IllegalStateException("down");
            default -> "fine";
        });
        Run run = open().run(Eval.builder("e")
                .target(leaking)
                .suite(Suite.regression("s")
                        .grader(Graders.equalTo())
                        .cases(Case.builder()
                                .id("c")
                                .turn("leak")
                                .turn(last)
                                .expected("fine")
                                .build()))
                .suite(Suite.of(SuiteKind.HOLDOUT, "held")
                        .with("canary", "hush-canary-7f3a")
                        .grader(Graders.equalTo())
                        .cases(Case.of("x", "y")))
                .build());

        assertThat(run.trials(new TrialFilter().suite("s"))
                        .map(trial -> trial.trial().sawCanary()))
                .containsExactly(true);
        List.of("trials --case c", "trials --json", "report --format html").forEach(this::assertSilent);
    }

    @ParameterizedTest
    @CsvSource({"no_secrets, end", "no_secrets, crash", "variable, end", "variable, crash"})
    void aSecretInAnEarlierReplyIsNotStored(String foundBy, String last) throws IOException {
        String secret = "sk-proj-" + "Zq7Rk2Vb9Xw4Lm1Nc8Td5Hy3".repeat(2);
        Target leaking = Target.of(task -> switch (task.text()) {
            case "leak" -> Response.of("It is " + secret).withDetails(secret).withRetrieved(List.of(secret));
            case "crash" -> throw new IllegalStateException("down");
            default -> "fine";
        });
        Model repeating = request -> Model.Reply.of(request.messages().size() > 2 ? secret + " ###STOP###" : last);
        boolean byGrader = foundBy.equals("no_secrets");

        open().run(
                        Eval.builder("e")
                                .target(leaking)
                                .simulatedUser(repeating, ONE)
                                .variables(byGrader ? Map.of() : Map.of("SHOP_API_KEY", secret))
                                .suite(Suite.regression("s")
                                        .grader(byGrader ? Spec.type("no_secrets") : Graders.equalTo())
                                        .cases(Case.builder()
                                                .turn(Turn.of("leak")
                                                        .expecting("no")
                                                        .grader(Graders.equalTo()))
                                                .userInstructions("Repeat it.")
                                                .expected("fine")
                                                .build()))
                                .build(),
                        new RunOptions().cache());

        assertThat(filesWith("Zq7Rk2Vb9Xw4", folder.resolve("store"))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2 {turns: hush}",
                "2 {turns: '[hush'}",
                "2 {turns: [{input: a, hush it's hush}]}",
                "2 {turns: [{role: hush, content: hush}]}",
                "2 {turns: [{input: hush, expected: hush}, hush]}",
                "2 {turns: [{input: a, graders: [hush]}]}",
                "2 {turns: [{input: a, graders: [{type: regex, pattern: (hush}]}]}",
                "2 {input: hush, turns: [hush]}",
                "2 {user_instructions: [hush]}",
                "2 {user_instructions: hush}",
                "1 {turns: [{input: hush, expected: hush, graders: [contains, number]}, hush], expected: hush, reference: hush-no}"
            })
    void noCheckQuotesAHoldoutsScript(String example) throws IOException {
        Files.writeString(folder.resolve("eval.yaml"), """
                name: e
                target: {type: command, command: ["false"]}
                suites: [{name: held, kind: holdout, graders: [equals], cases: [%s]}]
                """.formatted(example.substring(2)));

        assertSilent("check @eval.yaml", Integer.parseInt(example.substring(0, 1)));
        assertThat(filesWith("hush", folder)).containsExactly("eval.yaml");
    }

    @Test
    void purgingARunLeavesNoText() throws IOException {
        Run run = run("kind: regression", "a");

        open().purge(Purge.ofRun(run.id()).by("ana").because("asked"));

        assertThat(filesWith("hush", folder.resolve("store"))).isEmpty();
    }

    private Run run(String protection, String edition) throws IOException {
        Eval eval = Eval.from(Files.writeString(folder.resolve("eval.yaml"), EVAL.formatted(protection, edition)))
                .target(TARGET, ONE)
                .simulatedUser(USER, ONE)
                .simulatedUserOptions(
                        options -> options.with("graders", List.of(Map.of("type", "contains", "value", "question"))))
                .judge(request -> Model.Reply.of("{\"reason\": \"hush-reason\", \"verdict\": \"fail\"}"), ONE)
                .build();
        List<String> heard = new CopyOnWriteArrayList<>();
        RunOptions options = new RunOptions().cache().listener(new RunListener() {
            @Override
            public void warned(String warning) {
                heard.add(warning);
            }
        });
        Run run = open().run(eval, protection.contains("holdout") ? options.holdout() : options);
        assertThat(Talks.statuses(run))
                .contains(
                        "scripted failed",
                        "judged failed",
                        "crashed target_error",
                        "simulated failed",
                        "strayed environment_error");
        assertThat(heard.toString()).doesNotContain("hush");
        return run;
    }

    private Trialgate open() {
        return Trialgate.builder().store(folder.resolve("store")).build();
    }

    private void assertSilent(String line) {
        assertSilent(line, 0, 1);
    }

    private void assertSilent(String line, int... exits) {
        Typed typed = Typed.command(
                folder.resolve("store"), false, line.replace("@", folder + "/").split(" ", -1));
        assertThat(typed.out() + typed.err()).as(line).doesNotContain("hush");
        assertThat(exits).as(line + "\n" + typed.err()).contains(typed.exit());
    }

    private static List<String> filesWith(String text, Path root) throws IOException {
        List<String> found = new ArrayList<>();
        try (Stream<Path> all = Files.walk(root)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                if (Files.readString(file, StandardCharsets.ISO_8859_1).contains(text)) {
                    found.add(root.relativize(file).toString());
                }
            }
        }
        return found;
    }
}
