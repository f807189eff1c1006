package io.trialgate.runtime;

import java.util.Optional;

/** An eval that has runs in a store. */
public final class EvalSummary {
    private final String name;
    private final int runs;
    private final History.Entry newest;
    private final Optional<History.Entry> promoted;

    EvalSummary(String name, int runs, History.Entry newest, Optional<History.Entry> promoted) {
        this.name = name;
        this.runs = runs;
        this.newest = newest;
        this.promoted = promoted;
    }

    /** The eval's name. */
    public String name() {
        return name;
    }

    /** How many runs it has, without tries. */
    public int runs() {
        return runs;
    }

    /** Its newest run. */
    public History.Entry newest() {
        return newest;
    }

    /** The run of its newest promotion that is in force. */
    public Optional<History.Entry> promoted() {
        return promoted;
    }
}
