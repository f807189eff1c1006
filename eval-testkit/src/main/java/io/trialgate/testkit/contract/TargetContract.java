package io.trialgate.testkit.contract;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Streams;
import io.trialgate.domain.Task;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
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
        CallContract calls = new CallContract(
                factory.andThen(target ->
                        question -> converse(target, List.of(question)).get(0)),
                List.of(impossible));
        return Stream.concat(
                calls.tests(),
                Stream.of(Checks.contractTest(
                        "answers each turn of a session, and of no other",
                        () -> Backend.during(
                                Backend.State.ECHOING, backend -> keepsTurnsApart(factory.apply(backend))))));
    }

    private static void keepsTurnsApart(Target target) throws Failure, InterruptedException {
        for (String session : List.of("first", "second")) {
            List<String> turns = List.of("turn 1 of the " + session, "turn 2 of the " + session, Checks.AWKWARD);
            List<String> replies = converse(target, turns);
            Streams.forEachPair(
                    turns.stream(),
                    replies.stream(),
                    (turn, reply) -> assertTrue(
                            reply.contains(turn),
                            () -> "expected " + Words.quote(turn) + " within " + Words.quote(reply)));
            assertFalse(
                    session.equals("second") && replies.toString().contains("of the first"),
                    "a session remembers an earlier one");
        }
    }

    /** Holds one session as the runtime does, and returns the replies. */
    private static List<String> converse(Target target, List<String> turns) throws Failure, InterruptedException {
        ContractAttempt attempt = new ContractAttempt(UUID.randomUUID().toString(), new CopyOnWriteArrayList<>());
        List<String> replies = new ArrayList<>();
        try (Target.Session session = target.open(attempt)) {
            for (String turn : turns) {
                Task task = new Task(Value.of(turn));
                target.check(task);
                attempt.messages().addAll(task.messages());
                String reply = session.reply(task).output().text();
                attempt.messages().add(Message.of(Role.ASSISTANT, reply));
                replies.add(reply);
            }
            session.finish();
        }
        return replies;
    }

    private record ContractAttempt(String session, List<Message> messages) implements Attempt {
        @Override
        public Duration timeLeft() {
            return Duration.ofMinutes(1);
        }
    }
}
