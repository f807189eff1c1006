package io.trialgate.runtime.internal.run;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.SuiteGovernance;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.CaseSourceProvider;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Options;
import io.trialgate.store.StoredRun;
import io.trialgate.store.StoredSuiteCases;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Puts the suites that a run kept in the place of an eval's own cases. */
public final class EarlierCases implements CaseSourceProvider {
    private static final List<String> REPLACED = List.of(
            "kind", "version", "sensitivity", "provenance", "provenance_file", "accepted_findings", "map", "encoding");

    private final String run;
    private final Map<String, StoredSuiteCases> suites = new LinkedHashMap<>();

    public EarlierCases(StoredRun run) {
        run.record().refuseIfTry("give a run its cases");
        this.run = run.record().id();
        run.record().suites().forEach(suite -> suites.put(suite.name(), new StoredSuiteCases(run, suite)));
        suites.values().removeIf(suite -> !suite.wasRun());
    }

    /** The eval with these cases, and with the kinds that they had, so that a holdout stays one. */
    public Spec into(Spec eval) {
        if (eval.get("target").get("type").text().equals("recorded")) {
            throw new InvalidInputException("a recorded target's outputs come with its cases; to grade those of run "
                    + run + " again, use 'trialgate regrade'");
        } else if (suites.isEmpty()) {
            throw new InvalidInputException("run " + run + " took no suite whole, so it has no cases to give");
        }
        List<Spec> written = eval.get("suites").oneOrMany();
        for (String name : suites.keySet()) {
            if (written.stream().noneMatch(suite -> suite.get("name").text().equals(name))) {
                throw new InvalidInputException("run " + run + " has a suite '" + name
                        + "' that this eval lacks; add it with its graders, which 'trialgate show " + run
                        + " --manifest' prints");
            }
        }
        return eval.with(
                "suites",
                Spec.list(
                        written.stream().map(this::intoSuite).toList(),
                        eval.get("suites").location()));
    }

    private Spec intoSuite(Spec suite) {
        String name = suite.get("name").text();
        StoredSuiteCases kept = suites.get(name);
        if (kept == null) {
            return suite;
        }
        kept.requireWhole();
        Spec changed = suite.with("cases", Spec.type(type()).with("suite", name));
        for (String key : REPLACED) {
            changed = changed.with(key, kept.about().get(key));
        }
        // A suite that is restricted today stays so, whatever it was then.
        return SuiteGovernance.isRestricted(suite.value())
                ? changed.with("sensitivity", Value.of("restricted"))
                : changed;
    }

    @Override
    public String type() {
        return "run:" + run;
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public CaseSource create(Options options) {
        return requireNonNull(suites.get(options.text("suite")));
    }
}
