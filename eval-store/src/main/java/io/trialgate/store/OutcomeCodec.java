package io.trialgate.store;

import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.EarlyResult;
import io.trialgate.domain.gate.HoldoutResult;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.ArrayList;
import java.util.List;

/** An outcome as JSON, the same in the store and on the command line. */
public final class OutcomeCodec {
    private OutcomeCodec() {}

    public static Value.Builder write(Value.Builder json, Outcome outcome) {
        Value.Builder suites = Value.object();
        outcome.suites().forEach(suite -> suites.put(suite.name(), SuiteResultCodec.write(suite)));
        return json.put("decision", Words.of(outcome.decision()))
                .put("partial", outcome.partial())
                .put("early", outcome.isEarly())
                .put("quick", Values.unlessNull(outcome.early(), OutcomeCodec::early))
                .put("critical_failures", outcome.criticalFailures())
                .put("suites", suites.build())
                .put("judges", Values.unlessEmpty(outcome.judges(), JudgeResultCodec::write))
                .put("holdouts", Values.unlessEmpty(outcome.holdouts(), OutcomeCodec::holdout))
                .put("rules", Values.list(outcome.reasons(), OutcomeCodec::reason));
    }

    static Outcome read(Value json) {
        List<SuiteResult> suites = new ArrayList<>();
        json.get("suites").fields().forEach((name, suite) -> suites.add(SuiteResultCodec.read(name, suite)));
        return new Outcome(
                Records.constant(Decision.class, json, "decision"),
                json.get("partial").isTrue(),
                Records.whole(json, "critical_failures"),
                suites,
                Values.readList(json.get("rules"), OutcomeCodec::readReason),
                Values.readList(json.get("judges"), JudgeResultCodec::read),
                Values.readList(json.get("holdouts"), OutcomeCodec::readHoldout),
                Values.readOptional(json.get("quick"), OutcomeCodec::readEarly));
    }

    private static Value early(EarlyResult early) {
        return Value.object()
                .put("cases", early.cases())
                .put("cases_run", early.casesRun())
                .put("risk", early.risk())
                .put("calls_saved", early.callsSaved())
                .put("cost_saved", SuiteResultCodec.number(early.costSaved()))
                .put("seed", early.seed())
                .build();
    }

    private static EarlyResult readEarly(Value json) {
        return new EarlyResult(
                Records.whole(json, "cases"),
                Records.whole(json, "cases_run"),
                json.get("risk").number().doubleValue(),
                Records.whole(json, "calls_saved"),
                SuiteResultCodec.readNumber(json.get("cost_saved")),
                Records.whole(json, "seed"));
    }

    private static Value holdout(HoldoutResult holdout) {

        return Value.object()
                .put("suite", holdout.suite())
                .put("exposures", holdout.exposures())
                .put("development", Value.from(holdout.development()))
                .put("gap", SuiteResultCodec.estimate(holdout.gap()))
                .build();
    }

    private static HoldoutResult readHoldout(Value json) {
        return new HoldoutResult(
                Records.text(json, "suite"),
                Records.whole(json, "exposures"),
                Records.texts(json.get("development")),
                Values.readOptional(json.get("gap"), SuiteResultCodec::readEstimate));
    }

    private static Value reason(Reason reason) {
        Value.Builder json = Value.object()
                .put("decision", Words.of(reason.decision()))
                .put("reason", reason.text())
                .put("topic", Words.of(reason.topic()))
                .put("suite", reason.suite())
                .put("judge", reason.judge())
                .put("remedy", Words.of(reason.remedy()));
        SuiteResultCodec.putCases(json, "cases", reason.cases());
        Reason.Measure measure = reason.measure();
        if (measure != null) {
            json.put("metric", measure.metric())
                    .put("tag", measure.tag())
                    .put("grader", measure.grader())
                    .put("observed", SuiteResultCodec.estimate(measure.observed()))
                    .put(measure.isMinimum() ? "min" : "max", SuiteResultCodec.number(measure.threshold()));
        }
        return json.build();
    }

    private static Reason readReason(Value json) {
        boolean isMinimum = json.get("min").isNumber();
        Reason.Measure measure = json.get("metric").isMissing()
                ? null
                : new Reason.Measure(
                        Records.text(json, "metric"),
                        Records.optionalText(json, "tag"),
                        Records.optionalText(json, "grader"),
                        SuiteResultCodec.readEstimate(json.get("observed")),
                        json.get(isMinimum ? "min" : "max").number().doubleValue(),
                        isMinimum);
        return new Reason(
                Records.constant(Reason.Topic.class, json, "topic"),
                Records.constant(Decision.class, json, "decision"),
                Records.optionalText(json, "suite"),
                Records.text(json, "reason"),
                SuiteResultCodec.readCases(json, "cases"),
                Records.constant(Reason.Remedy.class, json, "remedy"),
                measure,
                Records.optionalText(json, "judge"));
    }
}
