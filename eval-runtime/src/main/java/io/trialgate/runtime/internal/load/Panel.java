package io.trialgate.runtime.internal.load;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.Violation;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.NamedGrader;
import io.trialgate.ports.Subject;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** All the graders of one case, in the order that they run, each with a name of its own. Thread-safe. */
public final class Panel {
    private final NamedGrader[] graders;
    private final NamedGrade[] passes;
    private final List<NamedGrade> skipped;
    private final Value own;
    private final boolean readsMetadata;
    private final boolean decides;

    Panel(List<NamedGrader> shared, List<NamedGrader> own) {
        List<NamedGrader> all = Stream.concat(shared.stream(), own.stream()).toList();
        graders = all.stream()
                .sorted(Comparator.comparing(grader -> !grader.isDeterministic()))
                .toArray(NamedGrader[]::new);
        Set<String> taken = new HashSet<>();
        all.stream().filter(NamedGrader::hasOwnName).forEach(grader -> taken.add(grader.name()));
        passes = new NamedGrade[graders.length];
        Arrays.setAll(passes, i -> new NamedGrade(name(graders[i], taken), graders[i].isRequired(), Grade.pass()));
        skipped = Arrays.stream(passes)
                .map(pass -> new NamedGrade(pass.grader(), pass.required(), Grade.skipped()))
                .toList();
        this.own = own.isEmpty()
                ? Value.MISSING
                : Value.list(own.stream().map(NamedGrader::description).toList());
        readsMetadata =
                all.stream().anyMatch(grader -> grader.description().toString().contains("metadata"));
        decides = all.stream().anyMatch(NamedGrader::isRequired);
    }

    /** A second unnamed {@code contains} is {@code contains-2}. */
    private static String name(NamedGrader grader, Set<String> taken) {
        String name = grader.name();
        for (int number = 2; !grader.hasOwnName() && !taken.add(name); number++) {
            name = grader.name() + "-" + number;
        }
        return name;
    }

    /** Whether any grader is required. */
    public boolean decides() {
        return decides;
    }

    /** The case's own graders as the manifest holds them; missing if it has none. */
    public Value ownDescription() {
        return own;
    }

    /** Whether any grader's options mention the metadata, which is then a part of the answer key. */
    public boolean readsMetadata() {
        return readsMetadata;
    }

    public Trial grade(int number, Subject subject, List<Violation> violations, Effort effort)
            throws InterruptedException {
        NamedGrade[] grades = passes.clone();
        for (int i = 0; i < graders.length; i++) {
            Grade grade = graders[i].grade(subject);
            if (!grade.equals(Grade.pass())) {
                grades[i] = new NamedGrade(passes[i].grader(), passes[i].required(), grade);
            }
        }
        List<NamedGrade> all = List.of(grades);
        return new Trial(number, Status.of(all, violations), all, violations, effort);
    }

    /** A trial that left nothing to grade. */
    public Trial ungraded(int number, Status status, List<Violation> violations, Effort effort) {
        return new Trial(number, violations.isEmpty() ? status : Status.FAILED, skipped, violations, effort);
    }
}
