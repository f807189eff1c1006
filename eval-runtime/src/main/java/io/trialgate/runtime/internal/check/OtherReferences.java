package io.trialgate.runtime.internal.check;

import io.trialgate.domain.Case;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A few cases of each suite that lend their references to the others, chosen whatever the order of cases. Thread-safe. */
final class OtherReferences implements Inspection {
    private static final int KEPT = 3;

    private final Map<String, TreeMap<String, Case>> bySuite = new HashMap<>();

    private OtherReferences() {}

    static OtherReferences of(CheckContext context) throws InterruptedException {
        OtherReferences donors = new OtherReferences();
        context.pass(context.eval().suites(), donors);
        return donors;
    }

    @Override
    public void inspect(InspectedCase inspected) {
        Case testCase = inspected.testCase();
        if (!testCase.reference().isAbsent()) {
            keep(inspected.suite().name(), Fingerprint.of(answer(testCase)).toString(), testCase);
        }
    }

    /** A case with another answer. */
    synchronized Optional<Case> other(InspectedCase inspected) {
        Case own = inspected.testCase();
        return Stream.ofNullable(bySuite.get(inspected.suite().name()))
                .flatMap(kept -> kept.values().stream())
                .filter(donor ->
                        !answer(donor).equals(answer(own)) && !donor.reference().equals(own.reference()))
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
