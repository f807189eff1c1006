package io.trialgate.testkit;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.UnaryOperator;

/** A model whose replies a test writes, and which remembers what it was asked. Thread-safe. */
public final class ScriptedModel implements Model {
    private final Model script;
    private final Queue<Failure> failures = new ConcurrentLinkedQueue<>();
    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();

    private ScriptedModel(Model script) {
        this.script = script;
    }

    /** Always gives this answer. */
    public static ScriptedModel saying(String text) {
        return replying(request -> Reply.of(text));
    }

    /** Looks up the last message's text. One that the script lacks stops the run, so that a gap is never graded. */
    public static ScriptedModel answering(Map<String, String> answers) {
        Map<String, String> known = Map.copyOf(answers);
        return replying(request -> {
            String answer = known.get(question(request));
            if (answer == null) {
                throw Failure.fatal("the script has no answer to " + Words.quote(question(request)));
            }
            return Reply.of(answer);
        });
    }

    /** Works out the answer from the last message's text. */
    public static ScriptedModel answering(UnaryOperator<String> answer) {
        return replying(request -> Reply.of(answer.apply(question(request))));
    }

    /** Writes whole replies, with usage or tool calls. */
    public static ScriptedModel replying(Model script) {
        return new ScriptedModel(script);
    }

    /** Makes the next requests fail, one for each failure, before the script goes on. */
    public ScriptedModel failingFirst(Failure... first) {
        failures.addAll(List.of(first));
        return this;
    }

    /** Every request so far, failed ones too, in the order of their arrival. */
    public List<Request> requests() {
        return List.copyOf(requests);
    }

    @Override
    public Reply complete(Request request) throws Failure, InterruptedException {
        requests.add(request);
        Failure failure = failures.poll();
        if (failure != null) {
            throw failure;
        }
        return script.complete(request);
    }

    private static String question(Request request) {
        List<Value> messages = request.messages();
        return messages.isEmpty()
                ? ""
                : messages.get(messages.size() - 1).get("content").text();
    }
}
