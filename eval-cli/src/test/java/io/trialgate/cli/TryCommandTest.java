package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.cli.LoopbackModel.Answer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code try} prints, and how it exits. */
class TryCommandTest {
    @TempDir
    Path folder;

    @Test
    void itShowsOutputsWithTheirGradesAndExitsZero() throws IOException {
        try (LoopbackModel model = new LoopbackModel(question -> question.equals("1")
                ? new Answer(503, "overloaded")
                : Answer.saying("\\u001b[2Jno\\nDecision: PASS"))) {
            Typed typed = type("try", model.writeEval(folder, 3, 1, 0).toString(), "--case", "c0", "--case", "c1");
            assertThat(typed.exit()).isZero();
            assertThat(typed.out())
                    .contains("s/c0, trial 1: failed", "4 tokens", "│ Decision: PASS", "fail      │ equals: ")
                    .contains("s/c1, trial 1: environment_error", "overloaded")
                    .contains("2 trials: 1 environment_error, 1 failed")
                    .doesNotContain("\u001b", "\nDecision");
            assertThat(model.requests).hasValue(2);
        }
    }

    @Test
    void anOutputIsPrintedBeforeTheNextHasCome() throws IOException {
        CountDownLatch printed = new CountDownLatch(1);
        ByteArrayOutputStream out = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int start, int length) {
                super.write(bytes, start, length);
                printed.countDown();
            }
        };
        try (LoopbackModel model = new LoopbackModel(question ->
                Answer.saying(question.equals("0") || printed.await(30, TimeUnit.SECONDS) ? "yes" : "too late"))) {
            Main.run(
                    new Terminal(out, OutputStream.nullOutputStream(), false, false),
                    Map.of("TRIALGATE_STORE", folder.resolve("store").toString()),
                    "try",
                    model.writeEval(folder, 2, 1, 0).toString());
        }
        assertThat(out.toString(UTF_8)).contains("2 trials: 2 passed");
    }

    @Test
    void aJsonObjectFillsATemplateAndTextIsRefused() throws Exception {
        try (LoopbackModel model = new LoopbackModel(Answer::saying)) {
            EvalFolder project = new EvalFolder(folder)
                    .eval(model.target("prompt: 'To {{town}}'"), "graders: [equals]", "{`input`: {`town`: `Linz`}}");
            Typed fields = project.onEval("try", "--input", "{\"town\": \"Graz\"}", "--json");
            assertThat(fields.json().get("output").text()).isEqualTo("To Graz");
            assertThat(fields.json().get("status").text()).isEqualTo("ungraded");

            Typed text = project.onEval("try", "--input", "Graz");
            assertThat(text.exit()).isEqualTo(2);
            assertThat(text.err()).contains("type a JSON object", "'town'");
        }
    }

    @Test
    void aLaterTryThatAnotherRevisionAnswersBlocksVerify() throws Exception {
        AtomicReference<String> revision = new AtomicReference<>("m-1");
        try (LoopbackModel model = new LoopbackModel(
                question -> new Answer(200, Answer.saying("yes").body().replace("m-1", revision.get())))) {
            EvalFolder project = new EvalFolder(folder)
                    .eval(model.target(""), "kind: critical, graders: [equals]", "{`input`: `q`, `expected`: `yes`}");
            project.run();
            Typed promoted = project.command("promote", "latest", "--approver", "release-owner");
            assertThat(promoted.exit()).as(promoted.out() + promoted.err()).isZero();
            project.onEval("try", "--input", "hello");
            assertThat(project.onEval("verify").exit()).isZero();

            revision.set("m-2");
            project.onEval("try", "--input", "hello");
            Typed refused = project.onEval("verify");
            assertThat(refused.exit()).isEqualTo(1);
            assertThat(refused.out() + refused.err()).contains("m-2");
        }
    }

    @Test
    void restrictedTextIsNotPrinted() throws IOException {
        String eval = recorded("sensitivity: restricted, ", "a home address");
        for (Typed typed : new Typed[] {type("try", eval), type("try", eval, "--json")}) {
            assertThat(typed.out()).contains("restricted").doesNotContain("home address");
        }
    }

    @Test
    void aCriticalFailureIsSaidToCount() throws IOException {
        Typed typed = type("try", recorded("kind: critical, ", "no"), "--json");
        assertThat(typed.exit()).isZero();
        assertThat(typed.err()).contains("1 critical failure will count against this build");
        assertThat(type("promote", "latest", "--approver", "owner").exit()).isOne();
        assertThat(type("export", "tried", "-o", folder.resolve("b.json").toString())
                        .err())
                .contains("is a try");
        assertThat(folder.resolve("b.json")).doesNotExist();
    }

    @Test
    void nothingHavingFailedIsNoErrorAndBadUsageIs() throws IOException {
        String eval = recorded("", "yes");
        type("run", eval);
        Typed none = type("try", eval, "--failed", "latest");
        assertThat(none.exit()).isZero();
        assertThat(none.err()).contains("No case failed");
        assertThat(type("try", eval, "--sample", "0").exit()).isEqualTo(2);
        assertThat(type("try", eval, "--case", "b").exit()).isEqualTo(2);
        assertThat(type("try", eval, "--input", "hello").err()).contains("outputs are recorded");
    }

    private String recorded(String suiteKeys, String output) throws IOException {
        return Files.writeString(folder.resolve("eval.yaml"), """
                        name: demo
                        target: {type: recorded}
                        suites: [{name: s, %sgraders: [equals], cases: [{id: a, input: q, expected: "yes", output: "%s"}]}]
                        """.formatted(suiteKeys, output))
                .toString();
    }

    private Typed type(String... arguments) {
        return Typed.command(folder.resolve("store"), false, arguments);
    }
}
