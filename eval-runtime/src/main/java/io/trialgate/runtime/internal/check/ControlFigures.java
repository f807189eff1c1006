package io.trialgate.runtime.internal.check;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.health.FigureTable;
import io.trialgate.domain.health.Mutant;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Counts how controls fared, in memory that does not grow with the cases. Thread-safe. */
final class ControlFigures {
    private static final int MOST_GRADERS = 1000;
    private static final int MOST_SURVIVORS = 1000;
    private static final Map<ControlGrade.Verdict, String> UNCHECKED = Map.of(
            ControlGrade.Verdict.NEEDS_JUDGE, "only a judge could decide; --judges asks it",
            ControlGrade.Verdict.NEEDS_PERSON, "only a person could decide",
            ControlGrade.Verdict.NEEDS_EVIDENCE,
                    "a grader reads what the control does not have, such as details, retrievals, calls or a baseline");

    private final Map<String, Count> controls = new LinkedHashMap<>();
    private final Map<Seat, Count> graders =
            new TreeMap<>(Comparator.comparing(Seat::suite).thenComparing(Seat::grader));
    private final TreeMap<Survivor, Long> survivors = new TreeMap<>(Comparator.comparing(Survivor::suite)
            .thenComparing(Survivor::caseId)
            .thenComparing(Survivor::kind));
    private final Map<ControlGrade.Verdict, Long> unchecked = new EnumMap<>(ControlGrade.Verdict.class);
    private long withoutReference;
    private boolean cut;

    private record Seat(String suite, String grader) {}

    private record Survivor(String suite, String caseId, Mutant.Kind kind) {}

    private static final class Count {
        long passed;
        long failed;
        long open;

        void add(ControlGrade mark) {
            passed += mark.passed() ? 1 : 0;
            failed += mark.failed() ? 1 : 0;
            open += mark.isResolved() ? 0 : 1;
        }
    }

    ControlFigures() {
        Stream.concat(
                        Stream.of("reference", "bad", "trivial"),
                        Stream.of(Mutant.Kind.values()).map(Words::of))
                .forEach(name -> controls.put(name, new Count()));
    }

    /** Returns the mark that decides. */
    synchronized ControlGrade count(String control, ControlResult showing) {
        ControlGrade outcome = showing.outcome();
        requireNonNull(controls.get(control)).add(outcome);
        if (UNCHECKED.containsKey(outcome.verdict())) {
            unchecked.merge(outcome.verdict(), 1L, Long::sum);
        }
        return outcome;
    }

    /** A grader that fails the reference, as one that only reports may, earns nothing by failing its mutants. */
    synchronized void count(InspectedCase inspected, Mutant.Kind kind, ControlResult reference, ControlResult mutant) {
        String suite = inspected.suite().name();
        ControlGrade outcome = count(Words.of(kind), mutant);
        for (ControlGrade mark : mutant.marks()) {
            if (reference.marks().stream().anyMatch(own -> own.grader().equals(mark.grader()) && own.passed())) {
                seat(suite, mark.grader()).add(mark);
            }
        }
        if (outcome.passed()) {
            survivors.merge(new Survivor(suite, inspected.testCase().id(), kind), 1L, Long::sum);
            if (survivors.size() > MOST_SURVIVORS) {
                survivors.pollLastEntry();
                cut = true;
            }
        }
    }

    synchronized void countNoReference() {
        withoutReference++;
    }

    synchronized void report(CheckContext context) {
        context.measured(new FigureTable(
                "controls",
                List.of("control", "passed", "failed", "not_checked"),
                controls.entrySet().stream()
                        .filter(each -> each.getValue().passed + each.getValue().failed + each.getValue().open > 0)
                        .map(each -> row(
                                each.getKey(), each.getValue().passed, each.getValue().failed, each.getValue().open))
                        .toList()));
        context.measured(new FigureTable(
                "mutants_by_grader",
                List.of("suite", "grader", "killed", "survived", "kill_rate"),
                graders.entrySet().stream()
                        .filter(each -> each.getValue().passed + each.getValue().failed > 0)
                        .map(each -> kills(each.getKey(), each.getValue()))
                        .toList()));
        context.measured(new FigureTable(
                "surviving_mutants",
                List.of("suite", "case", "mutation", "survivors"),
                survivors.entrySet().stream()
                        .map(each -> row(
                                each.getKey().suite(),
                                each.getKey().caseId(),
                                Words.of(each.getKey().kind()),
                                each.getValue()))
                        .toList()));
        unchecked.forEach((verdict, count) ->
                context.note(Words.count(count, "control") + " not checked: " + UNCHECKED.get(verdict)));
        if (withoutReference > 0) {
            context.note("no reference in " + Words.count(withoutReference, "case")
                    + ", so nothing shows that a good output would pass");
        }
        if (cut) {
            context.note("the list of surviving mutants is cut at " + Words.count(MOST_SURVIVORS, "row")
                    + "; all are counted");
        }
    }

    private Count seat(String suite, String grader) {
        Seat seat = new Seat(suite, grader);
        return graders.computeIfAbsent(
                graders.size() < MOST_GRADERS || graders.containsKey(seat) ? seat : new Seat(suite, "(others)"),
                unused -> new Count());
    }

    private static List<Value> kills(Seat seat, Count count) {
        return row(
                seat.suite(),
                seat.grader(),
                count.failed,
                count.passed,
                (double) count.failed / (count.failed + count.passed));
    }

    private static List<Value> row(Object... cells) {
        return Stream.of(cells).map(Value::from).toList();
    }
}
