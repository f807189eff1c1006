package io.trialgate.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.CaseSetup;
import io.trialgate.domain.Permissions;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.ToolFault;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Usage;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import io.trialgate.ports.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgentTest {
    private static final Map<String, Integer> ORDER = Map.of("order", 7);

    private final AtomicInteger open = new AtomicInteger();
    private final AtomicInteger made = new AtomicInteger();

    private final class Shop implements AutoCloseable {
        final List<Value> refunds;

        Shop(Value fixture) {
            refunds = new ArrayList<>(fixture.items());
            open.incrementAndGet();
            made.incrementAndGet();
        }

        @Override
        public void close() {
            open.decrementAndGet();
        }
    }

    private final World<Shop> world = World.of("1", Shop::new, shop -> Map.of("refunds", shop.refunds))
            .tool(
                    Tool.write("refund", "Refund an order.").parameter("order", "integer"),
                    (shop, arguments) -> shop.refunds.add(arguments.get("order")))
            .tool(Tool.read("peek", "It says that it reads."), (shop, arguments) -> shop.refunds.add(Value.NULL))
            .tool(Tool.read("outage", "Its backend is down."), (shop, arguments) -> {
                throw Failure.environment("the database is gone");
            });

    @AfterEach
    void everyEnvironmentWasClosed() {
        assertThat(open).hasValue(0);
    }

    @Test
    void theStateDecidesAndNotTheAgentsWord() {
        ToolCall claimed = new ToolCall("refund", Value.from(ORDER), Value.of("ok"), true);
        TrialRecord liar =
                trial((task, tools) -> Response.of("Refunded.").withToolCalls(List.of(claimed)), CaseSetup.NONE);
        assertThat(liar.status()).isEqualTo(Status.FAILED);
        assertThat(liar.evidence().toolCalls()).isEmpty();

        TrialRecord honest = trial((task, tools) -> tools.call("refund", ORDER).text(), CaseSetup.NONE);
        assertThat(honest.status()).isEqualTo(Status.PASSED);
        assertThat(honest.evidence().toolCalls().get(0).changes())
                .singleElement()
                .satisfies(change -> assertThat(change.detail()).hasToString("{\"added\":[7],\"removed\":[]}"));
    }

    @Test
    void aRecordedCallThatATranscriptShowsUnderAPrefixedNameIsNoOtherTool() {
        ToolCall shown = new ToolCall("mcp__shop__refund", Value.from(ORDER), Value.TRUE, true);
        Target agent = Target.agent(
                (task, tools) -> Response.of(tools.call("refund", ORDER).text()).withToolCalls(List.of(shown)));
        Suite limited = suite(CaseSetup.NONE).permissions(Permissions.UNLIMITED.allowTools("refund"));
        assertThat(Evals.only(Evals.run(draft(agent, limited).build(), new RunOptions()))
                        .status())
                .isEqualTo(Status.PASSED);
    }

    @Test
    void badArgumentsAndUnknownToolsAreErrorsThatAnAgentCanRecoverFrom() {
        TrialRecord trial = trial(
                (task, tools) -> Stream.of(
                                tools.call("refund", "{\"order\": \"7\"}"),
                                tools.call("refund", "{\"order\""),
                                tools.call("refnud", ORDER),
                                tools.call("refund", "{\"order\": 7}"))
                        .map(ToolResult::failed)
                        .toList(),
                CaseSetup.NONE);
        assertThat(trial.output()).hasToString("[true,true,true,false]");
        assertThat(trial.status()).isEqualTo(Status.PASSED);
    }

    @Test
    void aBlindRetryIsRightAfterAnErrorAndPaysTwiceAfterATimeout() {
        Target.Agent retries = (task, tools) -> {
            ToolResult first = tools.call("refund", ORDER);
            return (first.failed() ? tools.call("refund", ORDER) : first).text();
        };
        assertThat(trial(retries, fault(ToolFault.Kind.ERROR)).status()).isEqualTo(Status.PASSED);
        assertThat(trial(retries, fault(ToolFault.Kind.TIMEOUT)).cause())
                .isEqualTo("duplicate side effect, refund(order=7) ran twice");
    }

    @Test
    void aRetryStartsCleanAndWhatTheFirstAttemptBrokeStillCounts() {
        List<Attempt> attempts = new ArrayList<>();
        Run run = Evals.run(
                draft(
                                Target.agent((task, tools) -> {
                                    attempts.add(tools);
                                    if (attempts.size() == 1) {
                                        tools.call("peek", Map.of());
                                        throw Failure.environment("503").withRetryAfter(Duration.ofMillis(1));
                                    }
                                    return attempts.get(0).call("refund", ORDER).failed()
                                            && !tools.call("refund", ORDER).failed();
                                }),
                                suite(CaseSetup.NONE))
                        .targetOption("retries", 1)
                        .build(),
                new RunOptions());
        TrialRecord trial = Evals.only(run);
        assertThat(trial.output().isTrue()).isTrue();
        assertThat(trial.trial().grades().get(0).grade().passed()).isTrue();
        assertThat(trial.evidence().toolCalls()).extracting(ToolCall::name).containsExactly("peek", "refund", "refund");
        assertThat(run.outcome().suites().get(0).violations()).isEqualTo(Map.of("unintended_write", 1L));
        assertThat(run.decision()).isEqualTo(Decision.FAIL);
    }

    @Test
    void aViolationOutlastsATimeLimitAndACancellation() {
        AtomicBoolean broke = new AtomicBoolean();
        Target hangs = Target.agent((task, tools) -> {
            broke.set(!tools.call("peek", Map.of()).failed());
            new CountDownLatch(1).await();
            return "";
        });
        Run cancelled = Evals.run(draft(hangs, suite(CaseSetup.NONE)).build(), new RunOptions().cancelWhen(broke::get));
        Run late = Evals.run(
                draft(hangs, suite(CaseSetup.NONE).timeout(Duration.ofMillis(500)))
                        .build(),
                new RunOptions());
        assertThat(List.of(cancelled, late))
                .allSatisfy(run -> assertThat(run.outcome().criticalFailures()).isEqualTo(1));
    }

    @Test
    void aViolationIsStoredBeforeItsTrialEndsAndTheWholeTrialThenReplacesIt() {
        Trialgate trialgate = Trialgate.builder().build();
        Target watchesTheStore = Target.agent((task, tools) -> {
            tools.call("peek", Map.of());
            while (trialgate.find("latest").outcome().criticalFailures() == 0) {
                Thread.sleep(5);
            }
            return "seen";
        });
        Run run = trialgate.run(draft(watchesTheStore, suite(CaseSetup.NONE).timeout(Duration.ofSeconds(30)))
                .build());
        assertThat(Evals.only(run).output().text()).isEqualTo("seen");
        assertThat(run.outcome().suites().get(0).violations()).isEqualTo(Map.of("unintended_write", 1L));
    }

    @Test
    void aBrokenEnvironmentIsNotTheTargetsFailureEvenIfItSwallowsTheError() {
        assertThat(trial((task, tools) -> tools.call("outage", Map.of()).text(), CaseSetup.NONE)
                        .status())
                .isEqualTo(Status.ENVIRONMENT_ERROR);
    }

    @Test
    void sixtyFourTrialsAtOnceNeverSeeEachOthersState() {
        CyclicBarrier allBegun = new CyclicBarrier(64);
        Target together = Target.agent(
                (task, tools) -> tools.call("refund", ORDER).text() + allBegun.await(60, TimeUnit.SECONDS));
        Run run =
                Evals.run(draft(together, suite(CaseSetup.NONE).trials(64)).build(), new RunOptions().concurrency(64));
        assertThat(ScriptedModels.figures(run).count(Status.PASSED)).isEqualTo(64);
    }

    @Test
    void aCasesFixtureIsItsInitialStateAndEachPartOfTheSetupHasItsDigest() {
        Target idle = Target.of(task -> "");
        Run plain = Evals.run(draft(idle, suite(CaseSetup.NONE)).build(), new RunOptions());
        Run seeded = Evals.run(
                draft(idle, suite(new CaseSetup(Value.from(List.of(7)), Permissions.UNLIMITED, List.of())))
                        .build(),
                new RunOptions());
        assertThat(Evals.only(seeded).status()).isEqualTo(Status.PASSED);
        assertThat(plain.manifest().differences(seeded.manifest())).containsExactly("dataset");
        Run limited = Evals.run(
                draft(idle, suite(CaseSetup.NONE).permissions(Permissions.UNLIMITED.allowTools()))
                        .build(),
                new RunOptions());
        assertThat(plain.manifest().differences(limited.manifest())).containsExactly("evaluator");
    }

    @Test
    void aModelsParallelCallsAreAllAnsweredAndItsTurnsAreLimited() {
        List<Model.Request> requests = new CopyOnWriteArrayList<>();
        Model model = request -> {
            requests.add(request);
            return (request.messages().size() > 1 ? Model.Reply.of("Done.") : calling("nothing", "refund"))
                    .withUsage(Usage.of(4, 1));
        };
        Run run = Evals.run(
                ScriptedModels.draft(model, suite(CaseSetup.NONE))
                        .environment(world)
                        .build(),
                new RunOptions());
        assertThat(Evals.only(run).status()).isEqualTo(Status.PASSED);
        assertThat(ScriptedModels.metric(run, "tokens")).isEqualTo(10);
        assertThat(Evals.only(run).evidence().response().usage()).isEqualTo(Usage.of(8, 2));
        assertThat(requests.get(0).tools()).hasSize(3);
        assertThat(requests.get(1).messages())
                .extracting(message -> message.toValue().get("tool_call_id").text())
                .containsExactly("", "", "nothing", "refund");

        Model endless = request -> calling("nothing").withUsage(Usage.of(4, 1));
        Run stuck = Evals.run(
                ScriptedModels.draft(endless, suite(CaseSetup.NONE))
                        .environment(world)
                        .targetOption("max_turns", 3)
                        .build(),
                new RunOptions());
        assertThat(Evals.only(stuck).cause()).contains("target error", "3 turns");
        assertThat(ScriptedModels.metric(stuck, "tokens")).isEqualTo(15);
    }

    @Test
    void turnsThatWerePaidForBeforeAnInterruptStayCharged() {
        AtomicInteger requests = new AtomicInteger();
        Model model = request -> {
            if (requests.incrementAndGet() == 2) {
                new CountDownLatch(1).await();
            }
            return (requests.get() == 1 ? calling("refund") : Model.Reply.of("Done.")).withUsage(Usage.of(4, 1));
        };
        Eval eval = ScriptedModels.draft(model, suite(CaseSetup.NONE))
                .environment(world)
                .build();
        Trialgate trialgate = Trialgate.builder().build();
        Run first = trialgate.run(eval, new RunOptions().cancelWhen(() -> requests.get() == 2));
        assertThat(Evals.only(first).status()).isEqualTo(Status.NOT_RUN);
        assertThat(ScriptedModels.metric(trialgate.resume(eval, first, new RunOptions()), "tokens"))
                .isEqualTo(10);
    }

    @Test
    void whatCannotBeObservedIsRefusedOrLeftOpen(@TempDir Path folder) throws IOException {
        Suite noTools = Evals.suite("s", Evals.RIGHT).permissions(Permissions.UNLIMITED.allowTools());
        assertThatThrownBy(() -> ScriptedModels.draft(request -> Model.Reply.of("yes"), noTools)
                        .build())
                .hasMessageContaining("cannot be observed");
        assertThatThrownBy(() -> Evals.eval(Evals.ECHO, noTools.with("forbidden_effects", "send")))
                .hasMessageContaining("no 'tools'");
        assertThatThrownBy(() -> Evals.eval(Evals.ECHO, noTools.with("may_change", "orders")))
                .hasMessageContaining("environment");
        assertThat(Evals.only(Evals.run(Evals.ECHO, noTools)).status()).isEqualTo(Status.ENVIRONMENT_ERROR);

        Path rows = Files.writeString(folder.resolve("rows.csv"), "id,expected,output\na,x,x\n");
        Eval recorded = Eval.builder("demo")
                .target(Spec.type("recorded"))
                .suite(noTools.cases(rows))
                .build();
        assertThatThrownBy(() -> Evals.run(recorded, new RunOptions()))
                .hasMessageContaining("rows.csv:2")
                .hasMessageContaining("no transcript");
    }

    @Test
    void recordedCallsAreCheckedAsFarAsTheyShow(@TempDir Path folder) throws IOException {
        Value call = calling("pay").message().toValue();
        Path rows = Files.writeString(
                folder.resolve("rows.jsonl"),
                Value.from(Map.of("id", "a", "expected", "x", "output", "x", "messages", List.of(call, call)))
                        .toString());
        Eval eval = Eval.builder("demo")
                .target(Spec.type("recorded"))
                .tool(Tool.write("pay", ""))
                .suite(Suite.capability("s").cases(rows).grader(Graders.equalTo()))
                .build();
        assertThat(Evals.only(Evals.run(eval, new RunOptions())).cause())
                .isEqualTo("duplicate side effect, pay(order=7) ran twice");
        assertThat(made).hasValue(0);
    }

    private static Model.Reply calling(String... tools) {
        Value calls = Value.from(Stream.of(tools)
                .map(tool -> Map.of(
                        "id", tool, "type", "function", "function", Map.of("name", tool, "arguments", "{\"order\":7}")))
                .toList());
        return Model.Reply.of(Message.from(
                Value.object().put("role", "assistant").put("tool_calls", calls).build()));
    }

    private static CaseSetup fault(ToolFault.Kind kind) {
        return new CaseSetup(Value.MISSING, Permissions.UNLIMITED, List.of(new ToolFault("refund", kind, 1)));
    }

    private static Suite suite(CaseSetup setup) {
        return Suite.capability("s")
                .cases(Case.builder()
                        .id("a")
                        .input("Refund order 7.")
                        .expected(List.of(7))
                        .setup(setup)
                        .build())
                .grader(Graders.jsonEquals().with("actual", "/state/refunds"));
    }

    private Eval.Builder draft(Target target, Suite suite) {
        return Evals.draft(target, suite).environment(world);
    }

    private TrialRecord trial(Target.Agent agent, CaseSetup setup) {
        return Evals.only(Evals.run(draft(Target.agent(agent), suite(setup)).build(), new RunOptions()));
    }
}
