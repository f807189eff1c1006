package io.trialgate.runtime;

import io.trialgate.domain.Case;
import io.trialgate.domain.internal.release.CaseName;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.records.StoredTrials;
import io.trialgate.runtime.internal.run.TypedSuite;
import io.trialgate.runtime.internal.scan.CaseChoice;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What {@link Trialgate#tryOut} gives the target: some of the eval's cases, or inputs of your own. A case must meet each kind of
 * condition that is set. With none, it is a sample of {@value #DEFAULT_SAMPLE}.
 */
public final class TryOptions {
    /** How many cases are tried if nothing says which. */
    public static final int DEFAULT_SAMPLE = 5;

    private final Set<String> suites = new LinkedHashSet<>();
    private final Set<String> ids = new LinkedHashSet<>();
    private final Set<String> tags = new LinkedHashSet<>();
    private final Set<Value> inputs = new LinkedHashSet<>();
    private Optional<Set<CaseName>> failed = Optional.empty();
    private OptionalInt sample = OptionalInt.empty();
    private long seed;
    private Value expected = Value.MISSING;

    /** Takes this case, and others named so, by its id or as {@code suite/id}. */
    public TryOptions caseId(String id) {
        ids.add(id);
        return this;
    }

    /** Takes the cases that have this tag, or another named so. */
    public TryOptions tag(String tag) {
        tags.add(tag);
        return this;
    }

    /** Takes the cases of this suite, and of others named so. An {@link #input} gets its permissions and graders. */
    public TryOptions suite(String name) {
        suites.add(name);
        return this;
    }

    /** Takes the cases that had a failing trial in this run or try. Unresolved trials have not failed. */
    public TryOptions failedIn(Run run) {
        failed = Optional.of(StoredTrials.of(run.stored())
                .batches((suite, batch) -> batch.results().stream()
                        .filter(result -> result.trials().stream()
                                .anyMatch(trial -> trial.status().isFailure()))
                        .map(result -> new CaseName(suite.name(), result.label().id()))
                        .toList())
                .collect(Collectors.toSet()));
        return this;
    }

    /** Takes at most this many of the matching cases. They are the same ones each time, until the {@link #seed} changes. */
    public TryOptions sample(int cases) {
        if (cases < 1) {
            throw new InvalidInputException("a sample has at least one case, not " + cases);
        }
        sample = OptionalInt.of(cases);
        return this;
    }

    /** Draws another sample. By default, 0. */
    public TryOptions seed(long seed) {
        this.seed = seed;
        return this;
    }

    /**
     * Tries this input, and others given so, in place of the eval's cases. It is text, or anything that {@link Value#from} takes, such
     * as a map of a template's fields. It gets the permissions of the first suite that is no holdout, and those of that suite's
     * graders that need no answer key.
     */
    public TryOptions input(Object input) {
        inputs.add(Value.from(input));
        return this;
    }

    /** The answer key of the {@link #input}, so that the graders which need one apply too. */
    public TryOptions expected(Object expected) {
        this.expected = Value.from(expected);
        return this;
    }

    /** The eval to scan, which has a suite of the typed inputs if there are any. */
    LoadedEval applyTo(LoadedEval eval) {
        if (inputs.isEmpty() && !expected.isMissing()) {
            throw new InvalidInputException("an expected answer is for a typed input; the eval's cases have their own");
        } else if (!inputs.isEmpty() && (hasCondition() || sample.isPresent())) {
            throw new InvalidInputException("try either typed inputs or the eval's cases, not both");
        }
        List<Case> typed =
                inputs.stream().map(input -> Case.of(input, expected)).toList();
        return typed.isEmpty() ? eval : TypedSuite.into(eval, typed, suites);
    }

    CaseChoice choice() {
        boolean takesAll = hasCondition() || !suites.isEmpty() || !inputs.isEmpty();
        return new CaseChoice(
                inputs.isEmpty() ? Set.copyOf(suites) : Set.of(),
                Set.copyOf(ids),
                Set.copyOf(tags),
                failed,
                sample.orElse(takesAll ? Integer.MAX_VALUE : DEFAULT_SAMPLE),
                seed);
    }

    private boolean hasCondition() {
        return !ids.isEmpty() || !tags.isEmpty() || failed.isPresent();
    }
}
