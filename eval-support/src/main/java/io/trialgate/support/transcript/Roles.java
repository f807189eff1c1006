package io.trialgate.support.transcript;

import com.google.common.base.Ascii;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a message within its framework's wrapping, and tells whose it is. */
final class Roles {
    private static final Map<String, Role> BY_NAME = Map.ofEntries(
            Map.entry("system", Role.SYSTEM),
            Map.entry("developer", Role.DEVELOPER),
            Map.entry("user", Role.USER),
            Map.entry("human", Role.USER),
            Map.entry("assistant", Role.ASSISTANT),
            Map.entry("ai", Role.ASSISTANT),
            Map.entry("model", Role.ASSISTANT),
            Map.entry("tool", Role.TOOL),
            Map.entry("function", Role.TOOL),
            Map.entry("tool_execution_result", Role.TOOL));

    /** The end of a class's name, such as {@code AIMessageChunk}. */
    private static final Pattern CLASS_SUFFIX = Pattern.compile("message(?:chunk)?$");

    private static final KeyAliases STATED = KeyAliases.of("role", "messageType");
    private static final KeyAliases LANGCHAIN_FIELDS = KeyAliases.of("kwargs", "data");

    private Roles() {}

    /** The message itself, out of LangChain's constructor form, its stored form, or a pair of role and text. */
    static Value unwrapped(Value item) {
        if (item.items().size() == 2 && item.get(0).isText()) {
            return Value.object()
                    .put("role", item.get(0))
                    .put("content", item.get(1))
                    .build();
        }
        Value fields = LANGCHAIN_FIELDS.objectIn(item);
        if (fields.isMissing() || !STATED.in(item).isMissing()) {
            return item;
        }
        Value type = item.get("lc").isMissing()
                ? item.get("type")
                : item.get("id").get(item.get("id").items().size() - 1);
        Value message = fields.toBuilder().put("type", type).build();
        return find(message) == null ? item : message;
    }

    /** Null if the message states no role, or an unknown one. */
    static @Nullable Role find(Value message) {
        Value stated = STATED.in(message);
        if (stated.isMissing()
                && PartReader.typeOf(message).equals("function")
                && message.get("content").isMissing()) {
            return null; // A call in OpenAI's chat form.
        }
        Value written = stated.isMissing() ? message.get("type") : stated;
        String name = written.isText() ? Ascii.toLowerCase(written.text()) : "";
        Role role = BY_NAME.get(name);
        return role == null ? BY_NAME.get(CLASS_SUFFIX.matcher(name).replaceFirst("")) : role;
    }

    /** The message's role, which it must state unless there is a {@code usual} one. */
    static Role require(Value message, @Nullable Role usual) {
        Role role = find(message);
        Value stated = STATED.in(message);
        if (role != null) {
            return role;
        } else if (!stated.isMissing()) {
            throw new IllegalArgumentException(Words.unknown("role", stated.text(), BY_NAME.keySet()));
        } else if (usual != null && message.isObject()) {
            return usual;
        } else if (message.get("parts").isList()) {
            return Role.USER; // Gemini's default.
        }
        Value type = message.get("type");
        throw new IllegalArgumentException(
                type.isText()
                        ? "it has no role, and the unknown type " + Words.quote(type.text())
                        : "expected an object with a role");
    }
}
