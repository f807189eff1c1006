package io.trialgate.support.provider;

import com.google.common.base.Ascii;
import com.google.common.collect.BiMap;
import com.google.common.collect.HashBiMap;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Model;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Gives tools the names that a provider accepts, and gives the model's calls the eval's names again. */
public final class ToolNames {
    private static final Pattern DEFAULT = Pattern.compile("[\\w-]{1,64}");
    /** Leaves room for a number that tells two names apart. */
    private static final int MAX_STEM_LENGTH = 58;

    private final BiMap<String, String> aliases = HashBiMap.create();

    /** For a provider that takes up to 64 letters, digits, hyphens and underscores. */
    public ToolNames(List<Model.Tool> tools) {
        this(tools, DEFAULT);
    }

    /** For a provider with another rule. It must accept the usual names that start with an underscore. */
    public ToolNames(List<Model.Tool> tools, Pattern accepted) {
        Set<String> taken = new HashSet<>();
        tools.forEach(tool -> taken.add(tool.name()));
        for (Model.Tool tool : tools) {
            if (!accepted.matcher(tool.name()).matches()) {
                String plain = Ascii.truncate(tool.name().replaceAll("[^\\w-]", "_"), MAX_STEM_LENGTH, "");
                String stem = accepted.matcher(plain).matches() ? plain : "_" + plain;
                String alias = stem;
                for (int number = 2; !taken.add(alias); number++) {
                    alias = stem + "_" + number;
                }
                aliases.put(tool.name(), alias);
            }
        }
    }

    /** The name by which the provider knows a tool. */
    public String alias(String name) {
        return aliases.getOrDefault(name, name);
    }

    /** Renames the tools in a request's {@code tools} and {@code tool_choice}, and in OpenAI's forms of a call. */
    public Value inRequest(Value body) {
        return aliases.isEmpty() ? body : renamed(body, aliases);
    }

    /** Gives the reply's calls the eval's names. */
    public Model.Reply inReply(Model.Reply reply) {
        Message message = Message.from(renamed(reply.message().toValue(), aliases.inverse()));
        return new Model.Reply(
                message.withText(reply.text(), reply.reasoning()), reply.finish(), reply.usage(), reply.revision());
    }

    /** Gives calls the eval's names. */
    public List<ToolCall> inCalls(List<ToolCall> calls) {
        return calls.stream()
                .map(call -> new ToolCall(
                        aliases.inverse().getOrDefault(call.name(), call.name()),
                        call.arguments(),
                        call.result(),
                        call.succeeded()))
                .toList();
    }

    /** Follows only the keys that lead to a tool's name, and so leaves schemas, arguments and texts alone. */
    private static Value renamed(Value value, Map<String, String> names) {
        if (value.isList()) {
            return Value.list(
                    value.items().stream().map(item -> renamed(item, names)).toList());
        } else if (!value.isObject()) {
            return value;
        }
        Value.Builder copy =
                value.toBuilder().put("name", names.get(value.get("name").text()));
        for (String key : List.of("tools", "tool_choice", "messages", "input", "tool_calls", "function")) {
            copy.put(key, renamed(value.get(key), names));
        }
        return copy.build();
    }
}
