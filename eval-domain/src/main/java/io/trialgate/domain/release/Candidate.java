package io.trialgate.domain.release;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.value.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that decides whether a run whose records are intact may be promoted.
 *
 * @param gate the digest of its rules
 * @param stopped why it has not run to its end; null if it has
 * @param targetChange how the target's own account of its build changed during the run; null if it did not
 * @param criticalFailures every case with a critical failure
 * @param uncalibrated the deciding judges that were never measured against people
 */
public record Candidate(
        Outcome outcome,
        String gate,
        @Nullable String stopped,
        boolean recognisable,
        @Nullable String targetChange,
        boolean hasNewerReviews,
        List<CaseName> criticalFailures,
        List<OtherRun> otherRuns,
        List<String> uncalibrated) {
    private static final int MOST_NAMED = 20;

    /** What stands in its way, the gravest first, where the approver has named these cases by id or as suite/id. */
    public List<Obstacle> obstacles(Set<String> accepted) {
        List<Obstacle> found = new ArrayList<>();
        BiConsumer<Obstacle.Kind, String> add = (kind, text) -> found.add(new Obstacle(kind, text));
        if (stopped != null) {
            add.accept(Obstacle.Kind.UNFINISHED, "the run has not finished: " + stopped);
        }
        if (outcome.partial()) {
            add.accept(Obstacle.Kind.PARTIAL, "the run left a suite out; run them all, a holdout with --holdout");
        }
        if (outcome.decision() == Decision.UNGATED) {
            add.accept(Obstacle.Kind.UNGATED, "the run had no rule to decide by");
        }
        if (!recognisable) {
            add.accept(
                    Obstacle.Kind.UNRECOGNISABLE,
                    "the target could not be told from another build; give it 'files' or an 'identity', and run again");
        }
        if (targetChange != null) {
            add.accept(Obstacle.Kind.TARGET_CHANGED, "the target changed during the run: " + targetChange);
        }
        if (hasNewerReviews) {
            add.accept(
                    Obstacle.Kind.NEWER_REVIEWS,
                    "there are reviews that its decision has not taken in; 'trialgate gate' decides again");
        }
        List<CaseName> unnamed = notAmong(accepted);
        if (!unnamed.isEmpty()) {
            add.accept(
                    Obstacle.Kind.NOT_ACCEPTED,
                    "each critical failure must be accepted by name, and these are not: " + some(unnamed));
        }
        if (outcome.decision() == Decision.FAIL || outcome.decision() == Decision.INCONCLUSIVE) {
            add.accept(Obstacle.Kind.DECISION, "the decision is " + Words.of(outcome.decision()));
        }
        List<OtherRun> against = runsAgainst();
        against.forEach(run -> add.accept(
                Obstacle.Kind.OTHER_RUN,
                "run " + run.id() + " " + run.objection(gate).orElseThrow()));
        uncalibrated.forEach(judge -> add.accept(
                Obstacle.Kind.UNCALIBRATED_JUDGE,
                "the judge " + judge + " decides, and has no calibration against people's labels"));
        return found;
    }

    /** The first few of the other runs that count against this one. */
    public List<OtherRun> runsAgainst() {
        return otherRuns.stream()
                .filter(run -> run.objection(gate).isPresent())
                .limit(MOST_NAMED)
                .toList();
    }

    /** An id alone accepts a case only if it could mean no other. */
    private List<CaseName> notAmong(Set<String> accepted) {
        Map<String, Long> meanings = criticalFailures.stream()
                .flatMap(name -> Stream.of(name.id(), name.toString()))
                .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
        return criticalFailures.stream()
                .filter(name -> !accepted.contains(name.toString())
                        && !(accepted.contains(name.id()) && requireNonNull(meanings.get(name.id())) == 1))
                .toList();
    }

    private static String some(List<CaseName> names) {
        String first = names.stream().limit(MOST_NAMED).map(CaseName::toString).collect(joining(", "));
        return names.size() > MOST_NAMED
                ? first + " and " + Words.number(names.size() - (long) MOST_NAMED) + " more"
                : first;
    }
}
