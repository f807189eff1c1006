package io.trialgate.runtime.internal.scan;

import com.google.common.collect.Maps;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.value.Difference;
import io.trialgate.domain.value.FingerprintSet;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.load.Version;
import io.trialgate.runtime.internal.pipeline.ReportedIdentity;
import io.trialgate.store.RunRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says what goes into each part of the manifest. */
public final class ManifestParts {

    private final LoadedEval eval;
    private final @Nullable Manifest source;
    private final Value.Builder dataset = Value.object();
    private final Value.Builder recorded = Value.object();
    private final Value.Builder evaluator = Value.object();
    private final Value.Builder harness = Value.object();

    /** The source is that of a regrade, and otherwise null. It has the say on the target and how that was called. */
    ManifestParts(LoadedEval eval, @Nullable Manifest source) {
        this.source = source;
        this.eval = eval;
    }

    void add(LoadedSuite suite, ScanResult census) {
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
                        .put("canary", eval.canaries().describe(suite.name()))
                        .build());
        Value then =
                source == null ? Value.MISSING : source.harness().get("suites").get(suite.name());
        Value.Builder how = suite.harness().toBuilder().put("timeout_ms", then.get("timeout_ms"));
        if (then.get("trials").isNumber()) {
            how.put(
                    "trials",
                    Math.max(suite.trials(), then.get("trials").number().intValue()));
        }
        harness.put(suite.name(), how.build());
    }

    /** All of the target's part but recorded outputs. A target that can state its own build is asked. */
    static Value.Builder target(LoadedEval eval) {
        return declared(eval).put(ReportedIdentity.KEY, ReportedIdentity.ask(eval));
    }

    private static Value.Builder declared(LoadedEval eval) {
        Value described = eval.target().description().toBuilder()
                .put("tools", eval.loadedTools().describeTools())
                .build();
        return eval.canaries().hide(described).toBuilder();
    }

    Manifest build(boolean asksTarget) {
        Value.Builder target =
                source != null ? source.target().toBuilder() : asksTarget ? target(eval) : declared(eval);
        if (source == null && eval.target().recording() != null) {
            target.put("recorded", recorded.build());
        }
        return new Manifest(
                eval.name(),
                eval.canaries().hide(bySuite(dataset).build()).toBuilder()
                        .put("environment", environment(eval))
                        .build(),
                target.build(),
                eval.canaries().hide(bySuite(evaluator).build()),
                rules(eval),
                bySuite(harness)
                        .put(
                                "target",
                                source == null
                                        ? eval.target().harness()
                                        : source.harness().get("target"))
                        .put("judges", eval.judges().harness())
                        .put("trialgate", Version.CURRENT)
                        .build());
    }

    public static Value environment(LoadedEval eval) {
        try {
            return eval.canaries().hide(eval.loadedTools().describeEnvironment());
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

    /** The places at which a worker's eval is not the run's. Rules count, as they say which judges may be skipped. */
    public static List<String> differences(RunRecord run, LoadedEval eval) {
        Manifest wanted = run.manifest();
        Value.Builder theirs = Value.object()
                .put("target", Value.from(Maps.filterKeys(wanted.target().fields(), key -> !key.equals("recorded"))))
                .put("environment", wanted.dataset().get("environment"))
                .put("limits", wanted.harness().get("target"))
                .put("version", wanted.harness().get("trialgate"));
        Value.Builder own = Value.object()
                .put("target", target(eval).build())
                .put("environment", environment(eval))
                .put("limits", eval.target().harness())
                .put("version", Version.CURRENT);
        run.plans()
                .forEach(plan -> theirs.put(
                        "suites." + plan.name(),
                        wanted.harness().get("suites").get(plan.name()).toBuilder()
                                .put("graders", plan.graders())
                                .put(
                                        "canary",
                                        wanted.evaluator()
                                                .get("suites")
                                                .get(plan.name())
                                                .get("canary"))
                                .build()));
        eval.suites()
                .forEach(suite -> own.put(
                        "suites." + suite.name(),
                        suite.harness().toBuilder()
                                .put("graders", Sha256.of(eval.evaluatorOf(suite)))
                                .put("canary", eval.canaries().describe(suite.name()))
                                .build()));
        return Difference.between(
                        theirs.put("gate", wanted.gate()).build(),
                        own.put("gate", rules(eval)).build())
                .stream()
                .map(Difference::place)
                // The keys of a fixture are data, and these places reach the executor.
                .map(place -> place.startsWith("environment") ? "environment" : place)
                .distinct()
                .toList();
    }

    private static Value rules(LoadedEval eval) {
        return Value.list(eval.gateRules().stream().map(Rule::toValue).toList());
    }
}
