package io.trialgate.store;

import io.trialgate.domain.agreement.Correction;
import io.trialgate.domain.gate.JudgeResult;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.value.Value;
import java.util.stream.Stream;

/** A run's judge as JSON, with the calibrations that the run was decided with. */
final class JudgeResultCodec {
    private JudgeResultCodec() {}

    static Value write(JudgeResult judge) {
        Correction correction = judge.correction();
        Value calibration = judge.calibration()
                .map(latest -> CalibrationCodec.write(Value.object(), latest).build())
                .orElse(Value.NULL);
        return Value.object()
                .put("suite", judge.suite())
                .put("grader", judge.grader())
                .put("digest", judge.digest())
                .put("decides", judge.decides())
                .put("corrected_pass_rate", SuiteResultCodec.estimate(correction == null ? null : correction.rate()))
                .put("not_corrected", correction == null ? null : correction.refusal())
                .put("calibration", calibration)
                .put("earlier", CalibrationCodec.list(judge.earlier()))
                .build();
    }

    static JudgeResult read(Value json) {
        Estimate rate = Values.readOptional(json.get("corrected_pass_rate"), SuiteResultCodec::readEstimate);
        String refusal = Records.optionalText(json, "not_corrected");
        return new JudgeResult(
                Records.text(json, "suite"),
                Records.text(json, "grader"),
                Records.text(json, "digest"),
                json.get("decides").isTrue(),
                Stream.concat(json.get("earlier").items().stream(), json.get("calibration").oneOrMany().stream())
                        .map(CalibrationCodec::read)
                        .toList(),
                rate == null && refusal == null ? null : new Correction(rate, refusal));
    }
}
