package io.trialgate.benchmarks;

import static com.google.common.base.Preconditions.checkState;

import io.trialgate.domain.Case;
import io.trialgate.domain.Task;
import io.trialgate.domain.gate.Rule;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Trialgate;
import io.trialgate.testkit.EvalTests;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** The steps of {@link ScaleSurvey} that are a user's own program: short cases from Java, for a target that echoes. A tenth fail. */
public final class EmbeddedEval {
    private static final String TRIALS = "trials";

    public static void main(String[] given) {
        System.setProperty(TRIALS, given[1]);
        if (given[0].equals("junit")) {
            runTests();
            return;
        }
        Trialgate.Builder builder = Trialgate.builder();
        try (Trialgate trialgate = (given[0].equals("api-disk") ? builder.store("embedded") : builder).build()) {
            trialgate.run(eval()).requirePass();
        }
    }

    @TestFactory
    Stream<DynamicNode> release() {
        return EvalTests.of(eval());
    }

    private static void runTests() {
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectClass(EmbeddedEval.class))
                                .build(),
                        listener);
        TestExecutionSummary summary = listener.getSummary();
        checkState(
                summary.getTestsSucceededCount() > 0 && summary.getTotalFailureCount() == 0, "the tests did not pass");
    }

    private static Eval eval() {
        Iterable<Case> cases = () -> IntStream.range(0, Integer.getInteger(TRIALS))
                .mapToObj(i -> Case.of("c" + i, "Repeat the number " + i, i % 10 == 9 ? "a word" : "number " + i))
                .iterator();
        return Eval.builder("scale")
                .target(Target.of(Task::text))
                .suite(Suite.regression("s").cases(cases).grader(Graders.contains()))
                .rule(Rule.passRate().atLeast(0.5))
                .build();
    }
}
