package io.trialgate.store;

import com.google.common.collect.Maps;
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

/** Calibrations as JSON, the same in the store and on the command line. Figures are derived again from the counts. */
public final class CalibrationCodec {
    private record Stored(
            String judge,
            int number,
            String time,
            String source,
            Map<String, Map<String, Long>> confusion,
            long unreadable,
            Orders orders,
            Repeats repeats) {}

    private record Repeats(long stable, long unstable, long unknown) {}

    private CalibrationCodec() {}

    /** Adds a scorecard's fields. A figure that cannot be computed from its items is null. */
    public static Value.Builder write(Value.Builder json, Scorecard scorecard) {
        json.put("items", scorecard.items()).put("unreadable", scorecard.unreadable());
        Map<Figure, Estimate> figures = scorecard.figures();
        Value.Builder intervals = Value.object();
        for (Figure figure : Figure.values()) {
            Estimate estimate = figures.get(figure);
            json.put(Words.of(figure), estimate == null ? Value.NULL : SuiteResultCodec.number(estimate.value()));
            intervals.put(Words.of(figure), SuiteResultCodec.estimate(estimate));
        }

        Share stable = scorecard.stable();
        return json.put("intervals", intervals.build())
                .put("confusion", confusion(scorecard.confusion()))
                .put("orders", RecordMapper.toValue(scorecard.orders()))
                .put("repeats", RecordMapper.toValue(new Repeats(stable.yes(), stable.no(), stable.unknown())));
    }

    public static Value.Builder write(Value.Builder json, Calibration calibration) {
        return write(
                json.put("judge", calibration.judge())
                        .put("number", calibration.number())
                        .put("time", calibration.time())
                        .put("source", calibration.source())
                        .put("revisions", Values.unlessEmpty(calibration.revisions(), Value::of)),
                calibration.scorecard());
    }

    public static Value list(List<Calibration> calibrations) {
        return Values.list(calibrations, each -> write(Value.object(), each).build());
    }

    public static Value row(Judgement item) {
        List<Answer> repeats = item.verdicts().size() == 1 ? List.of() : item.verdicts();
        return Value.object()
                .put("id", item.id())
                .put("label", item.label().word())
                .put("verdict", item.verdict().word())
                .put("swapped_verdict", Values.unlessNull(item.swapped(), answer -> Value.of(answer.word())))
                .put("repeats", Values.unlessEmpty(repeats, answer -> Value.of(answer.word())))
                .build();
    }

    static Calibration read(Value json) {
        Stored stored = RecordMapper.read(json, Stored.class);
        Confusion confusion =
                new Confusion(byAnswer(Maps.transformValues(stored.confusion, CalibrationCodec::byAnswer)));
        Share stable = new Share(stored.repeats.stable, stored.repeats.unstable, stored.repeats.unknown);
        Scorecard scorecard = new Scorecard(confusion, stored.unreadable, stored.orders, stable);
        return new Calibration(
                stored.judge,
                stored.number,
                stored.time,
                stored.source,
                scorecard,
                Records.texts(json.get("revisions")));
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

    private static <T> Map<Answer, T> byAnswer(Map<String, T> byWord) {
        Map<Answer, T> byAnswer = new EnumMap<>(Answer.class);
        byWord.forEach((word, each) -> byAnswer.put(Answer.of(word), each));
        return byAnswer;
    }
}
