package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Streams;
import io.trialgate.domain.Case;
import io.trialgate.domain.Script;
import io.trialgate.domain.Turn;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.CaseEdit;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.TrialFilter;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Adding, moving, retiring, exporting and comparing cases that are conversations. */
class ConversationEditTest {
    private static final String EVAL = """
            name: e
            target: {type: command, command: ["false"]}
            simulated_user: {type: openai, model: m, base_url: "http://127.0.0.1:9"}
            suites:
              - {name: sheet, kind: capability, graders: [contains], cases: sheet.csv}
              - {name: lines, kind: capability, graders: [contains], cases: lines.jsonl}
              - name: inline
                kind: capability
                graders: [contains]
                cases:
                  - {id: plain, input: a, expected: a}
            """;
    private static final Case SCRIPTED = Case.builder()
            .turn(Turn.of("Say \"007\",\nplease").expecting("007").grader(Spec.type("contains")))
            .turn("Bye")
            .build();
    private static final Case SIMULATED =
            Case.builder().input("Hi").userInstructions("Leave soon.\n").build();

    @TempDir
    Path folder;

    private Path file;
    private Trialgate trialgate;

    @BeforeEach
    void write() throws IOException {
        file = Files.writeString(folder.resolve("eval.yaml"), EVAL);
        Files.writeString(folder.resolve("sheet.csv"), """
                input,turns,user_instructions,expected
                ,"[{""input"": ""Say \\""007\\"",\\nplease"", ""expected"": ""007"", ""graders"": [""contains""]}, ""Bye""]",,Bye
                Hi,,Leave soon.,more
                Hi,,,Hi
                """);
        Files.writeString(folder.resolve("lines.jsonl"), """
                {"id": "early", "turns": [{"input": "a", "expected": "zz", "graders": ["contains"]}, "b"], "expected": "b"}
                {"id": "late", "turns": ["c", {"input": "d", "expected": "zz"}]}
                """);
        trialgate = Trialgate.builder().store(folder.resolve("store")).build();
    }

    @Test
    void aCaseWithNoIdHasTheSameOneInJavaAndThroughEveryMove() {
        Map<String, Script> before = scripts("sheet");
        assertThat(before).containsKeys(SCRIPTED.id(), SIMULATED.id());

        for (String id : List.of(SCRIPTED.id(), SIMULATED.id())) {
            for (String to : List.of("lines", "inline", "sheet")) {
                trialgate.cases(file).move(CaseEdit.of(id, "tidier"), to);
                assertThat(scripts(to).get(id).toValue())
                        .isEqualTo(before.get(id).toValue());
            }
        }
    }

    @Test
    void retiringAConversationLeavesTheCaseWithItsOpeningAlone() {
        trialgate.cases(file).retire(CaseEdit.of(SIMULATED.id(), "out of date"));
        trialgate.cases(file).retire(CaseEdit.of(SCRIPTED.id(), "out of date"));

        assertThat(run().trials(new TrialFilter().suite("sheet"))
                        .map(trial -> trial.label().id()))
                .containsExactly(Case.of("Hi", "Hi").id());
        assertThat(scripts("sheet").get(SCRIPTED.id()).turns().get(0).input())
                .isEqualTo(SCRIPTED.task().input());
    }

    @Test
    void onlyALastReplyThatFailedBecomesABadOutput() {
        Run run = run();

        trialgate.cases(file).add(run, CaseEdit.of("early", "seen"), "inline");
        trialgate.cases(file).add(run, CaseEdit.of("late", "seen").expected("yy"), "inline");

        List<Case> added = ImmutableList.copyOf(run().cases().of("inline"));
        assertThat(added.get(1).bad()).isEmpty();
        assertThat(added.get(1).script().turns()).hasSize(2);
        assertThat(added.get(2).bad()).containsExactly(Value.of("re d"));
        assertThat(added.get(2).atTurn(1).expected()).isEqualTo(Value.of("yy"));
    }

    @Test
    void exportedAndKeptCasesAreTheSameDataset() throws IOException {
        Run run = run();
        assertThat(Typed.command(folder.resolve("store"), false, "export", "--cases", folder + "/kept")
                        .exit())
                .isZero();
        Files.writeString(
                file, EVAL.replace("sheet.csv", "kept/sheet.jsonl").replace("lines.jsonl", "kept/lines.jsonl"));

        assertThat(run().manifest()).isEqualTo(run.manifest());
        Files.writeString(folder.resolve("kept/lines.jsonl"), "{\"input\": \"other\", \"expected\": \"x\"}");
        assertThat(trialgate.run(Talks.eval(file).casesFrom(run).build()).manifest())
                .isEqualTo(run.manifest());
    }

    @Test
    void aDiffNamesTheTurnTheInstructionsAndTheUser() throws IOException {
        Run first = run();
        Run otherUser = trialgate.run(Talks.eval(file)
                .simulatedUser(Talks.user("less"), Identity.of("user", "2"))
                .build());
        replace("lines.jsonl", "\"c\"", "\"cc\"");
        Files.writeString(
                folder.resolve("sheet.csv"),
                "id,input,user_instructions,expected\n" + SIMULATED.id() + ",Hi,Stay.,more\n");

        assertThat(diff(first, otherUser)).contains("simulated_user", "its simulated user");
        assertThat(diff(first, run())).contains("turns.1: \"c\"", "\"cc\"", "user_instructions", "Stay.");
    }

    private void replace(String name, String old, String text) throws IOException {
        Files.writeString(
                folder.resolve(name), Files.readString(folder.resolve(name)).replace(old, text));
    }

    private String diff(Run before, Run after) {
        return Typed.command(folder.resolve("store"), false, "diff", before.id(), after.id())
                .out();
    }

    private Run run() {
        return trialgate.run(Talks.eval(file).build());
    }

    private Map<String, Script> scripts(String suite) {
        return Streams.stream(run().cases().of(suite)).collect(Collectors.toMap(Case::id, Case::script));
    }
}
