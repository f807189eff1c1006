package io.trialgate.runtime.internal.compare;

import io.trialgate.domain.TrialRecord;
import io.trialgate.ports.RunListener;
import io.trialgate.runtime.internal.pipeline.LocalRun;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Lets one listener hear several runs as if they were one, a call at a time. Thread-safe. */
final class VariantListeners {
    private final RunListener listener;
    private final int variants;
    private final Set<String> warnings = new HashSet<>();
    /** The latest progress of each variant, by activity and label. */
    private final Map<String, Map<String, RunListener.Progress>> progress = new HashMap<>();

    VariantListeners(RunListener listener, int variants) {
        this.listener = listener;
        this.variants = variants;
    }

    RunListener of(String label) {
        return new RunListener() {
            @Override
            public void warned(String message) {
                warn(label, message);
            }

            @Override
            public void progressed(Progress own) {
                advance(label, own);
            }
        };
    }

    Consumer<TrialRecord> inTurn(Consumer<TrialRecord> onTrial) {
        return trial -> {
            synchronized (this) {
                onTrial.accept(trial);
            }
        };
    }

    /** A warning from before the trials concerns the eval, and is given once. A later one names its variant. */
    private synchronized void warn(String label, String message) {
        if (progress.getOrDefault(LocalRun.ACTIVITY, Map.of()).containsKey(label)) {
            listener.warned(label + ": " + message);
        } else if (warnings.add(message)) {
            listener.warned(message);
        }
    }

    private synchronized void advance(String label, RunListener.Progress own) {
        Map<String, RunListener.Progress> all = progress.computeIfAbsent(own.activity(), first -> new HashMap<>());
        all.put(label, own);
        listener.progressed(new RunListener.Progress(
                own.activity(),
                all.values().stream().mapToLong(RunListener.Progress::done).sum(),
                all.values().stream().mapToDouble(RunListener.Progress::share).sum() / variants));
    }
}
