package io.trialgate.runtime.internal.compare;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.trialgate.domain.Workload;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problem;
import io.trialgate.ports.Problems;
import io.trialgate.runtime.internal.call.RateLimiters;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.runtime.internal.pipeline.SharedLimits;
import io.trialgate.runtime.internal.records.DetailsRecorder;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.runtime.internal.run.Runner;
import io.trialgate.store.QuickSampling;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.math.BigDecimal;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * Makes an ordinary run of each variant, all under the same limits. They are validated one after another, and none is
 * stored or called unless all are valid. An interrupt stops them all, and is set again at the end. For one use.
 */
public final class VariantRunner {
    private static final int MAX_PREFIX_LENGTH = 40;

    private final RunStore runStore;
    private final Clock clock;
    private final RunSettings settings;
    private final List<Variant> variants;
    private final VariantListeners listeners;
    private final RateLimiters pacing = new RateLimiters();
    private volatile boolean cancelled;
    private boolean interrupted;

    public VariantRunner(RunStore runStore, Clock clock, RunSettings settings, List<Variant> variants) {
        if (settings.executor() != null || !settings.scheduler().isLocal()) {
            throw new InvalidInputException(
                    "variants run on threads of their own, so they take no executor, fleet or onCallingThread");
        }
        this.runStore = runStore;
        this.clock = clock;
        this.settings = settings;
        this.variants = variants.stream().map(this::withPrefix).toList();
        this.listeners = new VariantListeners(settings.listener(), variants.size());
    }

    /** A secret is looked for before the prefix is shortened, since a part of one would not be recognised. */
    private Variant withPrefix(Variant variant) {
        return new DetailsRecorder(variant.eval(), settings.label(), true)
                .label()
                .map(prefix ->
                        new Variant(Words.shorten(prefix, MAX_PREFIX_LENGTH) + ": " + variant.label(), variant.eval()))
                .orElse(variant);
    }

    /** Starts a new run of each variant. */
    public List<StoredRun> start() {
        return runAll(
                List.of(), (runner, index) -> runner.start(variants.get(index).eval()));
    }

    /** Runs what is unresolved in the newest run of each variant. */
    public List<StoredRun> resume() {
        List<StoredRun> earlier = variants.stream().map(this::newestRun).toList();
        return runAll(earlier, resuming(earlier));
    }

    private BiFunction<Runner, Integer, StoredRun> resuming(List<StoredRun> earlier) {
        return (runner, index) ->
                runner.resume(earlier.get(index), variants.get(index).eval());
    }

