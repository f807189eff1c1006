package io.trialgate.runtime.internal.check;

import io.trialgate.domain.Case;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A few cases of each suite, whose references serve as wrong answers to the others. The choice does not depend on the order of cases. Thread-safe. */
final class ReferencePool implements Inspection {
    private static final int KEPT = 3;

    private final Map<String, TreeMap<String, Case>> bySuite = new HashMap<>();

    private ReferencePool() {}

    static ReferencePool of(CheckContext context) throws InterruptedException {
        ReferencePool pool = new ReferencePool();
        context.readCases(context.eval().suites(), pool);
        return pool;
    }

    @Override
    public void inspect(InspectedCase inspected) {
        Case testCase = inspected.testCase();
        if (!testCase.reference().isAbsent()) {
            keep(inspected.suite().name(), Fingerprint.of(answer(testCase)).toString(), testCase);
        }
    }

    /** A case of the same suite that has another answer. */
    synchronized Optional<Case> other(InspectedCase inspected) {
        Case own = inspected.testCase();
        return Stream.ofNullable(bySuite.get(inspected.suite().name()))
                .flatMap(kept -> kept.values().stream())
                .filter(other ->
                        !answer(other).equals(answer(own)) && !other.reference().equals(own.reference()))
                .findFirst();
    }

    private synchronized void keep(String suite, String answer, Case testCase) {
        TreeMap<String, Case> kept = bySuite.computeIfAbsent(suite, unused -> new TreeMap<>());
        kept.merge(answer, testCase, (first, second) -> first.id().compareTo(second.id()) <= 0 ? first : second);
        if (kept.size() > KEPT) {
            kept.pollLastEntry();
        }
    }

    private static Value answer(Case testCase) {
        return testCase.expected().isAbsent() ? testCase.reference() : testCase.expected();
    }
}
