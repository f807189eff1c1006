package io.trialgate.cli;

import static com.google.common.base.Preconditions.checkState;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import io.trialgate.domain.Case;
import io.trialgate.domain.CaseSetup;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.RunListener;
import io.trialgate.ports.Target;
import io.trialgate.ports.TrialExecutor;
import io.trialgate.runtime.CheckOptions;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Fleet;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Tool;
import io.trialgate.runtime.Trialgate;
import io.trialgate.runtime.World;
import io.trialgate.testkit.LocalExecutor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SameStateTest {
    private static final Spec SHOP = Spec.type("sqlite").with("fixture", """
        CREATE TABLE orders(id INTEGER PRIMARY KEY, status TEXT);
        CREATE TABLE refunds(id INTEGER PRIMARY KEY, order_id INTEGER UNIQUE);
        INSERT INTO orders VALUES (7, 'open'), (8, 'open'), (9, 'open');""");
    private static final Tool REFUND = Tool.write("refund", "Refund an order.").parameter("order", "integer");

    /** Refunds each order that its input lists. */
    private static final Target AGENT = Target.agent((task, tools) -> {
        for (String order :
                Splitter.on(' ').omitEmptyStrings().split(task.text().replace("none", ""))) {
            tools.call("refund", Map.of("order", Integer.parseInt(order)));
        }
        return "Done.";
    });

    private final Trialgate trialgate = Trialgate.builder().build();
    private final AtomicInteger worlds = new AtomicInteger();

    @TempDir
    Path folder;

    @Test
    void theReasonShowsOnlyTheDifference() {
        assertThat(causes(shop(Spec.type("same_state"), refunding("7", 7), refunding("none", 7), refunding("8"))))
                .containsExactly(
                        "",
                        "same_state: the state is not the reference's: at /orders[id=7]/status, expected \"refunded\", found \"open\"; at /refunds, missing {\"id\":1,\"order_id\":7}",
                        "same_state: the state is not the reference's: at /orders[id=8]/status, expected \"open\", found \"refunded\"; at /refunds, unexpected {\"id\":1,\"order_id\":8}");
    }

    @Test
    void rowsMatchInAnyOrderOnceTheirGeneratedIdsAreIgnored() {
        assertThat(statuses(shop(Spec.type("same_state"), refunding("8 7", 7, 8))))
                .containsExactly(Status.FAILED);
        assertThat(statuses(shop(
                        ignoring("/refunds/*/id"), refunding("8 7", 7, 8), refunding("none"), refunding("9 7", 7, 8))))
                .containsExactly(Status.PASSED, Status.PASSED, Status.FAILED);
        assertThat(statuses(shop(ignoring("/*"), refunding("none", 7)))).containsExactly(Status.GRADER_ERROR);
    }

    @Test
    void otherListsKeepTheirOrderUnlessToldOtherwise() {
        assertThat(causes(queue(suite(Spec.type("same_state"), refunding("8 7", 7, 8)))))
                .singleElement()
                .asString()
                .endsWith("at /queue, the same items in another order");
        assertThat(statuses(queue(suite(
                        Spec.type("same_state").with("any_order", true),
                        refunding("8 7", 7, 8),
                        refunding("7 8", 7, 7, 8)))))
                .containsExactly(Status.PASSED, Status.FAILED);
    }

    @Test
    void aReferenceIsPlayedOnceForAllTrials() {
        trialgate.run(queue(suite(Spec.type("same_state"), refunding("7", 7))));
        int forOne = worlds.getAndSet(0);
        trialgate.run(queue(suite(Spec.type("same_state"), refunding("7", 7)).trials(9)));
        assertThat(worlds).hasValue(forOne + 8);
    }

    @Test
    void aReferenceThatFailsOrHangsLeavesTheTrialUnresolved() {
        assertThat(causes(shop(Spec.type("same_state"), refunding("7", 7, 7))))
                .singleElement()
                .asString()
                .startsWith("grader error in same_state: the reference could not be played: refund(order=7) got");
        assertThat(causes(queue(
                        suite(Spec.type("same_state"), refunding("none", -1)).timeout(Duration.ofSeconds(1)))))
                .singleElement()
                .asString()
                .startsWith("grader error")
                .endsWith("did not end within 1s");
    }

    @Test
    void whatCannotBePlayedIsRefusedBeforeAnyTrial() {
        Map.<Object, String>of(
                        "Refunded.",
                        "needs 'reference:",
                        Value.NULL,
                        "needs 'reference:",
                        List.of(Map.of("name", "refnud")),
                        "did you mean 'refund'",
                        List.of(Map.of("name", "refund", "arguments", Map.of("order", "x"))),
                        "do not fit the schema")
                .forEach((reference, message) -> assertThatThrownBy(() -> statuses(shop(
                                Spec.type("same_state"),
                                Case.builder().input("7").reference(reference).build())))
                        .isInstanceOf(InvalidInputException.class)
                        .hasMessageContaining(message));
        assertThatThrownBy(() -> statuses(Eval.builder("e")
                        .target(AGENT)
                        .suite(suite(Spec.type("same_state"), refunding("none")))
                        .build()))
                .hasMessageContaining("'environment' that shows its state");
        assertThatThrownBy(() -> shop(Spec.type("same_state").with("actual", "/state/orders"), refunding("none")))
                .hasMessageContaining("takes no 'actual'");
    }

    @Test
    void faultsAndPermissionsDoNotApplyToTheReference() {
        Case faulty = with(Map.of("faults", Map.of("tool", "refund", "kind", "error")));
        Case limited = with(Map.of("allowed_tools", List.of("look")));
        assertThat(statuses(shop(Spec.type("same_state"), faulty))).containsExactly(Status.FAILED);
        assertThat(statuses(shop(Spec.type("same_state"), limited))).containsExactly(Status.FAILED);
        trialgate
                .check(shop(Spec.type("same_state"), faulty), new CheckOptions())
                .throwIfBroken();
    }

    @Test
    void checkFindsAReferenceThatChangesNothingOrFails() {
        assertThatThrownBy(() -> trialgate
                        .check(shop(Spec.type("same_state"), refunding("none")), new CheckOptions())
                        .throwIfBroken())
                .hasMessageContaining("trivial_passes");
        assertThatThrownBy(() -> trialgate
                        .check(shop(Spec.type("same_state"), refunding("7", 7, 7)), new CheckOptions())
                        .throwIfBroken())
                .hasMessageContaining("unusable_key");
    }

    @Test
    void aChangedReferenceIsAChangedAnswerKeyOnlyWhereAGraderReadsIt() {
        Run run = trialgate.run(shop(Spec.type("same_state"), refunding("7", 7)));
        assertThat(only(trialgate.regrade(run, shop(Spec.type("same_state"), refunding("7", 7)), new RunOptions()))
                        .status())
                .isEqualTo(Status.PASSED);
        TrialRecord changed =
                only(trialgate.regrade(run, shop(Spec.type("same_state"), refunding("7", 8)), new RunOptions()));
        assertThat(changed.status()).isEqualTo(Status.GRADER_ERROR);
        assertThat(changed.label().content()).isNotEqualTo(only(run).label().content());

        Spec other = Spec.type("contains").with("value", "Done");
        assertThat(only(trialgate.run(shop(other, refunding("7", 7)))).label().content())
                .isEqualTo(only(trialgate.run(shop(other, refunding("7", 8))))
                        .label()
                        .content());
    }

    @Test
    void filesThatAreNotTextAreComparedByTheirBytes() throws IOException {
        Files.write(folder.resolve("image"), new byte[] {-1});
        Target painter = (task, attempt) -> {
            try {
                Files.write(attempt.workdir().orElseThrow().resolve("image"), new byte[] {Byte.parseByte(task.text())});
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return Response.of("Done.");
        };
        assertThat(statuses(Eval.builder("e")
                        .target(painter)
                        .environment(Spec.type("directory").with("fixture", folder.toString()))
                        .suite(suite(Spec.type("same_state"), refunding("-1"), refunding("-2")))
                        .build()))
                .containsExactly(Status.PASSED, Status.FAILED);
    }

    @Test
    void aResumePlaysAReferenceWhoseEnvironmentDidNotStart() {
        AtomicBoolean crowded = new AtomicBoolean(true);
        AtomicBoolean inTrial = new AtomicBoolean();
        World<List<Value>> world = World.of(
                "1",
                fixture -> {
                    checkState(!(inTrial.getAndSet(false) && crowded.get()), "no room");
                    return List.of();
                },
                queue -> Map.of("queue", queue));
        Target idle = Target.of(task -> {
            inTrial.set(true);
            return "Done.";
        });
        Eval eval = Eval.builder("e")
                .target(idle)
                .environment(world)
                .suite(suite(Spec.type("same_state"), refunding("none")))
                .build();
        Run run = trialgate.run(eval);
        assertThat(only(run).cause()).startsWith("grader error").contains("could not be played", "no room");
        crowded.set(false);
        assertThat(only(trialgate.resume(eval, run, new RunOptions())).status()).isEqualTo(Status.PASSED);
    }

    @Test
    void workersPlayTheReferenceThemselves() {
        Eval.Builder eval = Eval.builder("e")
                .target(AGENT, Identity.of("git", "1"))
                .environment(SHOP)
                .tool(REFUND.with("sql", "INSERT INTO refunds(order_id) VALUES (:order)"))
                .suite(suite(Spec.type("same_state"), refunding("7", 7), refunding("8", 7)));
        try (Fleet fleet = trialgate.fleet(new LocalExecutor());
                TrialExecutor.Serving unused = fleet.serve(eval, 2, new RunListener() {})) {
            assertThat(trialgate
                            .run(eval.build(), new RunOptions().fleet(fleet))
                            .trials()
                            .map(TrialRecord::status))
                    .containsExactly(Status.PASSED, Status.FAILED);
        }
    }

    private static Spec ignoring(String place) {
        return Spec.type("same_state").with("ignore", place);
    }

    private static Case with(Map<String, ?> setup) {
        return Case.builder()
                .input("none")
                .reference(calls(7))
                .setup(CaseSetup.from(Value.from(setup)))
                .build();
    }

    private static Case refunding(String input, int... reference) {
        return Case.builder().input(input).reference(calls(reference)).build();
    }

    private static List<?> calls(int... orders) {
        return IntStream.of(orders)
                .mapToObj(order -> Map.of("name", "refund", "arguments", Map.of("order", order)))
                .toList();
    }

    private static Suite suite(Spec grader, Case... cases) {
        return Suite.regression("s").cases(cases).grader(grader);
    }

    private static Eval shop(Spec grader, Case... cases) {
        return Eval.builder("e")
                .target(AGENT)
                .environment(SHOP)
                .tool(
                        REFUND.with(
                                "sql",
                                "INSERT INTO refunds(order_id) VALUES (:order); UPDATE orders SET status = 'refunded' WHERE id = :order"))
                .suite(suite(grader, cases))
                .build();
    }

    /** A Java world, in which a refund of a negative order never ends. */
    private Eval queue(Suite suite) {
        World<List<Value>> world = World.<List<Value>>of(
                        "1",
                        fixture -> {
                            worlds.incrementAndGet();
                            return new ArrayList<>();
                        },
                        queue -> Map.of("queue", queue))
                .tool(REFUND, (queue, arguments) -> {
                    if (arguments.get("order").number().signum() < 0) {
                        new CountDownLatch(1).await();
                    }
                    return queue.add(arguments.get("order"));
                });
        return Eval.builder("e").target(AGENT).environment(world).suite(suite).build();
    }

    private static TrialRecord only(Run run) {
        return run.trials().findFirst().orElseThrow();
    }

    private List<Status> statuses(Eval eval) {
        return trialgate.run(eval).trials().map(TrialRecord::status).toList();
    }

    private List<String> causes(Eval eval) {
        return trialgate.run(eval).trials().map(TrialRecord::cause).toList();
    }
}
