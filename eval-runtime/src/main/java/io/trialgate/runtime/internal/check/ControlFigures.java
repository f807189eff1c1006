package io.trialgate.runtime.internal.check;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.health.FigureTable;
import io.trialgate.domain.internal.health.Mutant;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Counts the results of controls, in memory that does not grow with the cases. Thread-safe. */
final class ControlFigures {
    private static final int MAX_GRADERS = 1000;
    private static final int MAX_SURVIVORS = 1000;
    private static final Map<ControlGrade.Verdict, String> UNCHECKED = Map.of(
            ControlGrade.Verdict.NEEDS_JUDGE, "only a judge could decide; --judges asks it",
            ControlGrade.Verdict.NEEDS_PERSON, "only a person could decide",
            ControlGrade.Verdict.NEEDS_EVIDENCE,
                    "a grader reads what the control does not have, such as details, retrievals, calls, earlier replies or a baseline");

    private final Map<String, Count> controls = new LinkedHashMap<>();
    private final Map<GraderKey, Count> graders =
            new TreeMap<>(Comparator.comparing(GraderKey::suite).thenComparing(GraderKey::grader));
    private final TreeMap<Survivor, Long> survivors = new TreeMap<>(Comparator.comparing(Survivor::suite)
            .thenComparing(Survivor::caseId)
            .thenComparing(Survivor::kind));
    private final Map<ControlGrade.Verdict, Long> unchecked = new EnumMap<>(ControlGrade.Verdict.class);
    private long withoutReference;
    private boolean survivorsWereCut;

    private record GraderKey(String suite, String grader) {}

    private record Survivor(String suite, String caseId, Mutant.Kind kind) {}

    private static final class Count {
        long passed;
        long failed;
        long open;

        void add(ControlGrade grade) {
            passed += grade.passed() ? 1 : 0;
            failed += grade.failed() ? 1 : 0;
            open += grade.isResolved() ? 0 : 1;
        }
    }

    ControlFigures() {
        Stream.concat(
                        Stream.of("reference", "bad", "trivial"),
                        Stream.of(Mutant.Kind.values()).map(Words::of))
                .forEach(name -> controls.put(name, new Count()));
    }

    /** Counts one control, and returns the grade that decides it. */
    synchronized ControlGrade count(String control, ControlResult result) {
        ControlGrade outcome = result.outcome();
        requireNonNull(controls.get(control)).add(outcome);
        if (UNCHECKED.containsKey(outcome.verdict())) {
            unchecked.merge(outcome.verdict(), 1L, Long::sum);
        }
        return outcome;
    }

    /** Counts one mutant. Only a grader that passed the reference gets credit for failing it. */
    synchronized void count(InspectedCase inspected, Mutant.Kind kind, ControlResult reference, ControlResult mutant) {
        String suite = inspected.suite().name();
        ControlGrade outcome = count(Words.of(kind), mutant);
        for (ControlGrade grade : mutant.grades()) {
            if (reference.grades().stream().anyMatch(own -> own.grader().equals(grade.grader()) && own.passed())) {
                countOf(suite, grade.grader()).add(grade);
            }
        }
        if (outcome.passed()) {
            survivors.merge(new Survivor(suite, inspected.testCase().id(), kind), 1L, Long::sum);
            if (survivors.size() > MAX_SURVIVORS) {
                survivors.pollLastEntry();
                survivorsWereCut = true;
            }
        }
    }

    synchronized void countNoReference() {
        withoutReference++;
    }

    synchronized void report(CheckContext context) {
        context.measured(table(
                "controls",
                controls,
                (name, count) -> count.passed + count.failed + count.open == 0
                        ? List.of()
                        : row(name, count.passed, count.failed, count.open),
                "control",
                "passed",
                "failed",
                "not_checked"));
        context.measured(table(
                "mutants_by_grader",
                graders,
                ControlFigures::kills,
                "suite",
                "grader",
                "killed",
                "survived",
                "kill_rate"));
        context.measured(table(
                "surviving_mutants",
                survivors,
                (survivor, count) -> row(survivor.suite(), survivor.caseId(), Words.of(survivor.kind()), count),
                "suite",
                "case",
                "mutation",
                "survivors"));
        unchecked.forEach((verdict, count) ->
                context.note(Words.count(count, "control") + " not checked: " + UNCHECKED.get(verdict)));
        if (withoutReference > 0) {
            context.note("no reference in " + Words.count(withoutReference, "case")
                    + ", so nothing shows that a good output would pass");
        }
        if (survivorsWereCut) {
            context.note("the list of surviving mutants is cut at " + Words.count(MAX_SURVIVORS, "row")
                    + "; all are counted");
        }
    }

    private Count countOf(String suite, String grader) {
        GraderKey key = new GraderKey(suite, grader);
        return graders.computeIfAbsent(
                graders.size() < MAX_GRADERS || graders.containsKey(key) ? key : new GraderKey(suite, "(others)"),
                unused -> new Count());
    }

    private static List<Value> kills(GraderKey key, Count count) {
        long resolved = count.failed + count.passed;
        return resolved == 0
                ? List.of()
                : row(key.suite(), key.grader(), count.failed, count.passed, (double) count.failed / resolved);
    }

    /** A table with a row for each entry, less the empty rows. */
    private static <K, V> FigureTable table(
            String name, Map<K, V> entries, BiFunction<K, V, List<Value>> toRow, String... columns) {
        return new FigureTable(
                name,
                List.of(columns),
                entries.entrySet().stream()
                        .map(each -> toRow.apply(each.getKey(), each.getValue()))
                        .filter(row -> !row.isEmpty())
                        .toList());
    }

    private static List<Value> row(Object... cells) {
        return Stream.of(cells).map(Value::from).toList();
    }
}
