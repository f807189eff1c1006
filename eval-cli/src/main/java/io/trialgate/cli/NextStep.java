package io.trialgate.cli;

import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.Reason;
import io.trialgate.runtime.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Words the remedy of a run's gravest reason as something to type.
 *
 * @param eval the eval file, or a placeholder where it is not known
 */
record NextStep(Subcommand typed, Run run, String eval) {
    Optional<String> advice() {
        Outcome outcome = run.outcome();
        Optional<Reason> gravest = outcome.reasons().stream()
                .filter(reason -> reason.decision() == outcome.decision() && reason.remedy() != Reason.Remedy.NONE)
                .findFirst();
        if (gravest.isPresent()) {
            return Optional.of(remedy(gravest.get()));
        } else if (outcome.suites().stream().anyMatch(suite -> suite.failing().count() > 0)) {
            return Optional.of(typed.command("trials", run.id(), "--status", "failing"));
        }
        return outcome.suites().stream()
                .filter(suite -> suite.unresolved().count() > 0)
                .findFirst()
                .map(unused -> typed.command("trials", run.id(), "--status", "unresolved"));
    }

    private String remedy(Reason reason) {
        return switch (reason.remedy()) {
            case READ_FAILURES, NONE -> trials(reason, "failing");
            case READ_UNRESOLVED -> trials(reason, "unresolved");
            case GIVE_BASELINE -> typed.command("run", eval, "--baseline", "RUN");
            case RENEW_BASELINE ->
                "run the baseline's target on today's cases and graders, then "
                        + typed.command("run", eval, "--baseline", "RUN");
            case ADD_CASES -> "add cases, then " + typed.command("run", eval);
            case RUN_ALL_SUITES -> typed.command("run", eval, "--holdout");
            case EDIT_EVAL -> "change the eval as the reason says, then " + typed.command("run", eval);
        };
    }

    private String trials(Reason reason, String status) {
        List<String> words = new ArrayList<>(List.of("trials", run.id()));
        if (reason.suite() != null && run.outcome().suites().size() > 1) {
            words.addAll(List.of("--suite", reason.suite()));
        }
        boolean oneCase =
                reason.cases().count() == 1 && !reason.cases().first().get(0).startsWith("-");
        words.addAll(oneCase ? List.of("--case", reason.cases().first().get(0)) : List.of("--status", status));
        return typed.command(words.toArray(String[]::new));
    }
}
