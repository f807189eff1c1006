package io.trialgate.runtime.internal.calibrate;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.gate.JudgeResult;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the judge that a user means, among those of several suites. */
public final class JudgeChoice {
    private record Candidate<T>(String suite, String name, String digest, T judge) {
        String fullName() {
            return suite + "/" + name;
        }
    }

    private JudgeChoice() {}

    /** Graders that hold only the named judge of an eval. */
    public static CaseGraders inEval(LoadedEval eval, @Nullable String name) {
        List<Candidate<CaseGraders>> candidates = new ArrayList<>();
        for (LoadedSuite suite : eval.suites()) {
            CaseGraders shared = suite.graders().shared();
            shared.judges()
                    .forEach(judge -> candidates.add(new Candidate<>(
                            suite.name(),
                            judge.grader(),
                            judge.digest(),
                            shared.selectUnskippable(entry -> entry.name().equals(judge.grader())))));
        }
        return pick(candidates, name).get(0);
    }

    /** The named judge's result in each suite of a run that has it. */
    public static List<JudgeResult> inRun(Outcome outcome, @Nullable String name) {
        return pick(
                outcome.judges().stream()
                        .map(judge -> new Candidate<>(judge.suite(), judge.grader(), judge.digest(), judge))
                        .toList(),
                name);
    }

    /** The name is {@code name}, {@code suite/name} or null for any. */
    private static <T> List<T> pick(List<Candidate<T>> candidates, @Nullable String name) {
        List<Candidate<T>> named = candidates.stream()
                .filter(candidate -> name == null || name.equals(candidate.name) || name.equals(candidate.fullName()))
                .toList();
        if (candidates.isEmpty()) {
            throw new InvalidInputException(
                    "no suite has a grader that asks a model, so there is no judge to calibrate");
        } else if (named.isEmpty()) {
            throw new InvalidInputException(Words.unknown(
                    "judge",
                    requireNonNull(name),
                    candidates.stream().map(Candidate::name).distinct().toList()));
        } else if (named.stream().map(Candidate::digest).distinct().count() > 1
                || named.get(0).digest.isEmpty()) {
            List<String> names =
                    named.stream().map(Candidate::fullName).distinct().toList();
            throw new InvalidInputException(
                    names.size() == 1
                            ? "the cases have different judges named " + names.get(0)
                                    + "; only one that they share can be calibrated"
                            : "there are several judges; name the grader as one of " + String.join(", ", names));
        }
        return named.stream().map(Candidate::judge).toList();
    }
}
