package io.trialgate.runtime.internal.trial;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Case;
import io.trialgate.domain.Conversation;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Ending;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Response;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Status;
import io.trialgate.domain.Task;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.ToolFault;
import io.trialgate.domain.internal.health.Control;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.load.LoadedTools;
import io.trialgate.support.json.Json;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Evidence from a control in place of a target. Its calls go the way that a target's would, in a fresh environment. */
public final class ControlTrial {
    /** A limit on time or cost says nothing about a control, so it must neither catch one nor leave it undecided. */
    private static final Effort INSTANT_AND_FREE = new Effort(0, 0, false, Spend.of(0, BigDecimal.ZERO), Spend.NONE);

    private ControlTrial() {}

    /**
     * Plays a control. Where tools are not served, as for a recording, every call is taken to have succeeded.
     * @param place how many turns come before the control's reply. Their replies are empty, and they make no calls
     * @throws Failure if the environment broke
     */
    public static Observation observe(
            LoadedTools tools, LoadedSuite suite, Case testCase, int place, Control control, List<ToolFault> faults)
            throws Failure, InterruptedException {
        if (!tools.isServed()) {
            Response response = response(
                    tools,
                    testCase,
                    place,
                    control,
                    control.steps().stream()
                            .map(call -> new ToolCall(call.name(), call.arguments(), Value.of("ok"), true))
                            .toList());
            return Observation.of(
                    Evidence.of(response),
                    Status.NOT_RUN,
                    tools.violationsInTranscript(suite, testCase, requireNonNull(response.toolCalls()), List.of()),
                    INSTANT_AND_FREE);
        }
        ToolDispatcher dispatcher = new ToolDispatcher(tools, suite, testCase, faults);
        try {
            for (Control.Call call : control.steps()) {
                dispatcher.call(call.name(), call.arguments());
            }
            dispatcher.end(Duration.ZERO);
            Optional<Failure> breakdown = dispatcher.failure();
            if (breakdown.isPresent()) {
                throw breakdown.get();
            }
            return new Observation(
                    Evidence.of(response(tools, testCase, place, control, dispatcher.calls())),
                    Status.NOT_RUN,
                    dispatcher.violations(),
                    INSTANT_AND_FREE,
                    dispatcher.state(),
                    Map.of(),
                    EarlierGrades.NONE,
                    dispatcher::close);
        } catch (Failure | InterruptedException | RuntimeException e) {
            dispatcher.close();
            throw e;
        }
    }

    private static Response response(
            LoadedTools tools, Case testCase, int place, Control control, List<ToolCall> calls) {
        Value output = control.output().isMissing() ? Value.of("") : control.output();
        List<Task> tasks = testCase.scriptedTasks();
        List<Message> messages = new ArrayList<>();
        List<Conversation.Reply> replies = new ArrayList<>();
        for (Task earlier : tasks.subList(0, place)) {
            messages.addAll(earlier.messages());
            replies.add(new Conversation.Reply(Value.of(""), Value.MISSING, Value.MISSING, messages.size(), 0));
        }
        if (place < tasks.size()) {
            messages.addAll(tasks.get(place).messages());
        }
        for (ToolCall call : calls) {
            String id = "call-" + messages.size();
            Value arguments = Value.of(Json.write(call.arguments()));
            messages.add(Message.of(
                    Role.ASSISTANT, new Part.Text(""), new Part.ToolCall(id, call.name(), arguments, false)));
            messages.add(Message.of(
                    Role.TOOL,
                    new Part.ToolResult(id, call.name(), Value.of(call.result().text()), false)));
        }
        messages.add(Message.of(Role.ASSISTANT, output.text()));
        replies.add(new Conversation.Reply(output, Value.MISSING, Value.MISSING, messages.size(), calls.size()));
        // With calls that are not stated, or a user who has more to say, the ending is unknown.
        boolean scriptEnds = control.calls() != null
                && place == tasks.size() - 1
                && testCase.script().userInstructions() == null;
        Ending ending = tools.anyEndsConversation(calls) ? Ending.TOOL : scriptEnds ? Ending.SCRIPT : null;
        return Response.of(output)
                .withTranscript(messages, calls)
                .withConversation(new Conversation(testCase.script().isEmpty() ? List.of() : replies, ending, ""));
    }
}
