package io.trialgate.runtime;

import com.google.common.base.Suppliers;
import io.trialgate.domain.Exposure;
import io.trialgate.domain.health.CheckReport;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Store;
import io.trialgate.ports.TrialExecutor;
import io.trialgate.runtime.internal.check.CheckSettings;
import io.trialgate.runtime.internal.check.Checker;
import io.trialgate.runtime.internal.compare.VariantRunner;
import io.trialgate.runtime.internal.diff.Differ;
import io.trialgate.runtime.internal.load.Locations;
import io.trialgate.runtime.internal.load.Version;
import io.trialgate.runtime.internal.release.Pruner;
import io.trialgate.runtime.internal.review.ReviewedRun;
import io.trialgate.runtime.internal.run.RunNames;
import io.trialgate.runtime.internal.run.Runner;
import io.trialgate.runtime.internal.workers.JobSubmitter;
import io.trialgate.store.KnownCases;
import io.trialgate.store.MemoryStore;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoreCopy;
import io.trialgate.store.StoredRun;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs evals and keeps their runs. Thread-safe: several evals can run at once. */
public final class Trialgate implements AutoCloseable {
    private final Store store;
    private final RunStore runStore;
    private final Clock clock;
    private final Plugins plugins;
    private final Reports reports;
    private final Supplier<Queries> queries;
    private final Calibrations calibrations;

    private Trialgate(Store store, Plugins plugins, Clock clock) {
        this.store = store;
        this.runStore = new RunStore(store);
        this.reports = new Reports(runStore, plugins);
        this.calibrations = new Calibrations(runStore.calibrations(), plugins, clock, this::reviews);
        this.queries = Suppliers.memoize(() -> new Queries(runStore, clock));
        this.clock = clock;
        this.plugins = plugins;
    }

    /** Starts to build one. {@code Trialgate.builder().build()} keeps its runs in memory. */
    public static Builder builder() {
        return new Builder();
    }

    /** Trialgate's own version. */
    public static String version() {
        return Version.CURRENT;
    }

    /** Runs every trial of an eval, stores the run and decides. {@link Run#requirePass} turns that into an assertion. */
    public Run run(Eval eval) {
        return run(eval, new RunOptions());
    }

    /**
     * Runs an eval, stores it and decides. Interrupting the thread stops the run, and what was done is stored.
     *
     * @throws InvalidInputException if a case, a rule or an option is refused; nothing was run
     * @throws UncheckedIOException if the store fails
     * @throws CancellationException if it is interrupted before its first trial
     */
    public Run run(Eval eval, RunOptions options) {
        return view(runner(eval, options).start(eval.loaded()));
    }

    /** Like {@link #tryOut(Eval, TryOptions, RunOptions)}, with the usual options. */
    public Run tryOut(Eval eval, TryOptions cases) {
        return tryOut(eval, cases, new RunOptions());
    }

    /**
     * Runs a few cases or typed inputs, to look at their outputs, which {@link RunOptions#onTrial} hears as they arrive. It needs no
     * grader, takes no holdout and decides nothing. The try is stored, and only its critical failures count against the build.
     *
     * @throws InvalidInputException if no case matches, or a case or an option is refused; nothing was run
     */
    public Run tryOut(Eval eval, TryOptions cases, RunOptions options) {
        return view(runner(eval, options).tryOut(cases.applyTo(eval.loaded()), cases.choice()));
    }

    /**
     * Runs the trials of an earlier run that are unresolved, in the suites that it took. Passes and failures stand.
     *
     * @throws InvalidInputException if the eval's manifest is no longer the run's
     */
    public Run resume(Eval eval, Run run, RunOptions options) {
        return view(runner(eval, options).resume(reload(run), eval.loaded()));
    }

    /** Grades a stored run's evidence again under this eval, without calling the target. */
    public Run regrade(Run source, Eval eval) {
        return regrade(source, eval, new RunOptions());
    }

    /**
     * Makes a new run from a stored one's evidence, under this eval's answer keys, graders, permissions and rules. The
     * target stays the source's and is never called, not by {@link #resume} either. By default the baseline is the
     * source's.
     *
     * @throws InvalidInputException if the eval is refused or the source is damaged
     */
    public Run regrade(Run source, Eval eval, RunOptions options) {
        return view(runner(eval, options).regrade(reload(source), eval.loaded()));
    }

    /** What differs between two runs, with the first 20 cases of each list. */
    public Diff diff(Run before, Run after) {
        return diff(before, after, Diff.USUAL_LIMIT);
    }

    /** What differs between two runs. Everything is counted, and at most {@code limit} cases are named in each list. */
    public Diff diff(Run before, Run after, int limit) {
        return Differ.between(before.stored(), after.stored(), limit);
    }

    /** Runs each variant, and finds the leaders. */
    public RunComparison compare(Variants variants) {
        return compare(variants, new RunOptions());
    }

