package io.trialgate.runtime;

import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.MoreExecutors;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.EarlyResult;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.RunListener;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.pipeline.GuardedListener;
import io.trialgate.runtime.internal.pipeline.LocalRun;
import io.trialgate.runtime.internal.pipeline.RunGroup;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.runtime.internal.pipeline.SuiteSelection;
import io.trialgate.runtime.internal.pipeline.TrialScheduler;
import io.trialgate.runtime.internal.records.ApprovedManifest;
import io.trialgate.runtime.internal.records.BaselineSource;
import io.trialgate.runtime.internal.trial.TrialContext;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** How an eval is run. None of this changes its manifest. */
public final class RunOptions {
    private static final int MAX_LABEL_LENGTH = 200;

    private @Nullable String label;
    private final Set<String> suites = new LinkedHashSet<>();
    private boolean holdout;
    private Optional<ApprovedManifest> approved = Optional.empty();
    private Supplier<OptionalLong> quickSeed = OptionalLong::empty;
    private @Nullable Executor executor;
    private TrialContext context = TrialContext.NONE;
    private BooleanSupplier cancelled = () -> false;
    private Optional<Consumer<TrialRecord>> onTrial = Optional.empty();
    private TrialScheduler scheduler = LocalRun.SCHEDULER;
    private boolean cache;
    private @Nullable BigDecimal maxCost;
    private @Nullable Integer concurrency;
    private BaselineSource baseline = BaselineSource.NONE;
    private RunListener listener = new LoggingListener();

    /** Names the run in lists and reports, with up to 200 characters. A resumed run keeps the label that it began with. */
    public RunOptions label(String text) {
        String name = text.strip();
        if (name.isEmpty() || name.length() > MAX_LABEL_LENGTH) {
            throw new InvalidInputException(
                    "a label has from 1 to " + MAX_LABEL_LENGTH + " characters, not " + name.length());
        }
        label = name;
        return this;
    }

    /** Refuses to run if the cases, graders, rules or trial counts differ from this manifest's. By default, nothing is compared. */
    public RunOptions manifest(Manifest manifest) {
        approved = Optional.of(new ApprovedManifest(manifest.toShownValue(), "the approved manifest"));
        return this;
    }

    /** Like {@link #manifest(Manifest)}, for a file that holds what {@code trialgate show --manifest} printed. */
    public RunOptions manifest(Path file) {
        approved = Optional.of(ApprovedManifest.read(file));
        return this;
    }

    /** Runs this suite, and others named so; critical suites and cases are always run. By default, all suites. */
    public RunOptions suite(String name) {
        suites.add(name);
        return this;
    }

    /** Runs holdout suites too. By default they are left out, and the run is partial. */
    public RunOptions holdout() {
        holdout = true;
        return this;
    }

