package io.trialgate.adapters.file.promptfoo;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Problem;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** What the user is told: the parts that were left behind, and notes on those that were carried over. */
final class Findings {
    private final Set<Problem> leftBehind = new LinkedHashSet<>();
    private final Map<String, Problem> notes = new LinkedHashMap<>();
    private final Set<Problem> affectingAllCases = new LinkedHashSet<>();
    private final ConfigSecrets secrets;

    Findings(ConfigSecrets secrets) {
        this.secrets = secrets;
    }

    Problem leave(Spec part, String message) {
        return leave(new Problem(part.location(), message));
    }

    Problem leave(Problem problem) {
        Problem masked = new Problem(problem.location(), secrets.mask(problem.message()));
        leftBehind.add(masked);
        return masked;
    }

    /** Leaves behind something without which no case may pass. */
    void leaveForAllCases(Problem problem) {
        affectingAllCases.add(leave(problem));
    }

    /** Leaves behind each key of an object that is not among the known ones. */
    List<Problem> leaveOtherKeys(Spec object, String owner, Collection<String> known) {
        return object.value().fields().keySet().stream()
                .filter(key -> !known.contains(key) && !object.get(key).value().isAbsent())
                .map(key -> leave(object.get(key), owner + " '" + key + "' has no equivalent"))
                .toList();
    }

    /** The result of a conversion, or nothing if its part is left behind. */
    <T> Optional<T> attempt(Supplier<T> conversion) {
        try {
            return Optional.of(conversion.get());
        } catch (Unsupported e) {
            leave(e.problem());
            return Optional.empty();
        }
    }

    /** A note is given once, at the first place that it applies to. */
    void note(Spec part, String message) {
        notes.computeIfAbsent(message, text -> new Problem(part.location(), secrets.mask(text)));
    }

    List<Problem> leftBehind() {
        return inOrder(leftBehind);
    }

    List<Problem> notes() {
        return inOrder(notes.values());
    }

    List<Problem> affectingAllCases() {
        return List.copyOf(affectingAllCases);
    }

    private static List<Problem> inOrder(Collection<Problem> problems) {
        return problems.stream()
                .sorted(Comparator.comparing(
                        Problem::location,
                        Comparator.comparing(Location::source).thenComparingInt(Location::line)))
                .toList();
    }
}
