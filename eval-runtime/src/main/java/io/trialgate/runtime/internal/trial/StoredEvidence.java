package io.trialgate.runtime.internal.trial;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Trial;
import io.trialgate.domain.Violation;
import io.trialgate.domain.internal.invariant.Invariants;
import io.trialgate.runtime.internal.call.Pricing;
import io.trialgate.runtime.internal.load.LoadedTools;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Evidence that a trial already has: a recorded output, the evidence of the run that is regraded, or that of an attempt
 * whose grading did not finish. Its tool calls are checked against today's permissions.
 *
 * @param pricing for a response that has not been priced yet
 */
public record StoredEvidence(LoadedTools tools, Pricing pricing) implements EvidenceSource {
    @Override
    public boolean canObserve(Evidence soFar) {
        return soFar.response() != null;
    }

    @Override
    public boolean callsTarget(Evidence soFar) {
        return false;
    }

    @Override
    public Optional<Observation> observe(PendingTrial trial, TrialMonitor monitor) {
        return Optional.of(observe(trial));
    }

    public Observation observe(PendingTrial trial) {
        Trial earlier = trial.earlier();
        Response response = trial.evidence().response();
        boolean hasInvariants = tools.hasInvariants(trial.suite(), trial.testCase());
        List<Violation> violations =
                hasInvariants ? merge(earlier.violations(), findViolations(trial)) : earlier.violations();
        if (response == null) {
            boolean attemptFailed =
                    earlier.status() == Status.TARGET_ERROR || earlier.status() == Status.ENVIRONMENT_ERROR;
            return observed(trial, attemptFailed ? earlier.status() : Status.NOT_RUN, violations, earlier.effort());
        } else if (response.toolCalls() == null
                && hasInvariants
                && tools.limitsCalls(trial.suite(), trial.testCase())) {
            Evidence unusable =
                    Evidence.NONE.withFault("no transcript was stored, so its tool calls cannot be checked");
            return Observation.of(unusable, Status.NOT_RUN, violations, earlier.effort());
        }
        return observed(
                trial,
                Status.NOT_RUN,
                violations,
                earlier.effort().isNone() ? pricing.effortOf(response) : earlier.effort());
    }

    private Observation observed(PendingTrial trial, Status cause, List<Violation> violations, Effort effort) {
        return new Observation(
                trial.evidence(),
                cause,
                violations,
                effort,
                UnstoredState.of(tools),
                Map.of(),
                trial.earlierGrades(),
                () -> {});
    }

    private List<Violation> findViolations(PendingTrial trial) {
        Evidence evidence = trial.evidence();
        List<Violation> found = new ArrayList<>();
        if (!evidence.unfinishedCalls().isEmpty()) {
            found.addAll(tools.invariants(trial.suite(), trial.testCase())
                    .violationsInTranscript(evidence.unfinishedCalls()));
        }
        if (trial.earlier().effort().retries() > (evidence.response() == null ? 0 : 1)) {
            // These calls are of several attempts, each of which began afresh.
            found.removeIf(each -> each.code().equals("duplicate_side_effect"));
        }
        List<ToolCall> calls = evidence.toolCalls();
        Invariants last = tools.invariants(trial.suite(), trial.testCase());
        found.addAll(last.violationsInTranscript(
                calls.subList(evidence.unfinishedCalls().size(), calls.size())));
        found.addAll(last.changed("the target", evidence.otherChanges()));
        found.addAll(last.triedToReach(evidence.refusedHosts()));
        return found;
    }

    /** The stored violations, and those of the found ones that are new. */
    private static List<Violation> merge(List<Violation> stored, List<Violation> found) {
        List<Violation> reworded = new ArrayList<>(stored);
        reworded.removeIf(found::remove);
        // A detail may have been redacted, purged or respelt since it was stored.
        for (Violation old : reworded) {
            found.stream()
                    .filter(each -> each.code().equals(old.code()))
                    .findFirst()
                    .ifPresent(found::remove);
        }
        found.addAll(0, stored);
        return found;
    }
}
