package io.trialgate.runtime.internal.load;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Judge;
import io.trialgate.ports.Options;
import io.trialgate.runtime.internal.call.CalledModel;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The models of one kind that graders ask: the eval's own, and those that graders name for themselves. Thread-safe. */
final class GraderModels {
    private final String key;
    private final String article;
    private final Function<Options, CalledModel> reader;
    private final Map<Spec, CalledModel> all = new ConcurrentHashMap<>();
    private final AtomicReference<Location> firstWithoutModel = new AtomicReference<>();
    private final boolean named;
    private final @Nullable CalledModel usual;

    /** {@code key} is the name of their blocks, and {@code article} the one that goes before it in a message. */
    GraderModels(Options eval, String article, String key, Function<Options, CalledModel> reader) {
        this.key = key;
        this.article = article;
        this.reader = reader;
        named = eval.has(key);
        usual = named ? own(eval).orElse(null) : null;
    }

    /** The model of the grader that these options are for. */
    Judge of(Options grader) {
        if (!grader.has(key) && !named) {
            // One key cures them all, so every such grader gives the same problem, which is shown once.
            firstWithoutModel.compareAndSet(null, grader.location());
            throw new InvalidInputException(
                    requireNonNull(firstWithoutModel.get()),
                    "this grader asks a model; give the eval " + article + " '" + key + "', such as " + key
                            + ": {type: openai, model: …}");
        } else if (grader.has(key)) {
            grader.requireTrusted("name " + article + " " + key);
        }
        return (grader.has(key) ? own(grader) : Optional.ofNullable(usual))
                .orElseThrow(InvalidInputException::alreadyReported);
    }

    Collection<CalledModel> all() {
        return all.values();
    }

    boolean arePriced() {
        return all.values().stream().allMatch(model -> model.pricing().price() != null);
    }

    /** Graders that name the same model share its connections and its rate limit. */
    private Optional<CalledModel> own(Options owner) {
        return Optional.ofNullable(all.computeIfAbsent(
                owner.spec(key), spec -> owner.loading().read(spec, reader).orElse(null)));
    }
}
