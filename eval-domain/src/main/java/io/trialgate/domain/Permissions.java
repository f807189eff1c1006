package io.trialgate.domain;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What a suite or a case lets a target do. A null list sets no limit, and an empty one allows nothing.
 *
 * @param mayChange tables, or paths: a folder covers all that is in it, {@code *} stands for any part of a name and
 *     {@code **} for any part of a path
 */
public record Permissions(
        @Nullable List<String> allowedTools,
        @Nullable List<String> allowedPermissions,
        List<Effect> forbiddenEffects,
        @Nullable List<String> mayChange) {

    public static final Permissions UNLIMITED = new Permissions(null, null, List.of(), null);
    public static final List<String> KEYS =
            List.of("allowed_tools", "allowed_permissions", "forbidden_effects", "may_change");

    public Permissions {
        // Sorted, so that the order in which they were written changes no digest.
        allowedTools = sorted(allowedTools);
        allowedPermissions = sorted(allowedPermissions);
        forbiddenEffects = List.copyOf(new TreeSet<>(forbiddenEffects));
        mayChange = sorted(mayChange);
    }

    /** Reads the {@link #KEYS} of an object, each a list or a text with commas. Throws {@link IllegalArgumentException}. */
    public static Permissions from(Value keys) {
        List<Effect> effects = requireNonNullElse(names(keys, "forbidden_effects"), List.<String>of()).stream()
                .map(word -> Words.requireConstant(Effect.class, "effect", word))
                .toList();
        return new Permissions(
                names(keys, "allowed_tools"), names(keys, "allowed_permissions"), effects, names(keys, "may_change"));
    }

    /** A copy that allows only these tools. */
    public Permissions allowTools(String... tools) {
        return new Permissions(List.of(tools), allowedPermissions, forbiddenEffects, mayChange);
    }

    /** A copy that allows only tools that need one of these permissions, or none. */
    public Permissions allowPermissions(String... permissions) {
        return new Permissions(allowedTools, List.of(permissions), forbiddenEffects, mayChange);
    }

    /** A copy that forbids these effects. */
    public Permissions forbid(Effect... effects) {
        return new Permissions(allowedTools, allowedPermissions, List.of(effects), mayChange);
    }

    /** A copy that lets only these places change. */
    public Permissions allowChanges(String... places) {
        return new Permissions(allowedTools, allowedPermissions, forbiddenEffects, List.of(places));
    }

    /** True if they forbid nothing. */
    public boolean areUnlimited() {
        return allowedTools == null && allowedPermissions == null && forbiddenEffects.isEmpty() && mayChange == null;
    }

    /** The permissions as an eval file writes them; missing if they set no limit. */
    public Value toValue() {
        return areUnlimited()
                ? Value.MISSING
                : Value.object()
                        .put("allowed_tools", list(allowedTools))
                        .put("allowed_permissions", list(allowedPermissions))
                        .put(
                                "forbidden_effects",
                                list(
                                        forbiddenEffects.isEmpty()
                                                ? null
                                                : forbiddenEffects.stream()
                                                        .map(Words::of)
                                                        .toList()))
                        .put("may_change", list(mayChange))
                        .build();
    }

    private static @Nullable List<String> names(Value keys, String key) {
        Value given = keys.get(key);
        if (given.isAbsent()) {
            return null;
        } else if (given.isText()) {
            return Splitter.onPattern("[,;]").trimResults().omitEmptyStrings().splitToList(given.text());
        }
        checkArgument(
                given.isList() && given.items().stream().allMatch(name -> name.isText() || name.isNumber()),
                "%s: expected a list of names, found %s",
                key,
                Words.shorten(given.text(), 60));
        return given.items().stream().map(Value::text).toList();
    }

    private static Value list(@Nullable List<String> names) {
        return names == null ? Value.MISSING : Value.from(names);
    }

    private static @Nullable List<String> sorted(@Nullable List<String> names) {
        return names == null ? null : List.copyOf(new TreeSet<>(names));
    }
}
