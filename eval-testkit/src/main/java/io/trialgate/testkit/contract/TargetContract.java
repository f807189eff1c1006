package io.trialgate.testkit.contract;

import io.trialgate.domain.Task;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Target;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;

/** The duties of a {@link Target}. */
public final class TargetContract {
    private TargetContract() {}

    /**
     * Tests a target, with tasks whose input is text.
     *
     * @param factory builds the target against a stand-in for the system under test, anew for each test
     * @param impossible states that the system cannot be in, whose tests are left out
     */
    public static Stream<DynamicNode> of(Function<Backend, Target> factory, Backend.State... impossible) {
        return new CallContract(factory.andThen(target -> question -> ask(target, question)), List.of(impossible))
                .tests();
    }

    private static String ask(Target target, String question) throws Failure, InterruptedException {
        Task task = new Task(Value.of(question));
        target.check(task);
        return target.run(task, () -> Duration.ofMinutes(1)).output().text();
    }
}
