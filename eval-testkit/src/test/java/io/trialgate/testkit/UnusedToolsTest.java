package io.trialgate.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.trialgate.domain.Case;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Failure;
import io.trialgate.ports.RunListener;
import io.trialgate.ports.Target;
import io.trialgate.ports.TrialExecutor;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Fleet;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Tool;
import io.trialgate.runtime.Trialgate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UnusedToolsTest {
    private static final String NOTE = "no trial called any tool";

    private final Trialgate trialgate = Trialgate.builder().build();
    private final List<String> warnings = new CopyOnWriteArrayList<>();
    private final AtomicBoolean down = new AtomicBoolean(true);
    private final RunListener listener = new RunListener() {
        @Override
        public void warned(String message) {
            warnings.add(message);
        }
    };

    /** Its input says whether it calls a tool, and whether it meets an outage before or after. */
    private final Target agent = Target.agent((task, tools) -> {
        for (String step : Splitter.on(' ').split(task.text())) {
            if (step.equals("call")) {
                tools.call("look", Map.of());
            } else if (step.equals("outage") && down.get()) {
                throw Failure.environment("down").withoutRetry();
            }
        }
        return "ok";
    });

    @Test
    void isSaidIfTrialsAnsweredAndNoneCalled() {
        Run run = trialgate.run(eval(suite("talk", "outage")).build(), options());
        assertSaid(run, true);
        assertThat(trialgate.gate(run).notes()).anyMatch(note -> note.startsWith(NOTE));
    }

    @Test
    void isNotSaidIfAnyTrialCalledOrNoneAnswered() {
        for (Suite suite : List.of(suite("talk", "call"), suite("talk", "call outage"), suite("outage"))) {
            assertSaid(trialgate.run(eval(suite).build(), options()), false);
        }
        assertSaid(
                trialgate.run(
                        Eval.builder("e").target(agent).suite(suite("talk")).build(), options()),
                false);
    }

    @Test
    void aResumeKnowsOfEarlierCallsThatLeftNoText() {
        assertSaid(resumed(suite("call", "outage").with("keep", "grades")), false);
        assertSaid(resumed(suite("talk", "outage").with("keep", "grades")), true);
    }

    @Test
    void aResumeThatCallsWithdrawsIt() {
        assertSaid(resumed(suite("talk", "outage call")), false);
    }

    @Test
    void holdoutsCount() {
        for (String input : List.of("talk", "call")) {
            Suite holdout = suite(input).with("kind", "holdout");
            assertSaid(trialgate.run(eval(holdout).build(), options().holdout()), input.equals("talk"));
        }
    }

    @Test
    void workersCount() {
        for (String input : List.of("talk", "call")) {
            try (Fleet fleet = trialgate.fleet(new LocalExecutor());
                    TrialExecutor.Serving unused = fleet.serve(eval(suite(input, "chat")), 2, new RunListener() {})) {
                assertSaid(
                        trialgate.run(
                                eval(suite(input, "chat")).build(), options().fleet(fleet)),
                        input.equals("talk"));
            }
        }
    }

    private Run resumed(Suite suite) {
        down.set(true);
        Eval eval = eval(suite).build();
        Run run = trialgate.run(eval);
        down.set(false);
        return trialgate.resume(eval, run, options());
    }

    private void assertSaid(Run run, boolean said) {
        assertThat(trialgate.find(run.id()).notes())
                .filteredOn(note -> note.startsWith(NOTE))
                .hasSize(said ? 1 : 0);
        assertThat(warnings).filteredOn(warning -> warning.startsWith(NOTE)).hasSize(said ? 1 : 0);
        warnings.clear();
    }

    private RunOptions options() {
        return new RunOptions().listener(listener);
    }

    private static Suite suite(String... inputs) {
        return Suite.regression("s")
                .cases(Stream.of(inputs).map(input -> Case.of(input, "ok")).toList())
                .grader(Spec.type("equals"));
    }

    private Eval.Builder eval(Suite suite) {
        return Eval.builder("e")
                .target(agent, Identity.of("git", "1"))
                .tool(Tool.read("look", "Look.").with("result", "seen"))
                .suite(suite);
    }
}
