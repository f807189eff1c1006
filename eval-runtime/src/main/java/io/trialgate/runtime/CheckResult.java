package io.trialgate.runtime;

import io.trialgate.domain.health.CheckReport;
import io.trialgate.domain.health.Finding;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.store.CheckReportCodec;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What a check of an eval found.
 *
 * @param health the findings by kind, with the figures and what was not checked
 */
public record CheckResult(CheckReport health) {
    private static final int MAX_NAMED = 10;

    /** The findings, accepted ones too: up to 20,000 of each kind. */
    public List<Finding> findings() {
        return health.findings();
    }

    /** Throws an {@link AssertionError} that names the first findings, unless all are accepted. */
    public void throwIfBroken() {
        if (!health.isSound()) {
            throw new AssertionError(findings().stream()
                    .filter(finding -> !finding.isAccepted())
                    .limit(MAX_NAMED)
                    .map(finding ->
                            "\n  " + Words.of(finding.check()) + " " + finding.subject() + ": " + finding.detail())
                    .collect(Collectors.joining("", health.eval() + ": " + health.summary(), "")));
        }
    }

    /** As {@code trialgate check --json} prints it. */
    public Value toValue() {
        return CheckReportCodec.write(Value.object(), health, true).build();
    }
}
