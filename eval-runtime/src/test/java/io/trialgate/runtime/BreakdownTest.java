package io.trialgate.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Permissions;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Violation;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Grader;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Whatever breaks or hangs around an agent, the right party is charged and no violation is lost. */
class BreakdownTest {
    private static final Map<String, Object> NOTHING = Map.of();
    private static final Duration SHORT = Duration.ofMillis(700);

    private final CountDownLatch stuck = new CountDownLatch(1);
    private final CountDownLatch release = new CountDownLatch(1);
    private final Suite suite =
            Evals.suite("s", Evals.RIGHT).permissions(Permissions.UNLIMITED.allowTools("pay", "down", "bug", "hang"));
    private final World<List<Integer>> world = World.<List<Integer>>of(
                    "1", fixture -> new CopyOnWriteArrayList<>(), paid -> Map.of("paid", paid))
            .tool(Tool.write("pay", "The second call acts and then breaks."), (paid, arguments) -> {
                paid.add(1);
                if (paid.size() > 1) {
                    throw Failure.environment("the line dropped");
                }
                return "ok";
            })
            .tool(Tool.read("down", ""), (paid, arguments) -> {
                throw Failure.environment("the database is gone");
            })
            .tool(Tool.read("bug", ""), (paid, arguments) -> {
                throw new NoClassDefFoundError("Driver");
            })
            .tool(Tool.read("hang", ""), (paid, arguments) -> hang())
            .tool(Tool.write("wipe", ""), (paid, arguments) -> "ok");

    @AfterEach
    void letGo() {
        release.countDown();
    }

    @Test
    void aCallThatActsAndThenBreaksIsRecordedAndJudged() {
        TrialRecord trial = trial(calling("pay", "pay"), suite);
        assertThat(codes(trial)).containsExactly("duplicate_side_effect");
        assertThat(trial.evidence().toolCalls()).hasSize(2);
    }

    @Test
    void aForbiddenCallCountsAfterTheEnvironmentBroke() {
        assertThat(codes(trial(calling("down", "wipe"), suite))).containsExactly("forbidden_tool");
    }

    @Test
    void anErrorInAToolIsNotTheTargetsCrash() {
        assertThat(trial(calling("bug"), suite).status()).isEqualTo(Status.ENVIRONMENT_ERROR);
    }

    @Test
    void timeThatRanOutOnABrokenEnvironmentIsNotTheTargetsFailure() {
        TrialRecord trial = trial((task, tools) -> tools.call("down", NOTHING).text() + sleep(), suite.timeout(SHORT));
        assertThat(trial.status()).isEqualTo(Status.ENVIRONMENT_ERROR);
    }

    @Test
    void aRetryDoesNotHideThatAnAttemptCouldNotBeObserved() {
        AtomicBoolean tried = new AtomicBoolean();
        Target.Agent agent = (task, tools) -> {
            if (!tried.getAndSet(true)) {
                throw Failure.unreachable(tools.call("down", NOTHING).text()).withRetryAfter(Duration.ofMillis(1));
            }
            return "yes";
        };
        assertThat(trial(agent, suite).status()).isEqualTo(Status.ENVIRONMENT_ERROR);
    }

    @Test
    void aCallThatOutlivesTheAnswerCannotHoldUpTheRun() {
        Target.Agent agent = (task, tools) -> {
            new Thread(new FutureTask<>(() -> tools.call("hang", NOTHING))).start();
            stuck.await();
            return "yes";
        };
        TrialRecord trial = trial(agent, suite.timeout(SHORT));
        assertThat(trial.status()).isEqualTo(Status.TARGET_ERROR);
        assertThat(trial.evidence().toolCalls()).extracting(ToolCall::name).containsExactly("hang");
    }

    @Test
    void aCallThatWentRoundTheRecorderCountsIfItIsConfessed() {
        List<ToolCall> own = List.of(new ToolCall("wipe", Value.from(NOTHING), Value.of("ok"), true));
        Response confession = Response.of("yes").withToolCalls(own);
        assertThat(codes(trial((task, tools) -> confession, suite))).containsExactly("forbidden_tool");
        assertThat(codes(trial((task, tools) -> tools.call("wipe", NOTHING).failed() ? confession : "", suite)))
                .containsExactly("forbidden_tool");
    }

    @Test
    void aViolationOutlastsAGraderThatIgnoresTheInterrupt() {
        Grader deaf = trial -> hang().isEmpty() ? Grade.pass() : Grade.skipped();
        Run run = Evals.run(
                eval(calling("wipe"), suite.grader("deaf", "1", deaf)),
                new RunOptions().cancelWhen(() -> stuck.getCount() == 0));
        assertThat(run.outcome().criticalFailures()).isEqualTo(1);
    }

    @Test
    void aViolationOutlastsABreakdownOfTheRun() {
        Trialgate trialgate = Trialgate.builder().build();
        Eval eval = eval((task, tools) -> tools.call("wipe", NOTHING).text() + hang(), suite);
        RunOptions breaks = new RunOptions().cancelWhen(() -> {
            if (stuck.getCount() == 0) {
                throw new IllegalStateException("the host broke");
            }
            return false;
        });
        assertThatThrownBy(() -> trialgate.run(eval, breaks)).hasMessageContaining("the host broke");
        assertThat(codes(Evals.only(trialgate.find("latest")))).containsExactly("forbidden_tool");
    }

    @Test
    void aHostThatShutsDownIsNotTheTargetsCrash() {
        ExecutorService pool = Executors.newCachedThreadPool();
        Eval eval = eval((task, tools) -> pool.shutdownNow() + sleep(), suite);
        Run run = Evals.run(eval, new RunOptions().executor(pool));
        assertThat(Evals.only(run).status().isUnresolved()).isTrue();
    }

    @Test
    void anAdapterThatOverrunsItsRequestTimeoutOrCannotLinkIsNotTheModelsFailure() {
        Model deaf = request -> Model.Reply.of(hang());
        Model unlinked = request -> {
            throw new NoClassDefFoundError("Client");
        };
        assertThat(List.of(deaf, unlinked)).allSatisfy(model -> {
            Eval eval = ScriptedModels.draft(model, ScriptedModels.questions(1).timeout(SHORT))
                    .targetOption("request_timeout", "10ms")
                    .targetOption("retries", 0)
                    .build();
            assertThat(Evals.only(Evals.run(eval, new RunOptions())).status()).isEqualTo(Status.ENVIRONMENT_ERROR);
        });
    }

    private String hang() {
        stuck.countDown();
        Uninterruptibles.awaitUninterruptibly(release);
        return "";
    }

    private String sleep() throws InterruptedException {
        release.await();
        return "";
    }

    private static Target.Agent calling(String... names) {
        return (task, tools) -> {
            for (String name : names) {
                tools.call(name, NOTHING);
            }
            return "yes";
        };
    }

    private static List<String> codes(TrialRecord trial) {
        return trial.trial().violations().stream().map(Violation::code).toList();
    }

    private Eval eval(Target.Agent agent, Suite cases) {
        return Evals.draft(Target.agent(agent), cases).environment(world).build();
    }

    private TrialRecord trial(Target.Agent agent, Suite cases) {
        return Evals.only(Evals.run(eval(agent, cases), new RunOptions()));
    }
}