    /**
     * Runs the critical cases and then the others in a random order, and stops once the decision is settled at a risk of 1%.
     * A run that {@link Outcome#isEarly stopped early} cannot be promoted until it is resumed without this.
     */
    public RunOptions quick() {
        quickSeed = () -> OptionalLong.of(ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE));
        return this;
    }

    /** Like {@link #quick()}, in the order of an earlier run's {@link EarlyResult#seed}. A resumed quick run keeps its own. */
    public RunOptions quick(long seed) {
        quickSeed = () -> OptionalLong.of(seed);
        return this;
    }

    /** How many trials are under way at once. By default, the eval's {@code concurrency}, or 8. */
    public RunOptions concurrency(int trials) {
        if (trials < 1 || trials > LoadedEval.MAX_CONCURRENT) {
            throw new InvalidInputException(
                    "concurrency is from 1 to " + LoadedEval.MAX_CONCURRENT + ", not " + trials);
        }
        concurrency = trials;
        return this;
    }

    /** Reuses a model's stored replies to the same request, case and trial, but never for a critical case. By default, off. */
    public RunOptions cache() {
        cache = true;
        return this;
    }

    /** Starts only critical trials once the run, with its earlier segments, has cost this much. By default, no limit. */
    public RunOptions maxCost(BigDecimal limit) {
        if (limit.signum() < 0 || Math.abs((long) limit.scale()) > 100) {
            throw new InvalidInputException("a cost limit is an amount such as 2.50, not " + limit);
        }
        maxCost = limit;
        return this;
    }

    /** Compares with an earlier run. */
    public RunOptions baseline(Run run) {
        run.refuseIfEarly("be a baseline");
        baseline = BaselineSource.of(run.stored());
        return this;
    }

    /** Compares with a file that {@link Run#export} wrote. */
    public RunOptions baseline(Path file) {
        baseline = BaselineSource.of(file);
        return this;
    }

    /** Hears warnings and progress. By default, warnings are logged. */
    public RunOptions listener(RunListener listener) {
        this.listener = listener;
        return this;
    }

    /** Hears of each trial that ends, once it is stored, on the thread that runs the eval. Withheld text stays withheld. */
    public RunOptions onTrial(Consumer<TrialRecord> listener) {
        onTrial = Optional.of(GuardedListener.guarding(listener));
        return this;
    }

    /** Stops the run, as an interrupt would, once this is true. It is asked every few milliseconds, and should be quick. */
    public RunOptions cancelWhen(BooleanSupplier cancelled) {
        this.cancelled = cancelled;
        return this;
    }

    /**
     * Runs trials on this executor, which several runs can share. The thread that runs the eval only waits and stores, so
     * the executor needs others. By default, a run starts its own threads and ends them.
     */
    public RunOptions executor(Executor executor) {
        this.executor = executor;
        return this;
    }

    /**
     * Runs trials one after another on the thread that runs the eval, so that targets, worlds and graders have its transaction,
     * security context and MDC. Time limits still interrupt it, and {@link #cancelWhen} is asked on another thread.
     */
    public RunOptions onCallingThread() {
        context = new TrialContext(true, context.wrapper());
        return this;
    }

    /**
     * Wraps each trial, with its world and its graders, as in a transaction that is rolled back. The wrapper is called on the
     * trial's thread, and must run the trial there before it returns. If it throws, so does the run.
     */
    public RunOptions aroundEachTrial(Consumer<Runnable> wrapper) {
        context = new TrialContext(context.onCallingThread(), wrapper);
        return this;
    }

    /** Has workers run the trials. The concurrency and the cost limit hold for all of them together; {@link #onTrial} hears at the end. */
    public RunOptions fleet(Fleet fleet) {
        scheduler = fleet.scheduler();
        return this;
    }

    RunSettings settings() {
        return settings(LoadedEval.DEFAULT_CONCURRENCY);
    }

    RunSettings settings(int defaultConcurrency) {
        boolean inline = context.onCallingThread();
        if (inline && (executor != null || (concurrency != null && concurrency > 1))) {
            throw new InvalidInputException(
                    "onCallingThread runs one trial at a time, on no executor; to run several in your context, use aroundEachTrial");
        } else if (context.isBoundToThread() && !scheduler.isLocal()) {
            throw new InvalidInputException("onCallingThread and aroundEachTrial cannot reach a fleet's workers");
        }
        return new RunSettings(
                label,
                approved,
                new SuiteSelection(Set.copyOf(suites), holdout),
                quickSeed.get(),
                inline ? 1 : requireNonNullElse(concurrency, defaultConcurrency),
                baseline,
                cache,
                maxCost,
                inline ? MoreExecutors.directExecutor() : executor,
                context,
                scheduler,
                RunGroup.ALONE,
                cancelled,
                new GuardedListener(listener),
                onTrial);
    }

    private static final class LoggingListener implements RunListener {
        @Override
        public void warned(String message) {
            LoggerFactory.getLogger(Trialgate.class).warn("{}", message);
        }
    }
}
