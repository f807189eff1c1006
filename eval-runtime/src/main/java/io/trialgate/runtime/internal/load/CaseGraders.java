package io.trialgate.runtime.internal.load;

import io.trialgate.domain.CasePart;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.Violation;
import io.trialgate.domain.gate.JudgePlan;
import io.trialgate.domain.value.Value;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.grading.GradingInput;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** All the graders of one case, in the order that they run, each with a name of its own. Thread-safe. */
public final class CaseGraders {
    private final Seat[] seats;
    private final List<NamedGrade> skipped;
    private final List<JudgePlan> judges;
    private final Value own;
    private final boolean readsMetadata;
    private final boolean decides;

    /** A grader that is {@code dispensable} is a judge whose verdict no rule needs once the trial has failed. */
    private record Seat(ConfiguredGrader grader, NamedGrade pass, List<String> dimensions, boolean dispensable) {
        NamedGrade whole(Grade grade) {
            return grade.isPlainPass() ? pass : new NamedGrade(pass.grader(), pass.required(), grade);
        }

        /** A dimension only reports, as the whole decides; it is unresolved where the whole is. */
        NamedGrade part(String dimension, Grade whole) {
            Grade lacking = whole.isResolved()
                    ? Grade.error("the grader gave no grade for it")
                    : new Grade(whole.verdict(), 0, "", Spend.NONE);
            return new NamedGrade(
                    pass.grader() + "." + dimension, false, whole.dimensions().getOrDefault(dimension, lacking));
        }
    }

    CaseGraders(List<ConfiguredGrader> shared, List<ConfiguredGrader> own, Predicate<String> neededByRule) {
        List<ConfiguredGrader> all = Stream.concat(shared.stream(), own.stream())
                .sorted(Comparator.comparing((ConfiguredGrader grader) -> !grader.isDeterministic())
                        .thenComparing(grader -> grader.judgeDigest().isPresent()))
                .toList();
        Set<String> taken = new HashSet<>();
        all.stream().filter(ConfiguredGrader::hasOwnName).forEach(grader -> taken.add(grader.name()));
        seats = new Seat[all.size()];
        List<NamedGrade> none = new ArrayList<>();
        List<JudgePlan> asked = new ArrayList<>();
        for (int i = 0; i < seats.length; i++) {
            ConfiguredGrader grader = all.get(i);
            String name = grader.hasOwnName() ? grader.name() : claimName(grader.name(), taken);
            seats[i] = new Seat(
                    grader,
                    new NamedGrade(name, grader.isRequired(), Grade.pass()),
                    grader.dimensions(),
                    grader.judgeDigest().isPresent() && !neededByRule.test(name));
            add(none, seats[i], Grade.skipped());
            grader.judgeDigest().ifPresent(digest -> asked.add(new JudgePlan(name, digest, grader.isRequired())));
        }
        skipped = List.copyOf(none);
        judges = List.copyOf(asked);
        this.own = own.isEmpty()
                ? Value.MISSING
                : Value.list(own.stream().map(ConfiguredGrader::description).toList());
        readsMetadata = all.stream().anyMatch(grader -> grader.reads(CasePart.METADATA));
        decides = all.stream().anyMatch(ConfiguredGrader::isRequired);
    }

    /** A second unnamed {@code contains} is {@code contains-2}. */
    public static String claimName(String type, Set<String> taken) {
        String name = type;
        for (int number = 2; !taken.add(name); number++) {
            name = type + "-" + number;
        }
        return name;
    }

    private static void add(List<NamedGrade> grades, Seat seat, Grade grade) {
        grades.add(seat.whole(grade));
        for (int i = 0; i < seat.dimensions.size(); i++) {
            grades.add(seat.part(seat.dimensions.get(i), grade));
        }
    }

    /** The graders by the names that their grades have, in the order that they run. */
    public Map<String, ConfiguredGrader> graders() {
        Map<String, ConfiguredGrader> named = new LinkedHashMap<>();
        for (Seat seat : seats) {
            named.put(seat.pass.grader(), seat.grader);
        }
        return named;
    }

    /** The graders that ask a model. */
    public List<JudgePlan> judges() {
        return judges;
    }

    /** Whether any grader is required. */
    public boolean decides() {
        return decides;
    }

    /** The case's own graders as the manifest holds them; missing if it has none. */
    public Value ownDescription() {
        return own;
    }

    /** Whether any grader reads the metadata, which is then a part of the answer key. */
    public boolean readsMetadata() {
        return readsMetadata;
    }

    /** Gets one grader's grade of a trial. */
    @FunctionalInterface
    public interface Marker {
        Grade grade(String name, ConfiguredGrader grader) throws InterruptedException;
    }

    /** What a grader gave under this name in a stored trial, with its dimensions; skipped if nothing. */
    public static Grade gradeIn(Trial trial, String name, ConfiguredGrader grader) {
        Map<String, Grade> grades = new HashMap<>();
        trial.grades().forEach(each -> grades.put(each.grader(), each.grade()));
        Map<String, Grade> dimensions = new HashMap<>();
        grader.dimensions()
                .forEach(each -> dimensions.put(each, grades.getOrDefault(name + "." + each, Grade.skipped())));
        return grades.getOrDefault(name, Grade.skipped()).withDimensions(dimensions);
    }

    /** Graders as a manifest describes them, by the names that their grades have. */
    public static Map<String, Value> byName(List<Value> descriptions) {
        Set<String> taken = new HashSet<>();
        descriptions.forEach(each -> taken.add(each.get("name").text()));
        Map<String, Value> named = new LinkedHashMap<>();
        for (Value each : descriptions) {
            named.put(
                    each.get("name").isAbsent()
                            ? claimName((each.isText() ? each : each.get("type")).text(), taken)
                            : each.get("name").text(),
                    each);
        }
        return named;
    }

    public Trial grade(int number, GradingInput subject, List<Violation> violations, Effort effort)
            throws InterruptedException {
        return grade(number, (name, grader) -> grader.grade(subject), violations, effort);
    }

    public Trial grade(int number, Marker marker, List<Violation> violations, Effort effort)
            throws InterruptedException {
        List<NamedGrade> all = new ArrayList<>(skipped.size());
        boolean failed = !violations.isEmpty();
        for (Seat seat : seats) {
            Grade grade = failed && seat.dispensable ? Grade.skipped() : marker.grade(seat.pass.grader(), seat.grader);
            add(all, seat, grade);
            failed |= grade.verdict() == Grade.Verdict.FAIL && seat.pass.required() && seat.grader.isDeterministic();
        }
        return new Trial(number, Status.of(all, violations), all, violations, effort);
    }

    /** A trial that left nothing to grade. */
    public Trial ungraded(int number, Status status, List<Violation> violations, Effort effort) {
        return new Trial(number, violations.isEmpty() ? status : Status.FAILED, skipped, violations, effort);
    }
}
