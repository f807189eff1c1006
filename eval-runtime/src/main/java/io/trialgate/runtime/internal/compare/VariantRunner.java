package io.trialgate.runtime.internal.compare;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.trialgate.domain.Workload;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problem;
import io.trialgate.ports.Problems;
import io.trialgate.runtime.internal.call.Pacing;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.pipeline.LocalRun;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.runtime.internal.pipeline.SharedLimits;
import io.trialgate.runtime.internal.records.DetailsRecorder;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.runtime.internal.run.Runner;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.math.BigDecimal;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/**
 * Makes an ordinary run of each variant, all under the same limits. They are validated one after another, and none is
 * stored or called unless all are valid. An interrupt stops them all, and is set again at the end. For one use.
 */
public final class VariantRunner {
    private static final int LONGEST_PREFIX = 40;

    private final RunStore runStore;
    private final Clock clock;
    private final RunSettings settings;
    private final List<Variant> variants;
    private final VariantListeners listeners;
    private final List<VariantThread> threads = new ArrayList<>();
    private volatile boolean cancelled;
    private boolean interrupted;

    public VariantRunner(RunStore runStore, Clock clock, RunSettings settings, List<Variant> variants) {
        if (settings.executor() != null || !settings.scheduler().equals(LocalRun.SCHEDULER)) {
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
                        new Variant(Words.shorten(prefix, LONGEST_PREFIX) + ": " + variant.label(), variant.eval()))
                .orElse(variant);
    }

    /** Starts a new run of each variant. */
    public List<StoredRun> start() {
        return run(BigDecimal.ZERO, (runner, variant) -> runner.start(variant.eval()));
    }

    /** Runs what is unresolved in the newest run of each variant. */
    public List<StoredRun> resume() {
        Map<String, StoredRun> earlier = variants.stream().collect(Collectors.toMap(Variant::label, this::newestRun));
        BigDecimal spent =
                earlier.values().stream().map(run -> Totals.cost(run, null)).reduce(BigDecimal.ZERO, BigDecimal::add);
        return run(
                spent,
                (runner, variant) -> runner.resume(requireNonNull(earlier.get(variant.label())), variant.eval()));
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

    private List<StoredRun> run(BigDecimal spentEarlier, BiFunction<Runner, Variant, StoredRun> action) {
        SharedLimits limits = new SharedLimits(settings.concurrency(), settings.maxCost(), spentEarlier);
        Pacing pacing = new Pacing();
        CompletableFuture<Boolean> allValid = new CompletableFuture<>();
        try {
            Workload whole = Workload.NONE;
            for (int next = 0; next < variants.size() && !cancelled; next++) {
                Variant variant = variants.get(next);
                VariantThread thread = new VariantThread(limits, pacing, allValid);
                Runner runner = new Runner(runStore, clock, settingsOf(variant, thread));
                thread.start(() -> action.apply(runner, variant), () -> cancelled = true);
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
        return results();
    }

    private RunSettings settingsOf(Variant variant, VariantThread group) {
        return new RunSettings(
                variant.label(),
                settings.selection(),
                settings.quickSeed(),
                // Each run may use every slot, unless all of them together would then start too many threads.
                Math.min(settings.concurrency(), LoadedEval.MOST_CONCURRENT / variants.size() + 1),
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
    private List<StoredRun> results() {
        for (int index = 0; index < threads.size(); index++) {
            Throwable failure =
                    threads.get(index).ended.handle((run, thrown) -> thrown).join();
            if (failure instanceof InvalidInputException refusal) {
                String where = " (variant '" + variants.get(index).label() + "')";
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
