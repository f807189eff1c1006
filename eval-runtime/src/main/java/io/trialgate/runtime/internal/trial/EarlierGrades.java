package io.trialgate.runtime.internal.trial;

import com.google.common.collect.Maps;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Trial;
import io.trialgate.runtime.internal.load.CaseGraders;
import java.util.Optional;

/** The grades that a trial had before, which {@link TrialGrader} may reuse. */
@FunctionalInterface
public interface EarlierGrades {
    EarlierGrades NONE = grader -> Optional.empty();

    /** The verdict that this grader gave the same evidence and answer key; empty if there is none. */
    Optional<Grade> find(CaseGraders.Entry grader);

    /** What this grader has spent on the trial in this run, which stays spent if it grades again. */
    default Spend spentBy(CaseGraders.Entry grader) {
        return Spend.NONE;
    }

    /** For new evidence, to which no earlier verdict applies. */
    default EarlierGrades withoutVerdicts() {
        return new EarlierGrades() {
            @Override
            public Optional<Grade> find(CaseGraders.Entry grader) {
                return Optional.empty();
            }

            @Override
            public Spend spentBy(CaseGraders.Entry grader) {
                return EarlierGrades.this.spentBy(grader);
            }
        };
    }

    /** The grades in a trial's own row. */
    static EarlierGrades in(Trial row) {
        return new EarlierGrades() {
            @Override
            public Optional<Grade> find(CaseGraders.Entry grader) {
                return verdictIn(row, grader.name(), grader);
            }

            @Override
            public Spend spentBy(CaseGraders.Entry grader) {
                return gradeIn(row, grader.name()).spend();
            }
        };
    }

    /** The grade of this name in a row, with the grader's dimensions; empty if it is an error or was skipped. */
    static Optional<Grade> verdictIn(Trial row, String name, CaseGraders.Entry grader) {
        Grade whole = gradeIn(row, name);
        return whole.isResolved() || whole.verdict() == Grade.Verdict.PENDING
                ? Optional.of(whole.withDimensions(
                        Maps.toMap(grader.grader().dimensions(), each -> gradeIn(row, name + "." + each))))
                : Optional.empty();
    }

    private static Grade gradeIn(Trial row, String name) {
        return row.grades().stream()
                .filter(each -> each.grader().equals(name))
                .map(NamedGrade::grade)
                .findFirst()
                .orElse(Grade.skipped());
    }
}
