package io.trialgate.testkit.contract;

import static io.trialgate.testkit.contract.Sabotage.isCaught;

import com.google.common.util.concurrent.Uninterruptibles;
import io.trialgate.domain.Response;
import io.trialgate.domain.message.Message;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class BrokenCallTest {
    private static String question(Model.Request request) {
        return request.messages().get(0).text();
    }

    @Test
    void aModelThatBlamesEverythingOnItself() {
        isCaught(
                ModelContract.of(backend -> request -> {
                    throw Failure.target("no");
                }),
                "unreachable",
                "throttled",
                "environment",
                "fatal");
    }

    @Test
    void aModelThatRetriesByItself() {
        isCaught(
                ModelContract.of(backend -> request -> {
                    backend.received();
                    backend.received();
                    throw Failure.throttled("slow down");
                }),
                "throttled",
                "Failure.target");
    }

    @Test
    void aModelWhoseMessageIsNotItsText() {
        Message empty = Message.from(Model.Reply.of("").message().toValue());
        isCaught(
                ModelContract.of(backend -> request -> Model.Reply.of(empty.withText(question(request), ""))),
                "unchanged");
    }

    @Test
    void aTargetThatSharesABufferAndLosesCharacters() {
        AtomicReference<String> shared = new AtomicReference<>();
        isCaught(
                TargetContract.of(backend -> (task, attempt) -> {
                    shared.set(task.text().replace('é', '?'));
                    Thread.sleep(50);
                    return Response.of(shared.get());
                }),
                "unchanged",
                "each thread");
    }

    @Test
    void aTargetThatIgnoresInterruption() {
        isCaught(
                TargetContract.of(backend -> (task, attempt) -> {
                    CountDownLatch ended = new CountDownLatch(1);
                    backend.closeAfterwards(ended::countDown);
                    backend.received();
                    Uninterruptibles.awaitUninterruptibly(ended);
                    return Response.of("late");
                }),
                "interrupted");
    }

    @Test
    void aTargetWhoseSessionsShareAMemory() {
        isCaught(
                TargetContract.of(backend -> {
                    AtomicReference<String> heard = new AtomicReference<>("");
                    return Target.perSession(attempt -> task -> heard.accumulateAndGet(task.text(), String::concat));
                }),
                "session");
    }

    @Test
    void aTargetThatAnswersOnlyTheFirstTurn() {
        isCaught(
                TargetContract.of(backend ->
                        (task, attempt) -> Response.of(attempt.messages().get(0).text())),
                "session");
    }
}
