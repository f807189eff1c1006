package io.trialgate.runtime.internal.records;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Trial;
import io.trialgate.domain.gate.Gate;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.gate.RunJudges;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.internal.results.Baseline;
import io.trialgate.domain.internal.results.CaseScore;
import io.trialgate.domain.internal.results.Pairing;
import io.trialgate.domain.internal.results.Tally;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Loading;
import io.trialgate.runtime.internal.load.LoadedRule;
import io.trialgate.store.RunRecord;
import io.trialgate.store.StoredBatch;
import io.trialgate.store.StoredRun;
import io.trialgate.support.bulk.OrderedExecutor;
import io.trialgate.support.bulk.Threads;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Adds a run's cases up, and pairs them with a baseline's, a batch at a time. For one thread. */
public final class Totals {
    private final Gate gate;
    private final BaselineSource baseline;
    private final Tally tally;
    private final @Nullable Pairing pairing;

    /** The cases of one batch, which any thread can add up apart from the others. */
    public final class Part {
        private final String suite;
        private final Tally tally = gate.tally();
        private final List<CaseScore> scores = new ArrayList<>();
        private final List<String> retired = new ArrayList<>();

        private Part(String suite) {
            this.suite = suite;
        }

        public void add(CaseResult result) {
            tally.add(suite, result);
            if (pairing != null) {
                scores.add(CaseScore.of(result));
            }
        }

        /** Notes a retired case. Only one that the run would have taken is looked for in the baseline. */
        public void retire(String caseId, boolean taken) {
            tally.retire(suite, caseId);
            if (taken) {
                retired.add(caseId);
            }
        }
    }

    /** Makes empty totals, and reads the baseline. */
    public Totals(Gate gate, BaselineSource baseline) {
        this.gate = gate;
        this.baseline = baseline;
        this.tally = gate.tally();
        this.pairing = baseline.scores().get().map(gate::pairing).orElse(null);
    }

    /** The totals of a run's stored rows, which are the truth. */
    public static Totals of(StoredRun run, BaselineSource baseline, @Nullable Executor executor) {
        Totals totals = new Totals(gateOf(run), baseline);
        readBatches(run, suite -> true, executor, (suite, batch) -> {
            Part part = totals.newPart(suite);
            batch.results().forEach(part::add);
            batch.retired().forEach(id -> part.retire(id, true));
            return () -> totals.add(part);
        });
        return totals;
    }

    public Part newPart(String suite) {
        return new Part(suite);
    }

    public void add(Part part) {
        tally.merge(part.tally);
        if (pairing != null) {
            part.scores.forEach(score -> pairing.add(part.suite, score));
            part.retired.forEach(id -> pairing.retire(part.suite, id));
        }
    }

    public Tally tally() {
        return tally;
    }

    public BaselineSource baseline() {
        return baseline;
    }

    /** What the run's own rules make of these totals. Nothing can be added afterwards. */
    public Outcome decide(StoredRun run) {
        return gateOf(run).decide(tally, pairing, run.runJudges());
    }

    /** What the rules that these totals were made for make of them. */
    public Outcome decide(RunJudges judges) {
        return gate.decide(tally, pairing, judges);
    }

    public static List<LoadedRule> rulesOf(StoredRun run) {
        return Spec.of(run.record().manifest().gate(), Location.NONE).oneOrMany().stream()
                .map(rule -> Loading.defaults().require(rule, LoadedRule::read))
                .toList();
    }

    /** The gate that a run was started with. */
    public static Gate gateOf(StoredRun run) {
        List<Rule> rules = rulesOf(run).stream().map(LoadedRule::rule).toList();
        return new Gate(rules, run.record().plans());
    }

    /** What a run is known to have cost so far. */
    public static BigDecimal cost(StoredRun run, @Nullable Executor executor) {
        AtomicReference<Spend> total = new AtomicReference<>(Spend.NONE);
        readBatches(run, suite -> true, executor, (suite, batch) -> {
            Spend part = batch.results().stream()
                    .flatMap(result -> result.trials().stream())
                    .map(Trial::spend)
                    .reduce(Spend.NONE, Spend::plus);
            return () -> total.accumulateAndGet(part, Spend::plus);
        });
        return requireNonNull(total.get()).cost();
    }

    /** A run's scores, for another run to be compared with. */
    public static Baseline scores(StoredRun run) {
        Baseline.Builder baseline = Baseline.builder();
        run.record().suites().stream()
                .filter(suite -> suite.trials() > 0)
                .forEach(suite -> baseline.suite(suite.name(), suite.plan().graders()));
        readBatches(run, suite -> true, null, (suite, batch) -> {
            List<CaseScore> scores = batch.results().stream().map(CaseScore::of).toList();
            return () -> scores.forEach(score -> baseline.add(suite, score));
        });
        return baseline.build();
    }

    /** Applies {@code work} to each batch of the wanted suites on any thread, and runs what it returns on this one, in order. */
    public static void readBatches(
            StoredRun run,
            Predicate<SuitePlan> wanted,
            @Nullable Executor executor,
            BiFunction<String, StoredBatch, Runnable> work) {
        StoredRun.Rows rows = run.rows();
        try (OrderedExecutor<Runnable> pipeline = new OrderedExecutor<>(executor, Runnable::run)) {
            for (RunRecord.StoredSuite suite : run.record().suites()) {
                for (int number : wanted.test(suite.plan()) ? suite.batches() : List.<Integer>of()) {
                    pipeline.submit(() -> work.apply(suite.name(), rows.batch(number)));
                }
            }
            pipeline.finish();
        } catch (InterruptedException e) {
            throw Threads.cancelled();
        }
    }
}
