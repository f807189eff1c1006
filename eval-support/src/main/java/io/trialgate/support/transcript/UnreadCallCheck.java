package io.trialgate.support.transcript;

import com.google.common.collect.Lists;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Guards against a tool call under a key that nothing reads, which would otherwise pass for no call. */
final class UnreadCallCheck {
    private static final Pattern CALL_WORD =
            Pattern.compile("(?i:tool|function|invocation|(?<![a-z])call(?!er|back))|Call");

    /** As text, these are as likely a field of an answer. */
    private static final Pattern STEP_WORD = Pattern.compile("(?:(?<![a-z])(?:action|step)|Action|Step)s?$");

    /** Keys that tell of calls without holding one, such as {@code tool_choice}. */
    private static final Pattern ABOUT_CALLS =
            Pattern.compile("(?i)(?:ids?|choice|plan|config|definitions|signatures?|usage)_*$");

    private UnreadCallCheck() {}

    static boolean suggestsCalls(String name) {
        return CALL_WORD.matcher(name).find() && !ABOUT_CALLS.matcher(name).find();
    }

    /**
     * Looks at the object's other keys. One may repeat calls that were read, as a raw copy of a reply does.
     *
     * @param known the keys that were read, or that hold no call
     * @param read the parts that were read
     * @throws IllegalArgumentException naming the key, if it holds another call or its name says that it may
     */
    static void refuse(Value object, Set<String> known, List<Part> read) {
        object.fields().forEach((key, value) -> {
            if (!known.contains(key) && holdsText(value) && mayHoldAnotherCall(key, value, read)) {
                throw new IllegalArgumentException("the unknown key " + Words.quote(key)
                        + " may hold a tool call; write calls under 'tool_calls', or remove the key");
            }
        });
    }

    private static boolean mayHoldAnotherCall(String key, Value value, List<Part> read) {
        List<Part.ToolCall> found = new ArrayList<>();
        collectCalls(value, found);
        if (found.isEmpty()) {
            return suggestsCalls(key)
                    || (!value.isText() && STEP_WORD.matcher(key).find());
        }
        Set<List<Object>> unread = new HashSet<>(Lists.transform(found, UnreadCallCheck::signature));
        for (Part part : read) {
            if (part instanceof Part.ToolCall call) {
                unread.remove(signature(call));
            }
        }
        return !unread.isEmpty();
    }

    /** A call has a name, so counts and flags hold none. */
    private static boolean holdsText(Value value) {
        return value.isText()
                ? !value.text().isBlank()
                : children(value).stream().anyMatch(UnreadCallCheck::holdsText);
    }

    private static void collectCalls(Value value, List<Part.ToolCall> found) {
        // A tool's definition has a name and parameters too.
        boolean defines = value.get("parameters").get("type").text().equalsIgnoreCase("object");
        if (CallReader.NAME.in(value).isText() && CallReader.ARGUMENTS.isStatedIn(value) && !defines) {
            found.add(new Part.ToolCall("", CallReader.NAME.in(value).text(), CallReader.ARGUMENTS.in(value), false));
        } else {
            children(value).forEach(child -> collectCalls(child, found));
        }
    }

    private static Collection<Value> children(Value value) {
        return value.isObject() ? value.fields().values() : value.items();
    }

    private static List<Object> signature(Part.ToolCall call) {
        return List.of(call.name(), CallReader.parsedArguments(call));
    }
}
