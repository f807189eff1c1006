package io.trialgate.adapters.gemini;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The results of one message's calls. Gemini takes them in one message, and pairs those with no id by their order. A result
 * or a call that is left over throws an {@link IllegalArgumentException}.
 */
final class ToolResults {
    private final List<Value> functionCalls;
    private final ListMultimap<String, Integer> unanswered = LinkedListMultimap.create();
    private final SortedMap<Integer, Value> responses = new TreeMap<>();

    /** Takes the message's calls, and its parts as Gemini has them. Those may lack the ids that the calls were given. */
    ToolResults(List<Part.ToolCall> calls, List<Value> parts) {
        functionCalls = parts.stream()
                .map(part -> part.get("functionCall"))
                .filter(Value::isObject)
                .toList();
        checkArgument(functionCalls.size() == calls.size(), "its calls are not those that Gemini made");
        for (int i = 0; i < calls.size(); i++) {
            unanswered.put(calls.get(i).id(), i);
        }
    }

    void add(Message message) {
        Part.ToolResult result = message.parts(Part.ToolResult.class).get(0);
        boolean failed = result.failed() || message.source().get("is_error").isTrue();
        checkArgument(
                unanswered.containsKey(result.callId()),
                "its tool_call_id %s answers no call of the message before it",
                Words.quote(result.callId()));
        int place = unanswered.get(result.callId()).remove(0);
        Value call = functionCalls.get(place);
        Value response = Value.object()
                .put("id", call.get("id").isAbsent() ? Value.MISSING : call.get("id"))
                .put("name", call.get("name"))
                .put(
                        "response",
                        Value.object()
                                .put(failed ? "error" : "output", text(result))
                                .build())
                .build();
        responses.put(place, Value.object().put("functionResponse", response).build());
    }

    /** The results in the order of the calls; none if there were no calls. */
    List<Value> toParts() {
        checkArgument(unanswered.isEmpty(), "a call in or before it has no result");
        return List.copyOf(responses.values());
    }

    /** A list is either the parts of OpenAI's form or the tool's own data. */
    private static String text(Part.ToolResult result) {
        List<Value> items = result.content().items();
        List<String> types = items.stream().map(item -> item.get("type").text()).toList();
        checkArgument(
                types.stream().noneMatch(type -> type.matches("image_url|input_audio|attachment")),
                "a tool's result can hold only text");
        return !items.isEmpty() && types.stream().allMatch("text"::equals)
                ? items.stream().map(item -> item.get("text").text()).collect(joining("\n"))
                : result.text();
    }
}
