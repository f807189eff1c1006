package io.trialgate.domain.gate;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.trialgate.domain.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the remedy of a run's most serious reason into a command to type.
 *
 * @param baseline the run or file that it was compared with, if any
 * @param disputed whether reviewers disagree on a trial, which more labels cannot settle
 */
public record NextStep(
        String run, @Nullable String baseline, Outcome outcome, boolean disputed, EvalSteps eval, LineFormatter typed) {
    /** For a run on which no reviewers disagree. */
    public NextStep(String run, @Nullable String baseline, Outcome outcome, EvalSteps eval, LineFormatter typed) {
        this(run, baseline, outcome, false, eval, typed);
    }

    /** Formats a command's arguments as a line to type. */
    @FunctionalInterface
    public interface LineFormatter {
        String command(String... words);
    }

    /** The line that gives these words to {@code trialgate}, quoted for a shell. */
    public static String spell(String... words) {
        return "trialgate " + Stream.of(words).map(NextStep::quoted).collect(joining(" "));
    }

    public Optional<String> advice() {
        Optional<Reason> gravest = outcome.reasons().stream()
                .filter(reason -> reason.decision() == outcome.decision() && reason.remedy() != Reason.Remedy.NONE)
                .findFirst();
        if (gravest.isPresent()) {
            return Optional.of(remedy(gravest.get()));
        } else if (outcome.suites().stream().anyMatch(suite -> suite.failing().count() > 0)) {
            return Optional.of(typed.command("trials", run, "--status", "failing"));
        }
        return outcome.suites().stream()
                .filter(suite -> suite.unresolved().count() > 0)
                .findFirst()
                .map(unused -> review(null).orElseGet(() -> typed.command("trials", run, "--status", "unresolved")));
    }

    private static String quoted(String word) {
        return word.matches("[\\p{L}\\p{N}_./:=@,+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    private String remedy(Reason reason) {
        return switch (reason.remedy()) {
            case READ_FAILURES, NONE -> trials(reason, "failing");
            case READ_UNRESOLVED -> review(reason.suite()).orElseGet(() -> trials(reason, "unresolved"));
            case GIVE_BASELINE -> eval.runWithBaseline("RUN");
            case REGRADE_BASELINE -> regrading();
            case RENEW_BASELINE ->
                "run the baseline's target on today's cases and graders, then " + eval.runWithBaseline("RUN");
            case ADD_CASES -> "add cases, then " + eval.run();
            case RUN_ALL_SUITES -> eval.runWithHoldouts();
            case CALIBRATE -> calibration(reason);
            case ADD_LABELS -> "label more items, then " + calibration(reason);
            case MEND_JUDGE -> "mend the judge's rubric or model, then " + calibration(reason);
            case RENEW_HOLDOUT ->
                "replace more than half of the holdout's cases; " + typed.command("exposures") + " lists what spent it";
            case EDIT_EVAL -> "change the eval as the reason says, then " + eval.run();
        };
    }

    /**
     * The command that regrades the baseline. An exported file holds no evidence, so the command names the run that it
     * came from.
     */
    private String regrading() {
        return baseline != null && baseline.matches("\\d{8}-\\d{6}-\\p{XDigit}+")
                ? eval.regrade(baseline) + ", then " + typed.command("gate", run)
                : eval.regrade("BASELINE_RUN") + ", export that, then "
                        + typed.command("gate", run, "--baseline", "FILE");
    }

    private String calibration(Reason reason) {
        return eval.calibrate(requireNonNullElse(reason.judge(), "NAME"));
    }

    /** Empty unless trials of this suite, or of any for null, wait for a person. */
    private Optional<String> review(@Nullable String suite) {
        return outcome.suites().stream()
                .filter(each -> (suite == null || each.name().equals(suite))
                        && each.figures().count(Status.PENDING_REVIEW) > 0)
                .findFirst()
                .map(unused -> disputed ? typed.command("review", run, "--adjudicate") : typed.command("review", run));
    }

    private String trials(Reason reason, String status) {
        List<String> words = new ArrayList<>(List.of("trials", run));
        if (reason.suite() != null && outcome.suites().size() > 1) {
            words.addAll(List.of("--suite", reason.suite()));
        }
        boolean oneCase =
                reason.cases().count() == 1 && !reason.cases().first().get(0).startsWith("-");
        words.addAll(oneCase ? List.of("--case", reason.cases().first().get(0)) : List.of("--status", status));
        return typed.command(words.toArray(String[]::new));
    }
}
