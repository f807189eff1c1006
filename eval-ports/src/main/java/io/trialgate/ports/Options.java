package io.trialgate.ports;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Typed reads of one block of configuration, by one thread, while an adapter is being built.
 *
 * <p>A key that nobody reads is an error. A read that has a fallback reports a bad value and goes on; one that has none
 * throws {@link InvalidInputException}, which a provider lets pass. What was read becomes the adapter's description in
 * the manifest, where a file stands for its content and a default counts as not written.
 */
public final class Options {
    private static final int MAX_FILE_SIZE = 16 << 20;

    private final Spec spec;
    private final Loading loading;
    private final Set<String> asked = new HashSet<>();
    private final Map<String, Value> described = new LinkedHashMap<>();

    private final List<Problem> lacks = new ArrayList<>();
    private boolean judged;

    public Options(Spec spec, Loading loading) {
        this.spec = spec;
        this.loading = loading;
    }

    /** Whether the key has a value. */
    public boolean has(String key) {
        asked.add(key);
        return !spec.value().get(key).isAbsent();
    }

    /** The key's value as it was written; missing if there is none. */
    public Spec spec(String key) {
        Spec field = spec.get(key);
        if (has(key)) {
            described.putIfAbsent(key, field.value());
        }
        return field;
    }

    /** Any JSON; missing if there is none. */
    public Value value(String key) {
        return spec(key).value();
    }

    public String text(String key) {
        return required(key, this::optionalText);
    }

    public String text(String key, String fallback) {
        return orElse(key, optionalText(key), fallback);
    }

    public Optional<String> optionalText(String key) {
        return optional(key, Scalars::text, Value::of);
    }

    /** One text or a list of them; empty if there is none. */
    public List<String> texts(String key) {
        return optional(
                        key,
                        field -> field.oneOrMany().stream().map(Scalars::text).toList(),
                        Value::from)
                .orElse(List.of());
    }

    public boolean flag(String key, boolean fallback) {
        return orElse(key, optional(key, Scalars::flag, Value::from), fallback);
    }

    /** A whole number, at least {@code least} and at most {@code most}. */
    public Optional<Integer> integer(String key, int least, int most) {
        return optional(key, field -> Scalars.integer(field, least, most), Value::from);
    }

    public int integer(String key, int least, int most, int fallback) {
        return orElse(key, integer(key, least, most), fallback);
    }

    /** A number that is not negative. */
    public Optional<BigDecimal> amount(String key) {
        return optional(key, Scalars::amount, Value::of);
    }

    /** A number from 0 to 1. */
    public Optional<BigDecimal> rate(String key) {
        return optional(key, Scalars::rate, Value::of);
    }

    /** A positive time with its unit: {@code 500ms}, {@code 30s}, {@code 2m} or {@code 1h}. */
    public Duration duration(String key, Duration fallback) {
        return orElse(key, optional(key, Scalars::duration, time -> Value.of(time.toMillis() + "ms")), fallback);
    }

    public <E extends Enum<E>> E choice(String key, E fallback) {
        return orElse(
                key,
                optional(
                        key,
                        field -> Scalars.choice(field, fallback.getDeclaringClass()),
                        chosen -> Value.of(Words.of(chosen))),
                fallback);
    }

    /** Text that {@code parse} reads, or rejects with an {@link IllegalArgumentException} whose message says why. */
    public <T> Optional<T> parsed(String key, Function<String, T> parse) {
        return optional(
                key,
                field -> parse.apply(Scalars.text(field)),
                unused -> Value.of(spec.get(key).text()));
    }

    /** Makes any optional read a required one, as in {@code options.required("min", options::rate)}. */
    public <T> T required(String key, Function<String, Optional<T>> read) {
        if (has(key)) {
            return read.apply(key).orElseThrow(InvalidInputException::alreadyReported);
        }
        throw refuseLacking(List.of(key), "'" + key + "' is missing");
    }

    /** The refusal for a block that has none of these keys. If one of them was misspelt, it says that instead. */
    public InvalidInputException refuseLacking(List<String> keys, String message) {
        for (String written : spec.value().fields().keySet()) {
            if (!asked.contains(written) && Words.nearest(written, keys).isPresent()) {
                return refuse(written, Words.unknown("key", written, keys));
            }
        }
        return new InvalidInputException(location(), message);
    }

    /** Builds something from a nested block. Empty if there is none, or it was refused. */
    public <T> Optional<T> block(String key, Function<Options, T> build) {
        if (!has(key)) {
            return Optional.empty();
        }
        Options nested = new Options(spec.get(key), loading);
        Optional<T> built = nested.use(build);
        described.put(key, nested.description());
        return built;
    }

