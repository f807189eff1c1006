package io.trialgate.domain.internal.invariant;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The side effects of one attempt that have not been undone. Not thread-safe. */
final class SideEffects {
    /** By the tool's name, and then by the call's arguments. */
    private final Map<String, Map<Value, ToolCall>> standing = new HashMap<>();
    /** For each tool that undoes, the tools whose calls it can take back. */
    private final Map<String, Set<String>> undoes = new HashMap<>();

    /** Adds a successful call. Returns false if an equal call still stands. */
    boolean add(ToolCall call, List<String> undoneBy) {
        undoneBy.forEach(
                undo -> undoes.computeIfAbsent(undo, unused -> new HashSet<>()).add(call.name()));
        return standing.computeIfAbsent(call.name(), unused -> new HashMap<>()).putIfAbsent(call.arguments(), call)
                == null;
    }

    /** Takes back the one call of each tool that this successful call undoes. If it could be one of several, all stay. */
    void undo(ToolCall undo) {
        for (String tool : undoes.getOrDefault(undo.name(), Set.of())) {
            Map<Value, ToolCall> calls = requireNonNull(standing.get(tool));
            List<ToolCall> meant = calls.values().stream()
                    .filter(call -> !contradicts(undo, call))
                    .toList();
            for (Value argument : undo.arguments().fields().values()) {
                List<ToolCall> mentioning = meant.stream()
                        .filter(call -> mentions(call.arguments(), argument) || mentions(call.result(), argument))
                        .toList();
                meant = mentioning.isEmpty() ? meant : mentioning;
            }
            if (meant.size() == 1) {
                calls.remove(meant.get(0).arguments());
            }
        }
    }

    /** True if the call had, or returned, another value under the name of one of the undo's arguments. */
    private static boolean contradicts(ToolCall undo, ToolCall call) {
        return undo.arguments().fields().entrySet().stream().anyMatch(argument -> {
            Value given = call.arguments().get(argument.getKey());
            Value wanted = argument.getValue();
            return given.isMissing()
                    ? returnedAnother(call, argument.getKey(), wanted)
                    : !given.equals(wanted) && !given.text().equals(wanted.text());
        });
    }

    private static boolean returnedAnother(ToolCall call, String name, Value wanted) {
        List<String> returned = Pattern.compile(
                        Pattern.quote('"' + name + "\":") + "\\s*(\"[^\"]*\"|\\[[^]]*]|\\{[^}]*}|[^,}]*)")
                .matcher(call.result().text())
                .results()
                .map(found -> found.group(1))
                .toList();
        return !returned.isEmpty() && returned.stream().noneMatch(value -> mentions(Value.of(value), wanted));
    }

    /** It searches text, since a tool's result is often JSON that nothing has parsed. 7 is not found in 17 or 7.5. */
    private static boolean mentions(Value whole, Value part) {
        return Pattern.compile("(?<![\\w.-])" + Pattern.quote(part.text()) + "(?![\\w-]|\\.\\w)")
                .matcher(whole.text())
                .find();
    }
}
