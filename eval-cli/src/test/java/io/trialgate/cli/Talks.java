package io.trialgate.cli;

import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Run;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Stand-ins for the three sides of a conversation, which need no server. */
final class Talks {
    /** Answers each turn with "re " and its text. */
    static final Target ECHO = Target.of(task -> "re " + task.text());

    private Talks() {}

    /** A simulated user who says these things in turn, and then stops. */
    static Model user(String... lines) {
        return request -> {
            int said = (int) request.messages().stream()
                    .filter(message -> message.role() == Role.ASSISTANT)
                    .count();
            return Model.Reply.of(said < lines.length ? lines[said] : "###STOP###");
        };
    }

    /** A judge that decides by all the text of its request. */
    static Model judge(Predicate<String> passes) {
        return request -> Model.Reply.of("{\"reason\": \"so\", \"verdict\": \""
                + (passes.test(request.messages().stream().map(Message::text).collect(Collectors.joining("\n")))
                        ? "pass"
                        : "fail")
                + "\"}");
    }

    /** An eval file with the echo as its target, and a user who says one thing. */
    static Eval.Builder eval(Path file) {
        return Eval.from(file)
                .target(ECHO, Identity.of("git", "1"))
                .simulatedUser(user("more"), Identity.of("user", "1"));
    }

    static Stream<String> statuses(Run run) {
        return run.trials().map(trial -> trial.label().id() + " " + Words.of(trial.status()));
    }
}
