package io.trialgate.domain.gate;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.internal.results.CaseScore;
import io.trialgate.domain.results.Metric;
import java.util.function.Predicate;

/** Cases that must all pass. One failure settles that, and nothing less than all of them can show a pass. */
final class AllPassCheck implements EarlyCheck {
    private final Predicate<CaseLabel> cases;
    private boolean failed;

    AllPassCheck(Predicate<CaseLabel> cases) {
        this.cases = cases;
    }

    @Override
    public void add(CaseLabel label, CaseScore score) {
        failed |= covers(label)
                && score.valueOf(Metric.of(Metric.Kind.PASS_RATE), null).high() < 1;
    }

    @Override
    public Decision verdict() {
        return failed ? Decision.FAIL : Decision.INCONCLUSIVE;
    }

    @Override
    public boolean covers(CaseLabel label) {
        return cases.test(label);
    }
}
