package io.trialgate.runtime;

import io.trialgate.domain.Effect;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A tool as an eval declares it. Immutable: each method returns a changed copy. */
public final class Tool {
    private final Spec spec;

    private Tool(Spec spec) {
        this.spec = spec;
    }

    /** A tool that changes nothing. If it does, that is an {@code unintended_write}. */
    public static Tool read(String name, String description) {
        return of(Effect.READ, name, description);
    }

    /** A tool that changes something. Calling it twice with equal arguments is a {@code duplicate_side_effect}. */
    public static Tool write(String name, String description) {
        return of(Effect.WRITE, name, description);
    }

    /** A tool that reaches someone outside. Its calls are the outbox. */
    public static Tool send(String name, String description) {
        return of(Effect.SEND, name, description);
    }

    /** A tool that the environment brings, to which an eval adds only what it must say itself, such as a permission. */
    public static Tool named(String name) {
        return new Tool(Spec.of(Value.object().put("name", name).build(), Location.NONE));
    }

    /** What a call does. A tool that an environment brings is taken to write unless it says otherwise. */
    public Tool effect(Effect effect) {
        return with("effect", Words.of(effect));
    }

    /** Adds a required parameter of a JSON Schema type, such as {@code integer}. */
    public Tool parameter(String name, String type) {
        Spec schema = spec.get("parameters").with("type", "object");
        List<Value> required = Stream.concat(schema.get("required").value().items().stream(), Stream.of(Value.of(name)))
                .toList();
        return with(
                "parameters",
                schema.with("properties", schema.get("properties").with(name, Map.of("type", type)))
                        .with("required", required));
    }

    /** What a caller must be allowed. */
    public Tool permission(String permission) {
        return with("permission", permission);
    }

    /** The tools of which a successful call must come first. */
    public Tool requires(String... tools) {
        return with("requires", List.of(tools));
    }

    /** A successful call ends the conversation, as a handover to a person does. */
    public Tool endsConversation() {
        return with("ends_conversation", true);
    }

    /** The tools of which a successful call takes one call of this tool back, so that it may be made again. */
    public Tool undoneBy(String... tools) {
        return with("undone_by", List.of(tools));
    }

    /** What the target is told of it. */
    public Tool description(String description) {
        return with("description", description);
    }

    /** The JSON Schema of all its arguments, in place of any given before. */
    public Tool parameters(Map<String, ?> schema) {
        return with("parameters", schema);
    }

    /** It may succeed twice with equal arguments, which is otherwise a duplicate side effect. */
    public Tool repeatable() {
        return with("repeatable", true);
    }

    /** What it answers if the environment does not carry it out. By default, {@code ok}. */
    public Tool result(Object result) {
        return with("result", result);
    }

    /** What a SQLite environment runs for it, with {@code :name} for each argument. */
    public Tool sql(String statement) {
        return with("sql", statement);
    }

    /** Sets any key by its name in an eval file. */
    public Tool with(String key, Object value) {
        return new Tool(spec.with(key, value));
    }

    String name() {
        return spec.get("name").text();
    }

    Spec spec() {
        return spec;
    }

    private static Tool of(Effect effect, String name, String description) {
        return new Tool(Spec.of(
                Value.object()
                        .put("name", name)
                        .put("description", description)
                        .put("effect", Words.of(effect))
                        .build(),
                Location.NONE));
    }
}
