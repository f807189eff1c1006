package io.trialgate.store;

import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.results.CaseIds;
import io.trialgate.domain.results.Comparison;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.results.Figures;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A suite's results as JSON. */
public final class SuiteResultCodec {
    private SuiteResultCodec() {}

    static Value write(SuiteResult suite) {
        Value.Builder json =
                Value.object().put("kind", Words.of(suite.kind())).put("critical_only", suite.criticalOnly());
        figures(json, suite.figures())
                .put("graders", breakdown(suite.byGrader()))
                .put("tags", breakdown(suite.byTag()));
        json.put("violations", Value.from(suite.violations()));
        putCases(json, "failing", suite.failing());
        putCases(json, "unresolved", suite.unresolved());
        return json.put("baseline", Values.unlessNull(suite.baseline(), SuiteResultCodec::comparison))
                .build();
    }

    static SuiteResult read(String name, Value json) {
        return new SuiteResult(
                name,
                Records.constant(SuiteKind.class, json, "kind"),
                json.get("critical_only").isTrue(),
                readFigures(json),
                Values.readMap(json.get("graders"), SuiteResultCodec::readFigures),
                Values.readMap(json.get("tags"), SuiteResultCodec::readFigures),
                Values.readMap(json.get("violations"), count -> count.number().longValueExact()),
                readCases(json, "failing"),
                readCases(json, "unresolved"),
                json.get("baseline").isMissing() ? null : readComparison(json.get("baseline")));
    }

    private static Value.Builder figures(Value.Builder json, Figures figures) {
        Value.Builder trials = Value.object();
        for (Status status : Status.values()) {
            trials.put(Words.of(status), figures.count(status));
        }
        Value metrics = Values.object(figures.metrics(), SuiteResultCodec::estimate);
        return json.put("cases", figures.cases())
                .put("clusters", figures.clusters() == figures.cases() ? Value.MISSING : Value.of(figures.clusters()))
                .put("trials", trials.build())
                .put("metrics", metrics);
    }

    private static Figures readFigures(Value json) {
        Map<Status, Long> trials = new EnumMap<>(Status.class);
        for (Status status : Status.values()) {
            trials.put(status, Records.whole(json.get("trials"), Words.of(status)));
        }
        Map<String, Estimate> metrics = Values.readMap(json.get("metrics"), SuiteResultCodec::readEstimate);
        long cases = Records.whole(json, "cases");
        return new Figures(cases, Records.whole(json, "clusters", cases), trials, metrics);
    }

    private static Value breakdown(Map<String, Figures> parts) {
        return Values.object(parts, figures -> figures(Value.object(), figures).build());
    }

    private static Value comparison(Comparison comparison) {
        Value.Builder json = Value.object()
                .put("obstacle", comparison.obstacle())
                .put("paired", comparison.paired())
                .put("difference", estimate(comparison.difference()));
        putCases(json, "regressed", comparison.regressed());
        putCases(json, "improved", comparison.improved());
        putCases(json, "changed", comparison.changed());
        putCases(json, "gone", comparison.gone());
        putCases(json, "added", comparison.added());
        putCases(json, "retired", comparison.retired());
        return json.build();
    }

    private static Comparison readComparison(Value json) {
        return new Comparison(
                Records.optionalText(json, "obstacle"),
                Records.whole(json, "paired"),
                json.get("difference").isMissing() ? null : readEstimate(json.get("difference")),
                readCases(json, "regressed"),
                readCases(json, "improved"),
                readCases(json, "changed"),
                readCases(json, "gone"),
                readCases(json, "added"),
                readCases(json, "retired"));
    }

    /** A count under {@code key}, and the first ids under {@code key_ids}. */
    static void putCases(Value.Builder json, String key, CaseIds cases) {
        json.put(key, cases.count()).put(key + "_ids", Values.unlessEmpty(cases.first(), Value::of));
    }

    static CaseIds readCases(Value json, String key) {
        return new CaseIds(Records.whole(json, key), Records.texts(json.get(key + "_ids")));
    }

    public static Value estimate(@Nullable Estimate estimate) {
        if (estimate == null) {
            return Value.MISSING;
        }
        return Value.object()
                .put("value", number(estimate.value()))
                .put("low", number(estimate.low()))
                .put("high", number(estimate.high()))
                .build();
    }

    static Estimate readEstimate(Value json) {
        return new Estimate(
                json.get("value").number().doubleValue(), readNumber(json.get("low")), readNumber(json.get("high")));
    }

    /** A whole number is written as one: 9, not 9.0. */
    static Value number(@Nullable Double number) {
        if (number == null) {
            return Value.MISSING;
        }
        return number.doubleValue() == (double) number.longValue()
                ? Value.of(number.longValue())
                : Value.of(number.doubleValue());
    }

    static @Nullable Double readNumber(Value json) {
        return json.isMissing() ? null : json.number().doubleValue();
    }
}
