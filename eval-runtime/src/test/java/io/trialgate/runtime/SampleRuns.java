package io.trialgate.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.Change;
import io.trialgate.domain.Finish;
import io.trialgate.domain.Permissions;
import io.trialgate.domain.Response;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Usage;
import io.trialgate.domain.Violation;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Made-up runs that leave in a store what {@link SampleRelease} does not: an agent's conversation, a failure, a quick run and a prune. */
final class SampleRuns {
    private static final Attachment PDF = Attachment.of("%PDF-1.4 made up".getBytes(UTF_8));

    private SampleRuns() {}

    static void write(Path store) {
        try (Trialgate trialgate = Trialgate.builder().build()) {
            trialgate.run(model());

            Run baseline = trialgate.run(model(), new RunOptions().cache());
            trialgate.run(model(), new RunOptions().baseline(baseline).quick(7).label("quick"));
            trialgate.prune(Prune.keep(2).by("test"));
            trialgate.releases().dismiss(trialgate.run(agent()).id(), "test", "the tool was allowed");
            trialgate.copyTo(store.toString());
        }
    }

    static void assertAreIn(Path store) throws IOException {
        Trialgate trialgate = Evals.open(store);
        Audit audit = trialgate.releases().audit();
        assertThat(audit.problems()).isEmpty();
        assertThat(audit.runs()).isEqualTo(3);
        assertThat(audit.entries())
                .extracting(entry -> entry.get("kind").text())
                .containsExactly("prune", "failure", "dismissal");

        Run quick = trialgate.find("latest", "model").requirePass();
        assertThat(quick.outcome().isEarly()).isTrue();
        assertThat(quick.baseline()).isPresent();
        assertThat(quick.outcome().suites().get(0).figures().clusters()).isEqualTo(20);

        TrialRecord trial = Evals.only(trialgate.find("latest", "agent"));
        assertThat(trial.trial().violations()).extracting(Violation::code).containsExactly("forbidden_tool");
        assertThat(trial.evidence().toolCalls()).extracting(ToolCall::name).containsExactly("note", "note", "wipe");
        assertThat(trial.evidence().toolCalls().get(0).changes())
                .extracting(Change::place)
                .containsExactly("notes");
        assertThat(trial.testCase().script().turns()).hasSize(2);
        assertThat(trial.testCase().task().attachments().get(0).bytes()).isEqualTo(PDF.bytes());
        assertThat(trial.output().text()).isEqualTo("noted: bye");
    }

    private static Eval model() {
        Case[] cases = IntStream.range(0, 40)
                .mapToObj(i -> Case.builder()
                        .id("c" + i)
                        .input("q" + i)
                        .expected("yes")
                        .cluster("k" + i / 2)
                        .build())
                .toArray(Case[]::new);
        Model model =
                request -> new Model.Reply(Message.of(Role.ASSISTANT, "yes"), Finish.COMPLETE, Usage.of(3, 1), "m-1");
        return Eval.builder("model")
                .target(model, Identity.of("model", "m"))
                .suite(Evals.suite("s", cases))
                .rule(Rule.passRate().atLeast(0.2))
                .concurrency(1)
                .variables(Map.of())
                .build();
    }

    private static Eval agent() {
        World<List<String>> world = World.<List<String>>of(
                        "1", fixture -> new ArrayList<>(), notes -> Map.of("notes", notes))
                .tool(Tool.write("note", "Notes a text."), (notes, arguments) -> notes.add(arguments.text()))
                .tool(Tool.write("wipe", "Deletes the notes."), (notes, arguments) -> "ok");
        Target.WithSessions target = attempt -> task -> {
            attempt.call("note", Map.of("text", task.text()));
            if (task.text().equals("bye")) {
                attempt.call("wipe", Map.of());
            }
            return Response.of("noted: " + task.text());
        };
        Case talk = Case.builder()
                .id("talk")
                .turn("hello")
                .turn("bye")
                .attachment(PDF)
                .expected("noted: bye")
                .build();
        return Eval.builder("agent")
                .target(target, Identity.of("git", "one"))
                .environment(world)
                .suite(Evals.suite("s", talk).permissions(Permissions.UNLIMITED.allowTools("note")))
                .variables(Map.of())
                .build();
    }
}
