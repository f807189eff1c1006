package io.trialgate.runtime.internal.records;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.ImmutableLongArray;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Trial;
import io.trialgate.domain.gate.Gate;
import io.trialgate.domain.gate.JudgePlan;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.QuickGate;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.gate.RunJudges;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.internal.results.Baseline;
import io.trialgate.domain.internal.results.CaseScore;
import io.trialgate.domain.internal.results.Clusters;
import io.trialgate.domain.internal.results.Pairing;
import io.trialgate.domain.internal.results.RunTotals;
import io.trialgate.domain.internal.results.Tally;
import io.trialgate.domain.internal.statistics.RandomOrder;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Loading;
import io.trialgate.runtime.internal.load.LoadedRule;
import io.trialgate.store.QuickSampling;
import io.trialgate.store.RunRecord;
import io.trialgate.store.RunRows;
import io.trialgate.store.StoredBatch;
import io.trialgate.store.StoredRun;
import io.trialgate.support.bulk.OrderedExecutor;
import io.trialgate.support.bulk.Threads;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Adds a run's cases up, and pairs them with a baseline's, a batch at a time. For one thread. */
public final class Totals {
    private final Gate gate;
    private final BaselineSource baseline;
    private final Optional<Baseline> baselineScores;
    /** The relatives that were known beforehand. */
    private final Clusters known;
    /** The relatives among the cases that were added. */
    private final Clusters found = new Clusters();

    private final Tally tally;
    private final @Nullable Pairing pairing;

    /** The cases of one batch, which any thread can add up apart from the others. */
    public final class Part {
        private final String suite;
        private final Tally tally = gate.tally();
        private final ImmutableLongArray.Builder clusterKeys = ImmutableLongArray.builder();
        private final List<Consumer<Pairing>> pairs = new ArrayList<>();

        private Part(String suite) {
            this.suite = suite;
        }

        public void add(CaseResult result) {
            int cluster = known.numberOf(suite, result.label());
            tally.add(suite, result, cluster);
            clusterKeys.add(Clusters.keyOf(result.label()));
            if (pairing != null) {
                CaseScore score = CaseScore.of(result);
                pairs.add(all -> all.add(suite, score, cluster));
            }
        }

        /** Notes a retired case. Only one that the run would have taken is looked for in the baseline. */
        public void retire(String caseId, boolean taken) {
            tally.retire(suite, caseId);
            if (taken) {
                pairs.add(all -> all.retire(suite, caseId));
            }
        }
    }

    /** Makes empty totals, and reads the baseline. */
    public Totals(Gate gate, BaselineSource baseline) {
        this(gate, baseline, baseline.scores().get(), new Clusters());
    }

    private Totals(Gate gate, BaselineSource baseline, Optional<Baseline> baselineScores, Clusters known) {
        this.gate = gate;
        this.baseline = baseline;
        this.baselineScores = baselineScores;
        this.known = known;
        this.tally = gate.tally();
        this.pairing = baselineScores.map(gate::pairing).orElse(null);
    }

    /** The totals of a run's stored rows, which are the truth. */
    public static Totals of(StoredRun run, BaselineSource baseline, @Nullable Executor executor) {
        return of(run, gateOf(run), baseline, executor, (suite, result) -> result);
    }

    /** The totals for some gate of what {@code edit} makes of each of a run's cases. */
    public static Totals of(
            StoredRun run,
            Gate gate,
            BaselineSource baseline,
            @Nullable Executor executor,
            BiFunction<String, CaseResult, CaseResult> edit) {
        return new Totals(gate, baseline).read(run, executor, edit).withClusters(run, executor, edit);
    }

    /** These totals of a run's rows; or, if some of its cases turned out to be related, new ones that allow for that. */
    public Totals withClusters(StoredRun run, @Nullable Executor executor) {
        return withClusters(run, executor, (suite, result) -> result);
    }

    private Totals withClusters(
            StoredRun run, @Nullable Executor executor, BiFunction<String, CaseResult, CaseResult> edit) {
        return found.anyHaveRelatives()
                ? new Totals(gate, baseline, baselineScores, found).read(run, executor, edit)
                : this;
    }

    private Totals read(StoredRun run, @Nullable Executor executor, BiFunction<String, CaseResult, CaseResult> edit) {
        readBatches(run, suite -> true, executor, (suite, batch) -> {
            Part part = newPart(suite);
            batch.results().forEach(result -> part.add(edit.apply(suite, result)));
            batch.retired().forEach(id -> part.retire(id, true));
            return () -> add(part);
        });
        return this;
    }

    public Part newPart(String suite) {
        return new Part(suite);
    }

    public void add(Part part) {
        tally.merge(part.tally);
        part.clusterKeys.build().forEach(key -> found.count(part.suite, key));
        if (pairing != null) {
            part.pairs.forEach(step -> step.accept(pairing));
        }
    }

    /** What is wrong with the rules, if every planned case has been added. */
    public List<Gate.Flaw> flaws(Map<String, List<JudgePlan>> judges) {
        return gate.flaws(tally, found, judges);
    }

    public BaselineSource baseline() {
        return baseline;
    }

    /** What the run's own rules make of these totals. Nothing can be added afterwards. */
    public Outcome decide(StoredRun run) {
        return run.quickSampling()
                .map(draw -> draw.stoppedByComparison()
                        ? quickGate(run, draw).decideInComparison()
                        : quickGate(run, draw).decide())
                .orElseGet(() -> gateOf(run).decide(tally, pairing, run.runJudges()));
    }

    /** The gate of a quick run, as these totals of its rows stand. Nothing can be added afterwards. */
    public QuickGate quickGate(StoredRun run, QuickSampling draw) {
        return new QuickGate(
                gateOf(run),
                new RunTotals(tally, pairing, found, action -> forEachCase(run, action)),
                run.runJudges(),
                new RandomOrder(draw.seed()),
                Forecasts.scoresOf(run.runStore(), draw).or(() -> baselineScores));
    }

    /** Reads a run's cases, and gives each with its suite's name to {@code action}, on this thread. */
    public static void forEachCase(StoredRun run, BiConsumer<String, CaseResult> action) {
        readBatches(run, suite -> true, null, (suite, batch) -> {
            List<CaseResult> results = batch.results();
            return () -> results.forEach(result -> action.accept(suite, result));
        });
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
        RunRows rows = run.rows();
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
