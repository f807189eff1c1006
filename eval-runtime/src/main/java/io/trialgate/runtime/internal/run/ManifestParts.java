package io.trialgate.runtime.internal.run;

import io.trialgate.domain.Manifest;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.value.FingerprintSet;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.load.Version;

/** Says what goes into each part of the manifest. */
final class ManifestParts {
    static final String REPORTED_IDENTITY = "reported_identity";

    private final LoadedEval eval;
    private final Value.Builder dataset = Value.object();
    private final Value.Builder recorded = Value.object();
    private final Value.Builder evaluator = Value.object();
    private final Value.Builder harness = Value.object();

    ManifestParts(LoadedEval eval) {
        this.eval = eval;
    }

    void add(LoadedSuite suite, Census census) {
        dataset.put(
                suite.name(),
                suite.about().toBuilder()
                        .put("cases", set(census.cases))
                        .put("fixtures", set(census.fixtures))
                        .build());
        recorded.put(suite.name(), set(census.recorded));
        evaluator.put(
                suite.name(),
                eval.evaluatorOf(suite).toBuilder()
                        .put("case_graders", set(census.ownGraders))
                        .build());
        harness.put(suite.name(), suite.harness());
    }

    /** All of the target's part but recorded outputs. A target that can state its own build is asked. */
    static Value.Builder target(LoadedEval eval) {
        return eval.target().description().toBuilder()
                .put("tools", eval.toolbox().describeTools())
                .put(REPORTED_IDENTITY, IdentityWatch.read(eval));
    }

    Manifest build() {
        Value.Builder target = target(eval);
        if (eval.target().recording() != null) {
            target.put("recorded", recorded.build());
        }
        return new Manifest(
                eval.name(),
                bySuite(dataset).put("environment", environment()).build(),
                target.build(),
                bySuite(evaluator).build(),
                Value.list(eval.gateRules().stream().map(Rule::toValue).toList()),
                bySuite(harness)
                        .put("target", eval.target().harness())
                        .put("judges", eval.judges().harness())
                        .put("trialgate", Version.CURRENT)
                        .build());
    }

    private Value environment() {
        try {
            return eval.toolbox().describeEnvironment();
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException("environment: " + e.getMessage());
        }
    }

    private static Value.Builder bySuite(Value.Builder suites) {
        return Value.object().put("suites", suites.build());
    }

    private static Value set(FingerprintSet members) {
        return members.size() == 0
                ? Value.MISSING
                : Value.object()
                        .put("count", members.size())
                        .put("digest", members.digest())
                        .build();
    }
}
