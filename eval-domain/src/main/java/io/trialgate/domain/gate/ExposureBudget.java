package io.trialgate.domain.gate;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.results.CaseIds;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The most times that a holdout may have been run or shown, counting the run that is decided.
 *
 * @param suite null for each holdout on its own
 */
public record ExposureBudget(int max, @Nullable String suite) implements Rule {
    /** This rule's name in an eval file. */
    public static final String METRIC = "exposures";

    public ExposureBudget {
        checkArgument(max > 0, "a run is an exposure itself, so a budget is 1 or more, not %s", max);
    }

    public ExposureBudget suite(String name) {
        return new ExposureBudget(max, name);
    }

    @Override
    public Value toValue() {
        return Value.object()
                .put("metric", METRIC)
                .put("suite", suite)
                .put("max", max)
                .build();
    }

    List<Reason> reasons(Plan plan) {
        return plan.named(suite).stream()
                .filter(each -> each.exposures() > 0)
                .map(this::reason)
                .toList();
    }

    /** The reason why this rule could never apply to the plan, if there is one. */
    Optional<String> flaw(Plan plan) {
        if (plan.named(suite).stream().anyMatch(each -> each.kind() == SuiteKind.HOLDOUT)) {
            return Optional.empty();
        }
        return Optional.of("only a holdout's exposures are counted, and "
                + (suite == null ? "the eval has no suite" : "suite '" + suite + "' is not") + " of 'kind: holdout'");
    }

    private Reason reason(SuitePlan holdout) {
        boolean kept = holdout.exposures() <= max;
        return new Reason(
                Reason.Topic.COMPLETENESS,
                kept ? Decision.PASS : Decision.FAIL,
                holdout.name(),
                holdout.name() + ": exposure " + Words.number(holdout.exposures()) + " is " + (kept ? "within" : "over")
                        + " the budget of " + Words.number(max),
                CaseIds.NONE,
                kept ? Reason.Remedy.NONE : Reason.Remedy.RENEW_HOLDOUT,
                null);
    }
}
