package io.trialgate.runtime;

import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.RunListener;
import io.trialgate.runtime.internal.pipeline.RunSettings;

/** How a judge is asked for a calibration. */
public final class CalibrationOptions {
    private static final int MAX_REPEATS = 100;

    private final RunOptions runOptions = new RunOptions();
    private int repeats = 1;

    /** Asks about each item this often, to measure stability. By default, once. */
    public CalibrationOptions repeats(int times) {
        if (times < 1 || times > MAX_REPEATS) {
            throw new InvalidInputException("repeats are from 1 to " + MAX_REPEATS + ", not " + times);
        }
        repeats = times;
        return this;
    }

    /** How many items are being judged at once. By default, 8. */
    public CalibrationOptions concurrency(int items) {
        runOptions.concurrency(items);
        return this;
    }

    /** Hears warnings and progress. By default, warnings are logged. */
    public CalibrationOptions listener(RunListener listener) {
        runOptions.listener(listener);
        return this;
    }

    int repeats() {
        return repeats;
    }

    RunSettings settings() {
        return runOptions.settings();
    }
}
