package io.trialgate.testkit;

import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;

/** A model whose replies a test writes, and which remembers what it was asked. Thread-safe. */
public final class ScriptedModel implements Model {
    private final Model script;
    private final List<Part.ToolCall> calls = new CopyOnWriteArrayList<>();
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

    /**
     * Adds a turn that calls a tool. Every conversation takes these turns in order, whatever the results, before the script
     * goes on; its last message is then the last call's result.
     */
    public ScriptedModel callingFirst(String tool, Map<String, ?> arguments) {
        calls.add(new Part.ToolCall("call_" + calls.size(), tool, Value.from(arguments), false));
        return this;
    }

    /** Every request so far, failed ones too, in the order of their arrival. */
    public List<Request> requests() {
        return List.copyOf(requests);
    }

    /** All of them, since a script is given the whole request. */
    @Override
    public Set<Feature> features() {
        return EnumSet.allOf(Feature.class);
    }

    @Override
    public Reply complete(Request request) throws Failure, InterruptedException {
        requests.add(request);
        Failure failure = failures.poll();
        if (failure != null) {
            throw failure;
        }
        int turn = resultsSinceTheQuestion(request);
        return turn < calls.size() ? Reply.of(Message.of(Role.ASSISTANT, calls.get(turn))) : script.complete(request);
    }

    private static int resultsSinceTheQuestion(Request request) {
        List<Role> roles = request.messages().stream().map(Message::role).toList();
        return Collections.frequency(roles.subList(roles.lastIndexOf(Role.USER) + 1, roles.size()), Role.TOOL);
    }

    private static String question(Request request) {
        if (request.messages().isEmpty()) {
            return "";
        }
        Message last = request.messages().get(request.messages().size() - 1);
        return last.role() == Role.TOOL
                ? last.parts(Part.ToolResult.class).get(0).text()
                : last.text();
    }
}
