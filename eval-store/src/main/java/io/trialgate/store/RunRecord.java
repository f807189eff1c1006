package io.trialgate.store;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.Manifest;
import io.trialgate.domain.RunDetails;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.JudgePlan;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a run before any target is called. A run exists once this is stored.
 *
 * @param context who started it, and on what
 * @param recognisable whether the manifest would change with the target's code
 * @param notes what the manifest could not identify
 * @param regradeSource null unless it is a regrade
 */
public record RunRecord(
        String id,
        Instant started,
        Value context,
        RunDetails details,
        Manifest manifest,
        List<StoredSuite> suites,
        boolean recognisable,
        List<String> notes,
        @Nullable RegradeSource regradeSource) {
    /**
     * A suite's place in a run.
     *
     * @param batches the numbers of the batches that hold its planned cases
     * @param trials how many are planned
     * @param readsBaseline true if a grader of any of its cases reads the baseline's output
     */
    public record StoredSuite(
            SuitePlan plan,
            boolean keepsText,
            List<Integer> batches,
            long trials,
            List<JudgePlan> judges,
            boolean readsBaseline) {
        public String name() {
            return plan.name();
        }

        public StoredSuite exposed(long exposures) {
            return new StoredSuite(
                    new SuitePlan(plan.name(), plan.kind(), plan.graders(), plan.extent(), exposures),
                    keepsText,
                    batches,
                    trials,
                    judges,
                    readsBaseline);
        }
    }

    public RunRecord withSuites(List<StoredSuite> others) {
        return new RunRecord(id, started, context, details, manifest, others, recognisable, notes, regradeSource);
    }

    public long plannedTrials() {
        return suites.stream().mapToLong(StoredSuite::trials).sum();
    }

    public List<SuitePlan> plans() {
        return suites.stream().map(StoredSuite::plan).toList();
    }

    /** True if it only tried a few cases. */
    public boolean isTry() {
        return SuitePlan.areTried(plans());
    }

    /** Refuses a try. {@code use} completes "so it cannot", as in "be a baseline". */
    public void refuseIfTry(String use) {
        if (isTry()) {
            throw new InvalidInputException(
                    id + " is a try, so it cannot " + use + "; 'trialgate run' makes a run that can");
        }
    }

    /** The judges of these suites, by suite. */
    public static Map<String, List<JudgePlan>> judges(List<StoredSuite> suites) {
        return suites.stream().collect(Collectors.toMap(StoredSuite::name, StoredSuite::judges));
    }

    Value toValue() {
        return details.addTo(Records.start())
                .put("run", id)
                .put("started", started.toString())
                .put("context", context)
                .put("digests", Value.from(manifest.digests()))
                .put("manifest", manifest.toValue())
                .put("suites", Values.list(suites, RunRecord::suite))
                .put("recognisable", recognisable)
                .put("notes", Value.from(notes))
                .put("regrade", Values.unlessNull(regradeSource, RegradeSource::toValue))
                .build();
    }

    static RunRecord from(Value json) {
        Manifest manifest = Manifest.from(json.get("manifest"));
        checkArgument(
                manifest.digest().equals(json.get("digests").get("manifest").text()),
                "its manifest does not have the digest that it states");
        return new RunRecord(
                Records.text(json, "run"),
                Instant.parse(Records.text(json, "started")),
                json.get("context"),
                RunDetails.from(json, manifest),
                manifest,
                Values.readList(json.get("suites"), RunRecord::readSuite),
                json.get("recognisable").isTrue(),
                Records.texts(json.get("notes")),
                Values.readOptional(json.get("regrade"), RegradeSource::read));
    }

    private static Value suite(StoredSuite suite) {
        SuitePlan plan = suite.plan();
        return Value.object()
                .put("name", plan.name())
                .put("kind", Words.of(plan.kind()))
                .put("graders", plan.graders())
                .put("extent", Words.of(plan.extent()))
                .put("exposures", Values.unlessZero(plan.exposures()))
                .put("keeps_text", suite.keepsText())
                .put("trials", suite.trials())
                .put("batches", Value.from(suite.batches()))
                .put("judges", Values.unlessEmpty(suite.judges(), RunRecord::judge))
                .put("reads_baseline", suite.readsBaseline() ? Value.TRUE : Value.MISSING)
                .build();
    }

    private static StoredSuite readSuite(Value json) {
        SuitePlan plan = new SuitePlan(
                Records.text(json, "name"),
                Records.constant(SuiteKind.class, json, "kind"),
                Records.text(json, "graders"),
                Records.constant(SuitePlan.Extent.class, json, "extent"),
                Records.whole(json, "exposures", 0));
        return new StoredSuite(
                plan,
                json.get("keeps_text").isTrue(),
                Values.readList(json.get("batches"), batch -> batch.number().intValueExact()),
                Records.whole(json, "trials"),
                Values.readList(json.get("judges"), RunRecord::readJudge),
                json.get("reads_baseline").isTrue());
    }

    private static Value judge(JudgePlan judge) {
        return Value.object()
                .put("grader", judge.grader())
                .put("digest", judge.digest())
                .put("required", judge.required())
                .build();
    }

    private static JudgePlan readJudge(Value json) {
        return new JudgePlan(
                Records.text(json, "grader"),
                Records.text(json, "digest"),
                json.get("required").isTrue());
    }
}
