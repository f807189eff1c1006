package io.trialgate.springai;

import io.trialgate.domain.Response;
import io.trialgate.domain.Task;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Target;
import io.trialgate.support.failure.CauseChain;
import io.trialgate.support.failure.Failures;
import io.trialgate.support.http.FirstToken;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.model.ChatResponse;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;

/**
 * An application whose chat clients are observed while it answers.
 *
 * @param taskCheck throws if the application cannot be given a task
 * @param needsServedTools true if its own tools must not run even when the eval serves none
 */
record ApplicationTarget(
        ChatClients clients, Target.Agent application, Consumer<Task> taskCheck, boolean needsServedTools)
        implements Target {
    ApplicationTarget withCheck(Consumer<Task> check) {
        return new ApplicationTarget(clients, application, check, needsServedTools);
    }

    ApplicationTarget withServedTools() {
        return new ApplicationTarget(clients, application, taskCheck, true);
    }

    @Override
    public void check(Task task) {
        taskCheck.accept(task);
    }

    @Override
    public Response run(Task task, Attempt attempt) throws Failure, InterruptedException {
        boolean toolsAreServed = needsServedTools || !attempt.tools().isEmpty();
        if (toolsAreServed && clients.toolsAtRisk().isPresent()) {
            throw Failure.fatal("the application holds both a ChatModel, whose requests are not seen, and the tools of "
                    + clients.toolsAtRisk().get()
                    + ", which could act for real; have it keep a ChatClient in place of the model");
        }
        ObservedTurn turn = new ObservedTurn(attempt, toolsAreServed, clients.canBeBypassed());
        attempt.explainTimeout(turn::explainWait);
        clients.advisors().forEach(client -> client.begin(turn));
        try (var unused = turn.enter()) {
            return turn.complete(answer(task, attempt, turn));
        } catch (Failure failure) {
            throw failure.withToolCalls(turn.tools().calls());
        } finally {
            clients.advisors().forEach(client -> client.end(turn));
        }
    }

    private Response answer(Task task, Attempt attempt, ObservedTurn turn) throws Failure, InterruptedException {
        FirstToken firstToken = new FirstToken();
        Response response;
        try {
            response = read(application.answer(task, attempt), turn, firstToken);
        } catch (InterruptedException e) {
            throw e;
        } catch (Exception e) {
            // A reply that was cut off explains the application's exception, such as one from reading half a record.
            turn.requireWholeReply("");
            throw Failures.ofApplication(e)
                    .orElseGet(() -> Failure.target(CauseChain.of(e).describe() + turn.quoteLastReply())
                            .withCause(e));
        }
        turn.requireWholeReply(response.output().text());

        return response;
    }

    private static Response read(@Nullable Object answer, ObservedTurn turn, FirstToken firstToken) {
        Context context = Context.of(ObservedTurn.class, turn);
        if (answer instanceof Flux<?> stream) {
            StringBuilder text = new StringBuilder();
            stream.map(ApplicationTarget::text)
                    .doOnNext(firstToken::add)
                    .doOnNext(text::append)
                    .contextWrite(context)
                    .blockLast();
            return Response.of(text.toString()).withFirstToken(firstToken.time());
        } else if (answer instanceof Mono<?> later) {
            return read(later.contextWrite(context).block(), turn, firstToken);
        } else if (answer instanceof ChatResponse || answer instanceof ChatClientResponse) {
            return Response.of(text(answer));
        }
        return answer instanceof Response response ? response : Response.of(answer);
    }

    private static String text(Object piece) {
        if (piece instanceof ChatClientResponse response) {
            return new ReplyReader(true).add(response.chatResponse());
        } else if (piece instanceof ChatResponse response) {
            return new ReplyReader(true).add(response);
        } else if (piece instanceof CharSequence text) {
            return text.toString();
        }
        throw new IllegalArgumentException(
                "its stream holds a " + piece.getClass().getName() + "; map the stream to its text");
    }
}
