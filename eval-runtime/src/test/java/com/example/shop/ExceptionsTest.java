package com.example.shop;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.TrialRecord;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Tool;
import io.trialgate.runtime.World;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class ExceptionsTest {
    private final Logger logger = (Logger) LoggerFactory.getLogger("io.trialgate.exceptions");
    private final ListAppender<ILoggingEvent> log = new ListAppender<>();
    private final Suite suite = Shop.suite(1).grader(Graders.contains());
    private final AtomicInteger calls = new AtomicInteger();

    @BeforeEach
    void listen() {
        log.start();
        logger.setLevel(Level.WARN);
        logger.addAppender(log);
    }

    @AfterEach
    void stopListening() {
        logger.detachAppender(log);
    }

    private List<String> logged() {
        return log.list.stream().map(ILoggingEvent::getFormattedMessage).toList();
    }

    private String downOnce() {
        if (calls.getAndIncrement() == 0) {
            throw new UncheckedIOException(new ConnectException("refused"));
        }
        return "yes";
    }

    @Test
    void aCrashKeepsItsCausesAndItsPlaceAndIsLoggedOnce() {
        Run run = Shop.run(
                Shop.eval(
                        task -> {
                            throw new IOException(
                                    "no answer to " + task.input().text(), new IllegalStateException("empty index"));
                        },
                        Shop.suite(50).grader(Graders.contains())),
                new RunOptions());
        assertThat(run.trials().findFirst().orElseThrow().cause())
                .startsWith("target error: java.io.IOException: no answer to q0; caused by"
                        + " java.lang.IllegalStateException: empty index (at com.example.shop.ExceptionsTest.lambda");
        assertThat(logged())
                .singleElement()
                .asString()
                .contains(
                        "The target threw in faq/",
                        "Caused by: java.lang.IllegalStateException: empty index\n\tat com.example");
    }

    @Test
    void theLogHasNoSecret() {
        Shop.only(Shop.eval(
                        task -> {
                            throw new IllegalStateException("sent plum-tree-42-lantern and sk-" + "Zq7".repeat(12));
                        },
                        suite)
                .variables(Map.of("SHOP_TOKEN", "plum-tree-42-lantern")));
        assertThat(logged()).singleElement().asString().contains("sent [secret SHOP_TOKEN] and [masked api_key]");
    }

    @Test
    void theLogHasNoTextOfAHoldoutOrARestrictedCase() {
        Shop.run(
                Shop.eval(
                        task -> {
                            throw new IllegalStateException(
                                    "about " + task.input().text());
                        },
                        Suite.of(SuiteKind.HOLDOUT, "unseen")
                                .cases(Shop.cases(1))
                                .grader(Graders.contains())),
                new RunOptions().holdout());
        Shop.only(Shop.eval(task -> "yes", Shop.suite(1).sensitivity("personal").grader("own", "1", trial -> {
            throw new IllegalStateException("about q0");
        })));
        assertThat(logged())
                .hasSize(2)
                .allSatisfy(entry -> assertThat(entry)
                        .contains("IllegalStateException\n\tat com.example")
                        .doesNotContain("about"));
    }

    @Test
    void anOutageIsUnresolvedAndTheTargetIsAskedAgainOnlyIfThatIsAllowed() {
        assertThat(Shop.only(Shop.eval(task -> downOnce(), suite)).status()).isEqualTo(Status.ENVIRONMENT_ERROR);
        assertThat(calls.getAndSet(0)).isOne();
        assertThat(Shop.only(Shop.eval(task -> downOnce(), suite).targetOption("retries", 1))
                        .status())
                .isEqualTo(Status.PASSED);
    }

    @Test
    void aModelIsAskedAgain() {
        Model model = request -> Model.Reply.of(downOnce());
        assertThat(Shop.only(Eval.builder("shop").target(model, Shop.BUILD).suite(suite))
                        .status())
                .isEqualTo(Status.PASSED);
    }

    @Test
    void aToolsOutageIsNotHeldAgainstTheAgentAndItsOtherExceptionsAreItsAnswer() {
        assertThat(agentWhoseToolThrows(new ConnectException("refused")).cause())
                .startsWith("environment error: java.net.ConnectException: refused");
        assertThat(agentWhoseToolThrows(new IOException("yes")).status()).isEqualTo(Status.PASSED);
    }

    private TrialRecord agentWhoseToolThrows(Exception thrown) {
        return Shop.only(Eval.builder("shop")
                .target(
                        Target.agent((task, attempt) ->
                                attempt.call("find", Map.of()).text()),
                        Shop.BUILD)
                .environment(World.of("1", fixture -> "", shop -> Map.of())
                        .tool(Tool.read("find", "Finds."), (shop, arguments) -> {
                            throw thrown;
                        }))
                .suite(suite));
    }
}
