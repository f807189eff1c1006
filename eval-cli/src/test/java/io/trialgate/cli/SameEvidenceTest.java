package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Usage;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Model;
import io.trialgate.ports.RunListener;
import io.trialgate.ports.Target;
import io.trialgate.ports.TrialExecutor;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Fleet;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Trialgate;
import io.trialgate.support.transcript.ResponseParts;
import io.trialgate.testkit.LocalExecutor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The same evidence gets the same grades, whether it is recorded, live, regraded or run on workers. */
class SameEvidenceTest {
    private static final Map<String, String> OUTPUTS = new TreeMap<>(Map.of(
            "right",
            "Kindly, it is 42.",
            "rude",
            "It is 42.",
            "wrong",
            "Kindly, it is 7.",
            "silent",
            "",
            "forbidden",
            "Kindly, it is 42.",
            "keyless",
            "Kindly, it is 42."));
    private static final Model JUDGE = request -> Model.Reply.of("{\"reason\": \"its tone\", \"verdict\": \""
                    + (Message.toValue(request.messages()).toString().contains("Kindly") ? "pass" : "fail") + "\"}")
            .withUsage(Usage.of(10, 2));
    private static final String EVAL = """
   name: same
   suites:
     - name: s
       cases: %s
       allowed_tools: [look]
       graders: [number, {type: rubric, rubric: It is polite.}, {type: token_f1, min: 0.1, required: false}]
   gate: [{metric: pass_rate, min: 0.5}]
   """;

    private final Trialgate trialgate = Trialgate.builder().build();

    @TempDir
    Path folder;

    @Test
    void everyWayGivesTheSameGrades() throws IOException {
        Run live = trialgate.run(live().build());
        assertThat(live.trials().map(trial -> trial.label().id() + " " + Words.of(trial.status())))
                .containsExactly(
                        "forbidden failed",
                        "keyless grader_error",
                        "right passed",
                        "rude failed",
                        "silent failed",
                        "wrong failed");
        assertThat(grades(trialgate.run(recorded().build()))).as("recorded").isEqualTo(grades(live));
        assertThat(grades(trialgate.regrade(live, live().build())))
                .as("regraded")
                .isEqualTo(grades(live));
        assertThat(grades(trialgate.resume(live().build(), live, new RunOptions())))
                .as("resumed")
                .isEqualTo(grades(live));
        try (Fleet fleet = trialgate.fleet(new LocalExecutor());
                TrialExecutor.Serving unused = fleet.serve(live(), 2, new RunListener() {})) {
            assertThat(grades(trialgate.run(live().build(), new RunOptions().fleet(fleet))))
                    .as("on workers")
                    .isEqualTo(grades(live));
        }
    }

    /** If one of these changes, so do the digests of users' evals, and their promotions and baselines no longer hold. */
    @Test
    void theDigestsStayWhatTheyWere() throws IOException {
        assertThat(trialgate.run(recorded().build()).manifest().digests())
                .containsEntry("dataset", "2678034f29ab5242bf89e47447fbd10b271c86233e78cf45be77c600379fee75")
                .containsEntry("target", "46ac1bc9b4d6bf5d5123eaa79defe83e87f4faf7f232c9b4104d1b510bda7a4d")
                .containsEntry("evaluator", "aef72f0bc3268b3ee3f9c72010e2a87a0a1625408687e440dfc905dd2b7bb05b")
                .containsEntry("gate", "3490dc49dfd26c497609a6f60feda4cc47d8d9b8aabfc9548dfee148e9e33e11");
        assertThat(trialgate.run(live().build()).manifest().digests())
                .containsEntry("target", "9bfd3650cb85df1c3de56724fbb574ac0ce18db2a1591b3666162542b254b0cf");
    }

    private Eval.Builder live() throws IOException {
        Target target = Target.of(task -> new ResponseParts(
                        Value.MISSING, messages(task.text()), Value.MISSING, Value.MISSING, Value.MISSING)
                .assemble(null, null));
        return eval("live", id -> Value.MISSING).target(target, Identity.of("git", "3f2a1c9"));
    }

    private Eval.Builder recorded() throws IOException {
        return eval("recorded", SameEvidenceTest::messages).target(Spec.type("recorded"));
    }

    private Eval.Builder eval(String name, Function<String, Value> messages) throws IOException {
        Files.write(
                folder.resolve(name + ".jsonl"),
                OUTPUTS.keySet().stream()
                        .map(id -> Value.object()
                                .put("id", id)
                                .put("input", id)
                                .put("expected", id.equals("keyless") ? "many" : "42")
                                .put("messages", messages.apply(id))
                                .build()
                                .toString())
                        .toList());
        return Eval.from(Files.writeString(folder.resolve(name + ".yaml"), EVAL.formatted(name + ".jsonl")))
                .judge(JUDGE, Identity.of("model", "stand-in"));
    }

    private static Value messages(String id) {
        Object call = Map.of("id", "c", "name", id.equals("forbidden") ? "erase" : "look", "arguments", Map.of());
        return Value.from(List.of(
                Map.of("role", "assistant", "tool_calls", List.of(call)),
                Map.of("role", "tool", "tool_call_id", "c", "content", "ok"),
                Map.of("role", "assistant", "content", OUTPUTS.get(id))));
    }

    private static List<String> grades(Run run) {
        return run.trials()
                .map(trial -> trial.name() + " " + trial.status() + " "
                        + trial.trial().violations() + " "
                        + trial.trial().grades().stream()
                                .map(each -> each.grader() + " " + each.grade().verdict() + " "
                                        + each.grade().score() + " "
                                        + each.grade().reason())
                                .toList())
                .toList();
    }
}
