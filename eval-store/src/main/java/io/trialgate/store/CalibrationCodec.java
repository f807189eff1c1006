package io.trialgate.store;

import io.trialgate.domain.agreement.Answer;
import io.trialgate.domain.agreement.Calibration;
import io.trialgate.domain.agreement.Confusion;
import io.trialgate.domain.agreement.Figure;
import io.trialgate.domain.agreement.Judgement;
import io.trialgate.domain.agreement.Orders;
import io.trialgate.domain.agreement.Scorecard;
import io.trialgate.domain.agreement.Share;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Calibrations as JSON, the same in the store and on the command line. Figures are derived again from the counts. */
public final class CalibrationCodec {
    private CalibrationCodec() {}

    /** A figure that these items cannot give is null. */
    public static Value.Builder write(Value.Builder json, Scorecard scorecard) {
        json.put("items", scorecard.items()).put("unreadable", scorecard.unreadable());
        Map<Figure, Estimate> figures = scorecard.figures();
        Value.Builder intervals = Value.object();
        for (Figure figure : Figure.values()) {
            Estimate estimate = figures.get(figure);
            json.put(Words.of(figure), estimate == null ? Value.NULL : SuiteResultCodec.number(estimate.value()));
            intervals.put(Words.of(figure), estimate == null ? Value.MISSING : SuiteResultCodec.estimate(estimate));
        }
        Orders orders = scorecard.orders();
        Share stable = scorecard.stable();
        return json.put("intervals", intervals.build())
                .put("confusion", confusion(scorecard.confusion()))
                .put(
                        "orders",
                        Value.object()
                                .put("consistent", orders.consistent())
                                .put("favour_first", orders.favourFirst())
                                .put("favour_second", orders.favourSecond())
                                .put("unknown", orders.unknown())
                                .build())
                .put(
                        "repeats",
                        Value.object()
                                .put("stable", stable.yes())
                                .put("unstable", stable.no())
                                .put("unknown", stable.unknown())
                                .build());
    }

    public static Value.Builder write(Value.Builder json, Calibration calibration) {
        return write(
                json.put("judge", calibration.judge())
                        .put("number", calibration.number())
                        .put("time", calibration.time())
                        .put("source", calibration.source()),
                calibration.scorecard());
    }

    public static Value list(List<Calibration> calibrations) {
        return Value.list(calibrations.stream()
                .map(each -> write(Value.object(), each).build())
                .toList());
    }

    public static Value row(Judgement item) {
        return Value.object()
                .put("id", item.id())
                .put("label", item.label().word())
                .put("verdict", item.verdict().word())
                .put(
                        "swapped_verdict",
                        item.swapped() == null ? null : item.swapped().word())
                .put(
                        "repeats",
                        item.verdicts().size() == 1
                                ? Value.MISSING
                                : Value.from(item.verdicts().stream()
                                        .map(Answer::word)
                                        .toList()))
                .build();
    }

    static Calibration read(Value json) {
        Value orders = json.get("orders");
        Value repeats = json.get("repeats");
        return new Calibration(
                Records.text(json, "judge"),
                Math.toIntExact(Records.whole(json, "number")),
                Records.text(json, "time"),
                Records.text(json, "source"),
                new Scorecard(
                        readConfusion(json.get("confusion")),
                        Records.whole(json, "unreadable"),
                        new Orders(
                                Records.whole(orders, "consistent"),
                                Records.whole(orders, "favour_first"),
                                Records.whole(orders, "favour_second"),
                                Records.whole(orders, "unknown")),
                        new Share(
                                Records.whole(repeats, "stable"),
                                Records.whole(repeats, "unstable"),
                                Records.whole(repeats, "unknown"))));
    }

    private static Value confusion(Confusion confusion) {
        Value.Builder rows = Value.object();
        for (Answer label : confusion.labels()) {
            Value.Builder row = Value.object();
            confusion.verdicts().forEach(verdict -> row.put(verdict.word(), confusion.count(label, verdict)));
            rows.put(label.word(), row.build());
        }
        return rows.build();
    }

    private static Confusion readConfusion(Value json) {
        Map<Answer, Map<Answer, Long>> counts = new EnumMap<>(Answer.class);
        json.fields()
                .forEach((label, row) -> counts.put(
                        Answer.of(label),
                        row.fields().keySet().stream()
                                .collect(Collectors.toMap(Answer::of, verdict -> Records.whole(row, verdict)))));
        return new Confusion(counts);
    }
}
