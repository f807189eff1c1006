package io.trialgate.domain.gate;

import static java.util.Objects.requireNonNullElse;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.internal.results.CaseScore;
import io.trialgate.domain.internal.statistics.Fraction;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;

/** A rule on a figure that only all its cases can give, such as a latency. A total that is already over its maximum fails. */
final class EveryCaseCheck implements EarlyCheck {
    private final MetricRule rule;
    private final boolean limitsTotal;
    private final Map<String, BigDecimal> spentByCase = new HashMap<>();
    private BigDecimal spent = BigDecimal.ZERO;

    EveryCaseCheck(MetricRule rule) {
        this.rule = rule;
        this.limitsTotal = rule.limit == Limit.MAX && !rule.metric.isRate() && !rule.metric.isTime();
    }

    @Override
    public void add(CaseLabel label, CaseScore score) {
        BigDecimal amount = limitsTotal && rule.scope.holds(score)
                ? score.spent(rule.metric, rule.scope.grader())
                : BigDecimal.ZERO;
        if (amount.signum() > 0) {
            spent = spent.add(amount)
                    .subtract(requireNonNullElse(spentByCase.put(label.id(), amount), BigDecimal.ZERO));
        }
    }

    @Override
    public Decision verdict() {
        return limitsTotal && !rule.isMetBy(Fraction.of(spent)) ? Decision.FAIL : Decision.INCONCLUSIVE;
    }

    /** A case may be in a baseline rule's scope by a tag that it had in the baseline. */
    @Override
    public boolean covers(CaseLabel label) {
        return rule.limit.needsBaseline() || rule.scope.hasTagOf(label);
    }
}