    /**
     * Makes an ordinary run of each variant, and finds the leaders. The concurrency and the cost limit hold for all of them
     * together, and a label is put before each variant's own. Listeners are called one at a time, on the runs' threads.
     *
     * @throws InvalidInputException if any variant is refused, or the options name an executor or a fleet; nothing was run
     * @throws CancellationException if it is interrupted before its first trial; later, that stops the runs
     */
    public RunComparison compare(Variants variants, RunOptions options) {
        return new RunComparison(
                runner(variants, options).start().stream().map(this::view).toList());
    }

    /** Like {@link #compare(Variants, RunOptions)}, but runs only what is unresolved in the newest run with each label. */
    public RunComparison resume(Variants variants, RunOptions options) {
        return new RunComparison(
                runner(variants, options).resume().stream().map(this::view).toList());
    }

    /** Sets stored runs side by side, paired by case, and finds the leaders. It calls nothing. */
    public RunComparison compare(List<Run> runs) {
        return new RunComparison(runs.stream().map(run -> view(reload(run))).toList());
    }

    /** Decides a run again by its own rules, with every review so far. */
    public Run gate(Run run) {
        return gate(run, new RunOptions());
    }

    /**
     * Decides a run again by its own rules, with every review so far, and stores that beside its earlier results. It
     * calls nothing, so of the options only the baseline and the executor matter. By default the baseline is the one that
     * the run was last decided with.
     *
     * @throws InvalidInputException if no baseline is given, and the run's own is gone or has changed
     */
    public Run gate(Run run, RunOptions options) {
        new Runner(runStore, clock, options.settings()).decideAgain(reload(run));
        return find(run.id());
    }

    /** Tests the eval itself, without calling its target. */
    public CheckResult check(Eval eval) {
        return check(eval, new CheckOptions());
    }

    /**
     * Tests the eval itself, holdout suites too. The target is never called. The result is stored, and reports of
     * runs with the same cases and graders show it.
     *
     * @throws InvalidInputException if a run would refuse the eval, for any cause but a key that the check does not need
     * @throws CancellationException if the thread is interrupted
     */
    public CheckResult check(Eval eval, CheckOptions options) {
        CheckSettings settings = options.settings(new KnownCases(runStore));
        CheckReport report = Checker.check(eval.loaded(), settings, clock.instant());
        runStore.checks().add(report, settings.extras());
        return new CheckResult(report);
    }

    /** People's labels on a run, and the ways to add to them. */
    public Reviews reviews(Run run) {
        run.stored().record().refuseIfTry("be reviewed");
        return new Reviews(new ReviewedRun(runStore, plugins, clock, reload(run)));
    }

    /** Every run, newest first, each read when it is reached. Tries are left out. */
    public Stream<Run> runs() {
        return runStore.runs(id -> true).map(this::view).filter(run -> !run.isTry());
    }

    /**
     * Finds a run by its id, or by a start or an end of its id that no other has. {@code latest} is the newest run, {@code tried}
     * the newest try, and {@code promoted} the last run whose promotion is in force. {@code branch:NAME} is as for
     * {@link #findBaseline}. A try is the latest only while there is no run.
     */
    public Run find(String reference) {
        return find(reference, null);
    }

    /** Like {@link #find(String)}, where {@code latest} and {@code promoted} mean runs of the eval with this name, if one is given. */
    public Run find(String reference, @Nullable String eval) {
        return view(runStore.require(idOf(reference, eval)));
    }

    /**
     * Finds a baseline for the eval with this name. {@code latest} is its newest run that finished, took every suite but
     * holdouts, and did not fail; {@code branch:NAME} is the same among the runs of that branch, without pull requests'. A
     * variant of a comparison is taken only while it is promoted.
     *
     * @throws InvalidInputException if there is none; the message says which runs were passed over
     */
    public Run findBaseline(String reference, String eval) {
        return view(runStore.require(names().idOfBaseline(reference, eval)));
    }

    /** The id of the run that {@link #find(String, String)} would give, also if that run is damaged. */
    public String idOf(String reference, @Nullable String eval) {
        return names().idOf(reference, eval);
    }

    /**
     * Deletes text from the store for good, and enters that in the chain. If it is cut short, calling it again completes it.
     *
     * @throws InvalidInputException if it names nothing, or what it reaches is damaged; nothing was deleted
     */
    public Purged purge(Purge purge) {
        return purge.applyTo(runStore, clock.instant());
    }

    /** Deletes old runs for good, but for those that promotions rest on. What counted against a build still does. If it is cut short, calling it again completes it. */
    public PruneResult prune(Prune prune) {
        return new Pruner(runStore, clock, prune.request()).prune();
    }

