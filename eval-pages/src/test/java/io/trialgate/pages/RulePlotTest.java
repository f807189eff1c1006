package io.trialgate.pages;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.results.Estimate;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RulePlotTest {
    @ParameterizedTest
    @CsvSource({
        "pass_rate, THRESHOLD, 1, 1, 1, true, at least 100%",
        "pass_rate, THRESHOLD, 0, 0, 0, true, at least 0%",
        "pass^4, THRESHOLD, 0.07, 0.99, 0.9, true, at least 90%",
        "pass_rate, BASELINE, -1, 1, -0.02, true, at least −2 points",
        "score, THRESHOLD, 0.5, 0.5, 0.755, true, at least 0.755",
        "latency_p95, THRESHOLD, 0, 0, 0, false, at most 0 ms",
        "latency_p95, BASELINE, -300, -300, 4000, false, 'at most +4,000 ms'",
        "cost, THRESHOLD, 0.00002, 0.00002, 0.0001, false, at most 0.0001"
    })
    void theAxisHoldsTheBoundsAndTheThreshold(
            String metric,
            Reason.Topic topic,
            double low,
            double high,
            double threshold,
            boolean minimum,
            String label) {
        RulePlot plot = RulePlot.of(
                new Reason.Measure(metric, null, null, new Estimate(low, low, high), threshold, minimum), topic);
        assertThat(List.of(low, high, threshold))
                .allSatisfy(value -> assertThat(plot.scale().percent(value)).isBetween(0.0, 100.0));
        assertThat(plot.scale().ticks()).hasSizeBetween(2, 7);
        assertThat(plot.threshold()).isEqualTo(label);
        assertThat(plot.allowedFrom()).isEqualTo(minimum ? plot.scale().at(threshold) : "0");
    }
}