    /** A path, relative to the eval file. It is not described: the caller describes what the file holds. */
    public Optional<Path> path(String key) {
        Optional<Path> path = parsed(key, loading::resolve);
        describe(key, Value.MISSING);
        return path;
    }

    /** The content of a UTF-8 file of up to 16 MB, which stands for the path in the manifest. */
    public Optional<String> fileText(String key) {
        return optional(key, field -> TextFiles.read(loading.resolve(Scalars.text(field)), MAX_FILE_SIZE), Value::of);
    }

    /** Sets what stands for a key in the manifest, after it is read; a missing value leaves it out. */
    public void describe(String key, Value content) {
        described.put(key, content);
    }

    /** What has been read so far, as the manifest holds it. */
    public Value description() {
        return Value.from(described);
    }

    /** Reports a mistake at a key, and goes on. */
    public void problem(String key, String message) {
        loading.problems().add(spec.get(key).location(), message);
    }

    /**
     * Reports that this machine lacks what the adapter needs to be called, such as a key, and goes on. The adapter is then
     * only described, as for a readback, so build it all the same.
     */
    public void lack(String key, String message) {
        lacks.add(new Problem(spec.get(key).location(), message));
    }

    /** For the runtime, which refuses these only before a call. Any that are not taken are problems at once. */
    public List<Problem> takeLacks() {
        List<Problem> taken = List.copyOf(lacks);
        lacks.clear();
        return taken;
    }

    /** A mistake at a key after which nothing can be built. Throw it. */
    public InvalidInputException refuse(String key, String message) {
        return new InvalidInputException(spec.get(key).location(), message);
    }

    /** Refuses options from a data file. Call it before reading a program, an endpoint or a secret. */
    public void requireTrusted(String action) {
        if (!loading.trusted()) {
            throw new InvalidInputException(
                    location(), "a grader in a data file cannot " + action + "; move it to the eval file");
        }
    }

    /** The environment variables. A secret is named in options by its variable, and never written there. */
    public EnvironmentVariables variables() {
        requireTrusted("read an environment variable");
        return loading.variables();
    }

    /** The judge that a grader's own {@code judge} block names, or else the eval's. It becomes a part of the description. */
    public Judge judge() {
        return asking("judge", loading.judges().apply(this));
    }

    /** Like {@link #judge}, for the model that an {@code embedding} block names. The grader then counts as a judge. */
    public Judge embedding() {
        return asking("embedding", loading.embeddings().apply(this));
    }

    private Judge asking(String key, Judge model) {
        describe(key, model.description());
        judged = true;
        return model;
    }

    /** The provider that the key {@code type} names. */
    public <P extends Provider<?>> P provider(Class<P> port, String what) {
        String type = text("type");
        return loading.plugins()
                .find(port, type)
                .orElseThrow(() -> refuse("type", loading.plugins().unknown(what, type, List.of(port))));
    }

    public Location location() {
        return spec.location();
    }

    public Loading loading() {
        return loading;
    }

    /** True if {@link #judge} or {@link #embedding} was called. */
    public boolean gaveJudge() {
        return judged;
    }

    <T> Optional<T> use(Function<Options, T> build) {
        if (!spec.value().isObject()) {
            loading.problems()
                    .add(
                            location(),
                            "expected keys and values, such as {type: …}, but found "
                                    + (spec.value().isAbsent() ? "nothing" : Words.quote(spec.text())));
            return Optional.empty();
        }
        try {
            T built = build.apply(this);
            for (String key : spec.value().fields().keySet()) {
                if (!asked.contains(key)) {
                    problem(key, Words.unknown("key", key, asked));
                }
            }
            return Optional.of(built);
        } catch (InvalidInputException refusal) {
            loading.problems().addAll(refusal);
            return Optional.empty();
        } finally {
            loading.problems().addAll(lacks);
        }
    }

    private <T> Optional<T> optional(String key, Function<Spec, T> parse, Function<T, Value> describe) {
        if (!has(key)) {
            return Optional.empty();
        }
        try {
            T parsed = parse.apply(spec.get(key));
            described.put(key, describe.apply(parsed));
            return Optional.of(parsed);
        } catch (IllegalArgumentException e) {
            problem(key, key + ": " + e.getMessage());
            return Optional.empty();
        }
    }

    private <T> T orElse(String key, Optional<T> given, T fallback) {
        T value = given.orElse(fallback);
        if (value.equals(fallback)) {
            described.remove(key);
        }
        return value;
    }
}