    /**
     * Writes {@code eval.yaml} and its files into a folder, from a promptfoo configuration. Nothing is run or called.
     *
     * @throws InvalidInputException if the configuration cannot be read, or a file would be replaced
     */
    public ImportedEval importPromptfoo(Path config, Path folder) {
        return EvalImport.write(plugins, config, folder);
    }

    /**
     * Makes a case of each wanted trace, and hands them over as rows for a file of cases. The store is not touched.
     *
     * @throws InvalidInputException if a file cannot be read, or no trace is usable
     */
    public ImportedTraces importTraces(TraceImport wanted, Consumer<Value> cases) {
        return wanted.run(plugins, LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC), cases);
    }

    /** The workers behind an executor at a URI such as {@code temporal://HOST/NAMESPACE}, which must be reachable. */
    public Fleet fleet(String location) {
        return fleet(Locations.executor(location, plugins));
    }

    /** The workers behind an executor that you made. */
    public Fleet fleet(TrialExecutor executor) {
        return new Fleet(runStore, clock, executor);
    }

    /** Stops a run that workers are running, before their next trials, and decides it as it stands. It can be resumed. */
    public Run cancel(Run run) {
        JobSubmitter.cancel(runStore, clock, runStore.require(run.id()), null);
        return find(run.id());
    }

    /** Adds, moves and retires the cases of an eval file. */
    public CaseFiles cases(Path evalFile) {
        return new CaseFiles(evalFile, runStore, plugins, clock);
    }

    /** Lists and plots runs, with the promotions that there are now. */
    public History history() {
        return new History(runStore, plugins, clock.instant());
    }

    /** Reads evals, runs, trials and promotions a page at a time. */
    public Queries queries() {
        return queries.get();
    }

    /** Each time that a holdout was run or its text was shown, newest first. */
    public List<Exposure> exposures() {
        return runStore.exposures().all();
    }

    /** Promotes runs, reads targets back and audits the record. */
    public Releases releases() {
        return new Releases(runStore, clock);
    }

    /** Writes this store's runs as HTML, Markdown and the like. */
    public Reports reports() {
        return reports;
    }

    /** Measures judges against people's labels, and keeps how they did. */
    public Calibrations calibrations() {
        return calibrations;
    }

    /** Like {@link #copyTo(Store)}, for the store in a folder or at a URI. */
    public Copied copyTo(String location) {
        try (Store destination = Locations.store(location, plugins)) {
            return copyTo(destination);
        }
    }

    /**
     * Copies the whole history, and audits the copy. If it is cut short, the destination cannot be opened until another
     * call completes it.
     *
     * @throws InvalidInputException if the destination holds anything that this store does not
     */
    public Copied copyTo(Store destination) {
        StoreCopy.Written written = StoreCopy.copy(store, destination);
        return new Copied(
                written.files(),
                written.bytes(),
                new Trialgate(destination, plugins, clock).releases().audit());
    }

    /** Closes the store. */
    @Override
    public void close() {
        store.close();
    }

    /** The run as the store has it now. */
    private StoredRun reload(Run run) {
        return runStore.require(idOf(run.id(), null));
    }

    private RunNames names() {
        return new RunNames(runStore, releases()::inForce);
    }

    private Runner runner(Eval eval, RunOptions options) {
        return new Runner(runStore, clock, options.settings(eval.loaded().concurrency()));
    }

    private VariantRunner runner(Variants variants, RunOptions options) {
        return new VariantRunner(runStore, clock, options.settings(variants.concurrency()), variants.loaded());
    }

    private Run view(StoredRun stored) {
        return new Run(stored, clock);
    }

    /** Builds a {@link Trialgate}. By default it keeps runs in memory, for as long as it is referenced. */
    public static final class Builder {
        private Supplier<Store> store = MemoryStore::new;
        private Plugins plugins = Plugins.installed();
        private Clock clock = Clock.systemUTC();

        private Builder() {}

        /** Keeps runs in a folder. This needs eval-adapters-file. */
        public Builder store(Path folder) {
            return store(folder.toString());
        }

        /** Keeps runs in a folder, or at a URI whose scheme an installed store serves. */
        public Builder store(String location) {
            store = () -> Locations.store(location, plugins);
            return this;
        }

        /** Keeps runs in a store that you made, and closes it at the end. */
        public Builder store(Store store) {
            this.store = () -> store;
            return this;
        }

        /** Where stores and reporters are found. By default, on the class path. */
        public Builder plugins(Plugins plugins) {
            this.plugins = plugins;
            return this;
        }

        /** Gives runs their ids and times. */
        public Builder clock(Clock clock) {
            this.clock = clock;
            return this;
        }

        /** Opens the store. */
        public Trialgate build() {
            Store opened = store.get();
            try {
                return new Trialgate(opened, plugins, clock);
            } catch (RuntimeException refusal) {
                opened.close();
                throw refusal;
            }
        }
    }
}
