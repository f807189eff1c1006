package io.trialgate.runtime.internal.scan;

import com.google.common.collect.Maps;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.internal.collect.FingerprintSet;
import io.trialgate.domain.value.Difference;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.load.BuildSnapshot;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.load.TargetBuild;
import io.trialgate.runtime.internal.load.Version;
import io.trialgate.runtime.internal.pipeline.ReportedIdentity;
import io.trialgate.store.RunRecord;
import java.util.List;

/** Says what goes into each part of the manifest. */
public final class ManifestParts {

    private static final String USER = "simulated_user";

    private final LoadedEval eval;
    private final TrialOrigin origin;
    private final Value.Builder dataset = Value.object();
    private final Value.Builder recorded = Value.object();
    private final Value.Builder evaluator = Value.object();
    private final Value.Builder harness = Value.object();

    ManifestParts(LoadedEval eval, TrialOrigin origin) {
        this.origin = origin;
        this.eval = eval;
    }

    void add(LoadedSuite suite, ScanCounts found) {
        dataset.put(
                suite.name(),
                suite.about().toBuilder()
                        .put("cases", set(found.cases))
                        .put("fixtures", set(found.fixtures))
                        .put("attachments", found.attachments == 0 ? Value.MISSING : Value.of(found.attachments))
                        .build());
        recorded.put(suite.name(), set(found.recorded));
        evaluator.put(
                suite.name(),
                eval.evaluatorOf(suite).toBuilder()
                        .put("case_graders", set(found.ownGraders))
                        .put("canary", eval.canaries().describe(suite.name()))
                        .build());
        harness.put(suite.name(), origin.suiteHarness(suite));
    }

    /** All of the target's part but recorded outputs. */
    static Value target(LoadedEval eval, Value reportedIdentity) {
        TargetBuild build = eval.build();
        Value options = eval.target().description();
        Value described = (build == null ? options : build.snapshot().describe(options))
                .toBuilder().put("tools", eval.loadedTools().describeTools()).build();
        return eval.canaries().hide(described).toBuilder()
                .put(ReportedIdentity.KEY, reportedIdentity)
                .build();
    }

    Manifest build() {
        return new Manifest(
                eval.name(),
                eval.canaries().hide(bySuite(dataset).build()).toBuilder()
                        .put("environment", environment(eval))
                        .build(),
                origin.describeTarget(recorded.build()),
                eval.canaries().hide(bySuite(evaluator).put(USER, user(eval)).build()),
                rules(eval),
                bySuite(harness)
                        .put("target", origin.targetHarness())
                        .put("judges", eval.judges().harness())
                        .put(
                                USER,
                                eval.user() == null
                                        ? Value.MISSING
                                        : eval.user().model().harness())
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

    private static Value user(LoadedEval eval) {
        return eval.user() == null ? Value.MISSING : eval.user().description();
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
                .put(USER, wanted.evaluator().get(USER))
                .put("limits", wanted.harness().get("target"))
                .put("version", wanted.harness().get("trialgate"));
        Value.Builder own = Value.object()
                .put("target", BuildSnapshot.asIn(wanted.target(), target(eval, ReportedIdentity.ask(eval))))
                .put("environment", environment(eval))
                .put(USER, eval.canaries().hide(user(eval)))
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
