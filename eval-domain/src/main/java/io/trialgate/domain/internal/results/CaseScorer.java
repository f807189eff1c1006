package io.trialgate.domain.internal.results;

import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.internal.statistics.Moments;
import io.trialgate.domain.results.Metric;
import java.util.List;

/** Sums up one case at a time, as a whole or by one grader, into fields that the next case reuses. */
final class CaseScorer {
    final StatusCounts counts = new StatusCounts(new int[StatusCounts.CELLS]);
    final SpendSum target = new SpendSum();
    final SpendSum judge = new SpendSum();
    final SpendSum tools = new SpendSum();
    final SpendSum user = new SpendSum();

    private double lowest;
    private double highest;

    /** Returns the grades of the trial that has the most, which name all the case's graders. */
    static List<NamedGrade> graders(List<Trial> trials) {
        List<NamedGrade> most = trials.get(0).grades();
        for (Trial trial : trials) {
            most = trial.grades().size() > most.size() ? trial.grades() : most;
        }
        return most;
    }

    void scoreWhole(List<Trial> trials) {
        clear();
        for (Trial trial : trials) {
            counts.add(trial.status(), trial.effort());
            target.add(trial.effort().target());
            tools.add(trial.effort().tools());
            user.add(trial.effort().user());
            addGrades(trial);
        }
    }

    /** Scores one grader, whose grade is most likely at this place in each trial. */
    void scoreGrader(List<Trial> trials, String grader, int place) {
        clear();
        for (Trial trial : trials) {
            Grade grade = find(trial.grades(), grader, place);
            Status status = statusBy(grade, trial.status());
            counts.add(status, trial.effort());
            judge.add(grade.spend());
            if (status.isUnresolved()) {
                highest++;
            } else if (status != Status.TARGET_ERROR) {
                lowest += grade.score();
                highest += grade.score();
            }
        }
    }

    /** The mean score with unresolved grades at 0, in the units of {@link Moments}. */
    long lowestScore() {
        return Math.round(lowest / counts.trials() * Moments.ONE);
    }

    long highestScore() {
        return Math.round(highest / counts.trials() * Moments.ONE);
    }

    ScoreSummary toSummary() {
        SpendSum spent = new SpendSum();
        spent.merge(target);
        spent.merge(judge);
        spent.merge(tools);
        spent.merge(user);
        return new ScoreSummary(
                counts.copy(),
                lowestScore(),
                highestScore(),
                spent.whole(Metric.Kind.TOKENS),
                spent.whole(Metric.Kind.COST));
    }

    private void addGrades(Trial trial) {
        int required = 0;
        int open = 0;
        double earned = 0;
        for (NamedGrade each : trial.grades()) {
            judge.add(each.grade().spend());
            if (each.required()) {
                required++;
                if (each.grade().isResolved()) {
                    earned += each.grade().score();
                } else {
                    open++;
                }
            }
        }
        Status status = trial.status();
        if (required == 0 || status == Status.NOT_RUN || status == Status.ENVIRONMENT_ERROR) {
            highest += status.isFailure() ? 0 : 1;
        } else if (status != Status.TARGET_ERROR && trial.violations().isEmpty()) {
            lowest += earned / required;
            highest += (earned + open) / required;
        }
    }

    private static Status statusBy(Grade grade, Status trial) {
        if (trial == Status.TARGET_ERROR || trial == Status.ENVIRONMENT_ERROR) {
            return trial;
        }
        return switch (grade.verdict()) {
            case PASS -> Status.PASSED;
            case FAIL -> Status.FAILED;
            case ERROR -> Status.GRADER_ERROR;
            case PENDING -> Status.PENDING_REVIEW;
            case SKIPPED -> Status.NOT_RUN;
        };
    }

    private static Grade find(List<NamedGrade> grades, String grader, int place) {
        for (int i = 0; i < grades.size(); i++) {
            NamedGrade each = grades.get((place + i) % grades.size());
            if (each.grader().equals(grader)) {
                return each.grade();
            }
        }
        return Grade.skipped();
    }

    private void clear() {
        counts.clear();
        target.clear();
        judge.clear();
        tools.clear();
        user.clear();
        lowest = 0;
        highest = 0;
    }
}
