package io.trialgate.runtime;

import io.trialgate.ports.RunListener;
import io.trialgate.runtime.internal.check.CheckSettings;
import io.trialgate.store.KnownCases;
import io.trialgate.store.StoredRun;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** How an eval is checked. */
public final class CheckOptions {
    private final RunOptions runOptions = new RunOptions();
    private final List<Path> corpus = new ArrayList<>();
    private final Map<String, StoredRun> runs = new LinkedHashMap<>();
    private boolean judges;

    /** Also tests the graders that ask a model, which needs their keys and costs money. By default they are left out. */
    public CheckOptions judges() {
        judges = true;
        return this;
    }

    /** Looks for holdout cases in this file or folder too, such as training data. */
    public CheckOptions corpus(Path path) {
        corpus.add(path);
        return this;
    }

    /** Learns from this run, and others named so, which cases always fail or are unstable and which suites are saturated. */
    public CheckOptions run(Run run) {
        runs.put(run.id(), run.stored());
        return this;
    }

    /** Hears warnings and progress. By default, warnings are logged. */
    public CheckOptions listener(RunListener listener) {
        runOptions.listener(listener);
        return this;
    }

    /** Opens worlds and calls graders only on the thread that runs the check; see {@link RunOptions#onCallingThread}. */
    public CheckOptions onCallingThread() {
        runOptions.onCallingThread();
        return this;
    }

    /** Wraps each trial that the check plays, with its world and its graders; see {@link RunOptions#aroundEachTrial}. */
    public CheckOptions aroundEachTrial(Consumer<Runnable> wrapper) {
        runOptions.aroundEachTrial(wrapper);
        return this;
    }

    CheckSettings settings(KnownCases known) {
        return new CheckSettings(judges, List.copyOf(corpus), List.copyOf(runs.values()), known, runOptions.settings());
    }
}