    private StoredRun newestRun(Variant variant) {
        return runStore.runs(id -> true)
                .filter(run -> run.record().regradeSource() == null
                        && run.record().details().variant()
                        && run.record().manifest().eval().equals(variant.eval().name())
                        && run.record().details().label().orElse("").equals(variant.label()))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(
                        "the store has no run of the variant '" + variant.label() + "' to resume"));
    }

    /** Runs every variant, and then resumes any that was dropped for a rival whose critical failure showed only later. */
    private List<StoredRun> runAll(List<StoredRun> earlier, BiFunction<Runner, Integer, StoredRun> action) {
        // A resumed comparison keeps its order. The race of one that is not quick is never asked.
        VariantRace race = new VariantRace(
                variants.size(),
                earlier.stream()
                        .flatMap(run -> run.quickSampling().stream())
                        .map(QuickSampling::seed)
                        .findFirst()
                        .orElse(settings.quickSeed().orElse(0)));
        // Join now, or a dropped variant would run on while its rival's rows were still being read.
        for (int index = 0; index < earlier.size() && settings.quickSeed().isPresent(); index++) {
            race.join(index, earlier.get(index));
        }
        List<Integer> all = IntStream.range(0, variants.size()).boxed().toList();
        List<StoredRun> runs = run(all, earlier, race, action);
        while (!cancelled && !settings.cancelled().getAsBoolean()) {
            List<Integer> again = all.stream().filter(race::readmit).toList();
            if (again.isEmpty()) {
                break;
            }
            again.forEach(index -> settings.listener()
                    .warned(variants.get(index).label() + " goes on after all, as its rival cannot be released"));
            run(again, runs, race, resuming(runs));
        }
        return runs;
    }

    /** Runs the variants of these numbers together. The cost limit includes what the {@code earlier} runs have spent. */
    @CanIgnoreReturnValue
    private List<StoredRun> run(
            List<Integer> chosen,
            List<StoredRun> earlier,
            VariantRace race,
            BiFunction<Runner, Integer, StoredRun> action) {
        BigDecimal spent = earlier.stream().map(run -> Totals.cost(run, null)).reduce(BigDecimal.ZERO, BigDecimal::add);
        SharedLimits limits = new SharedLimits(settings.concurrency(), settings.maxCost(), spent);
        List<VariantThread> threads = new ArrayList<>();
        CompletableFuture<Boolean> allValid = new CompletableFuture<>();
        try {
            Workload whole = settings.quickSeed().isPresent() ? Workload.NONE.atMost() : Workload.NONE;
            for (int next = 0; next < chosen.size() && !cancelled; next++) {
                int index = chosen.get(next);
                VariantThread thread = new VariantThread(limits, pacing, allValid, race.stoppingOf(index));
                Runner runner = new Runner(runStore, clock, settingsOf(variants.get(index), thread));
                thread.start(
                        () -> {
                            StoredRun run = action.apply(runner, index);
                            settings.quickSeed().ifPresent(seed -> race.join(index, run));
                            return run;
                        },
                        () -> cancelled = true);
                threads.add(thread);
                await(thread.validated);
                whole = whole.plus(thread.validated.join());
            }
            if (!cancelled) {
                settings.listener().planned(whole);
                allValid.complete(true);
            }
        } finally {
            allValid.complete(false);
            threads.forEach(thread -> await(thread.ended));
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        limits.costLimitWarning().ifPresent(settings.listener()::warned);
        return results(chosen, threads);
    }

    private RunSettings settingsOf(Variant variant, VariantThread group) {
        return new RunSettings(
                variant.label(),
                settings.approved(),
                settings.selection(),
                settings.quickSeed(),
                // Each run may use every slot, unless all of them together would then start too many threads.
                Math.min(settings.concurrency(), LoadedEval.MAX_CONCURRENT / variants.size() + 1),
                settings.baseline(),
                settings.cache(),
                settings.maxCost(),
                null,
                settings.context(),
                settings.scheduler(),
                group,
                () -> cancelled || settings.cancelled().getAsBoolean(),
                listeners.of(variant.label()),
                settings.onTrial().map(listeners::inTurn));
    }

    /** An interrupt is passed on as a cancellation, which cannot break a write to the store. */
    private void await(CompletableFuture<?> event) {
        while (!event.isDone()) {
            try {
                event.handle((result, failure) -> true).get();
            } catch (InterruptedException e) {
                interrupted = true;
                cancelled = true;
            } catch (ExecutionException e) {
                throw new AssertionError("the outcome was handled", e);
            }
        }
    }

    /** Throws the failure that stopped the runs, if there was one, and not the cancellations that followed from it. */
    private List<StoredRun> results(List<Integer> chosen, List<VariantThread> threads) {
        for (int index = 0; index < threads.size(); index++) {
            Throwable failure =
                    threads.get(index).ended.handle((run, thrown) -> thrown).join();
            if (failure instanceof InvalidInputException refusal) {
                String where = " (variant '" + variants.get(chosen.get(index)).label() + "')";
                Problems.refuse(refusal.problems().stream()
                        .map(problem -> new Problem(problem.location(), problem.message() + where))
                        .toList());
            }
            if (failure != null && !(failure instanceof CancellationException)) {
                Throwables.throwIfUnchecked(failure);
            }
        }
        return threads.stream().map(thread -> thread.ended.join()).toList();
    }
}
