package io.trialgate.runtime.internal.compare;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.gate.NeededCases;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.internal.results.GradedSuite;
import io.trialgate.domain.internal.results.Race;
import io.trialgate.domain.internal.statistics.RandomOrder;
import io.trialgate.runtime.internal.pipeline.EarlyStopping;
import io.trialgate.runtime.internal.pipeline.RunSetup;
import io.trialgate.runtime.internal.pipeline.TrialPlan;
import io.trialgate.runtime.internal.records.BaselineSource;
import io.trialgate.store.QuickSampling;
import io.trialgate.store.StoredRun;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Stops the runs of a quick comparison as their {@link Race} drops them. Thread-safe. */
final class VariantRace {
    private final Race race;
    private final long seed;
    /** The variants that were told to stop. They stay stopped until they are resumed, so that their order has no gaps. */
    private final BitSet stopped = new BitSet();

    VariantRace(int variants, long seed) {
        this.race = new Race(variants, new RandomOrder(seed));
        this.seed = seed;
    }

    /** Takes in a variant's run, if it has not yet. One whose trials all ended in its scan never asks what is needed. */
    synchronized void join(int variant, StoredRun run) {
        race.join(variant, ComparedRuns.casesOf(run));
    }

    /** True if the variant was dropped, but is no longer behind any safe rival. It then counts as running again. */
    synchronized boolean readmit(int variant) {
        if (!stopped.get(variant) || race.isDropped(variant)) {
            return false;
        }
        stopped.clear(variant);
        return true;
    }

    EarlyStopping stoppingOf(int variant) {
        return new EarlyStopping() {
            @Override
            public QuickSampling beginDraw(RunSetup setup, StoredRun run, long ownSeed) {
                return new QuickSampling(seed, null, true);
            }

            /** The pass rate is over all suites, so the cases of all stages are drawn together. */
            @Override
            public List<List<TrialPlan.Batch>> rounds(TrialPlan plan) {
                return List.of(plan.batches());
            }

            @Override
            public NeededCases follow(StoredRun run, QuickSampling draw, BaselineSource baseline) {
                join(variant, run);
                return new Entrant(variant, Maps.uniqueIndex(run.record().plans(), SuitePlan::name));
            }
        };
    }

    private synchronized void update(int variant, SuitePlan suite, CaseResult result) {
        race.update(variant, new GradedSuite(suite.name(), suite.graders()), result);
    }

    private synchronized boolean goesOn(int variant) {
        stopped.set(variant, stopped.get(variant) || race.isDropped(variant));
        return !stopped.get(variant);
    }

    private final class Entrant implements NeededCases {
        private final int variant;
        private final Map<String, SuitePlan> suites;

        Entrant(int variant, Map<String, SuitePlan> suites) {
            this.variant = variant;
            this.suites = suites;
        }

        @Override
        public void update(String suite, CaseResult result) {
            VariantRace.this.update(variant, requireNonNull(suites.get(suite)), result);
        }

        @Override
        public boolean needs(String suite, CaseLabel label) {
            return label.critical() || goesOn(variant);
        }

        @Override
        public boolean needsMoreOf(String suite) {
            return goesOn(variant);
        }
    }
}
