package io.trialgate.runtime.internal.records;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Trial;
import io.trialgate.domain.gate.Gate;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.results.Baseline;
import io.trialgate.domain.results.CaseScore;
import io.trialgate.domain.results.Pairing;
import io.trialgate.domain.results.Tally;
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
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Derives a run's totals from its stored rows, which are the truth. */
public final class Totals {
    private Totals() {}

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

    /** The outcome as the rows stand now, with no baseline. */
    public static Outcome decide(StoredRun run) {
        return decide(run, null, null);
    }

    public static Outcome decide(StoredRun run, @Nullable Baseline baseline, @Nullable Executor executor) {
        Gate gate = gateOf(run);
        Tally tally = gate.tally();
        Pairing pairing = baseline == null ? null : gate.pairing(baseline);
        read(run, executor, batch -> {
            Tally part = gate.tally();
            batch.results.forEach(result -> part.add(batch.suite, result));
            List<CaseScore> scores = pairing == null ? List.of() : batch.scores();
            return () -> {
                tally.merge(part);
                if (pairing != null) {
                    scores.forEach(score -> pairing.add(batch.suite, score));
                    batch.retired.forEach(id -> pairing.retire(batch.suite, id));
                }
            };
        });
        return gate.decide(tally, pairing, run.runJudges());
    }

    /** What a run is known to have cost so far. */
    public static BigDecimal cost(StoredRun run, @Nullable Executor executor) {
        AtomicReference<Spend> total = new AtomicReference<>(Spend.NONE);
        read(run, executor, batch -> {
            Spend part = batch.results.stream()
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
        read(run, null, batch -> {
            List<CaseScore> scores = batch.scores();
            return () -> scores.forEach(score -> baseline.add(batch.suite, score));
        });
        return baseline.build();
    }

    private record Batch(String suite, List<CaseResult> results, List<String> retired) {
        List<CaseScore> scores() {
            return results.stream().map(CaseScore::of).toList();
        }
    }

    private static void read(StoredRun run, @Nullable Executor executor, Function<Batch, Runnable> work) {
        readBatches(
                run,
                suite -> true,
                executor,
                (suite, batch) -> work.apply(new Batch(suite, batch.results(), batch.retired())));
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
