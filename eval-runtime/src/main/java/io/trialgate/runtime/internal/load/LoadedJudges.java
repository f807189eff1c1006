package io.trialgate.runtime.internal.load;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Judge;
import io.trialgate.ports.Options;
import io.trialgate.ports.Problem;
import io.trialgate.runtime.internal.call.LoadedModel;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** An eval's judge, and those that its graders name for themselves. Thread-safe. */
public final class LoadedJudges {
    private static final String KEY = "judge";

    private final @Nullable LoadedModel usual;
    private final boolean named;
    private final Map<Spec, LoadedModel> all = new ConcurrentHashMap<>();
    private final AtomicReference<Location> firstWithoutJudge = new AtomicReference<>();

    LoadedJudges(Options eval) {
        named = eval.has(KEY);
        usual = named ? own(eval).orElse(null) : null;
    }

    /** The judge of the grader that these options are for. */
    Judge of(Options grader) {
        if (!grader.has(KEY) && !named) {
            // One key cures them all, so every such grader gives the same problem, which is shown once.
            firstWithoutJudge.compareAndSet(null, grader.location());
            throw new InvalidInputException(
                    requireNonNull(firstWithoutJudge.get()),
                    "this grader asks a model; give the eval a 'judge', such as judge: {type: openai, model: …}");
        } else if (grader.has(KEY)) {
            grader.requireTrusted("name a judge");
        }
        return (grader.has(KEY) ? own(grader) : Optional.ofNullable(usual))
                .orElseThrow(InvalidInputException::alreadyReported);
    }

    /** Whether any grader could ask a model, also one that a data file brings. */
    public boolean any() {
        return !all.isEmpty();
    }

    /** What this machine needs before they can be asked, such as a key. */
    public List<Problem> lacks() {
        return all.values().stream().flatMap(judge -> judge.lacks().stream()).toList();
    }

    public boolean arePriced() {
        return all.values().stream().allMatch(judge -> judge.pricing().price() != null);
    }

    /** For the manifest: their prices, retries and time limits, where they state any. */
    public Value harness() {
        List<Value> stated = all.values().stream()
                .map(LoadedModel::harness)
                .filter(harness -> !harness.fields().isEmpty())
                .distinct()
                .sorted(Comparator.comparing(Value::toString))
                .toList();
        return stated.isEmpty() ? Value.MISSING : Value.list(stated);
    }

    /** Graders that name the same judge share its connections and its rate limit. */
    private Optional<LoadedModel> own(Options owner) {
        Spec written = owner.spec(KEY);
        return Optional.ofNullable(all.computeIfAbsent(
                written,
                spec -> owner.loading()
                        .read(spec, options -> ModelOptions.read(options, KEY))
                        .orElse(null)));
    }
}
