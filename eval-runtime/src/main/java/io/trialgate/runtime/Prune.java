package io.trialgate.runtime;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.release.PruneRequest;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Which runs to delete. With both limits, a run goes only if it is past both. Not thread-safe. */
public final class Prune {
    private int keep;
    private Duration age = Duration.ZERO;
    private @Nullable String eval;
    private String by = System.getProperty("user.name", "unknown");
    private boolean dryRun;

    private Prune() {}

    /** Keeps each eval's newest runs, and as many of its tries. */
    public static Prune keep(int runs) {
        if (runs < 0) {
            throw new InvalidInputException("the number of runs to keep is 0 or more, not " + runs);
        }
        Prune prune = new Prune();
        prune.keep = runs;
        return prune;
    }

    /** Deletes the runs that began more than this long ago. */
    public static Prune olderThan(Duration age) {
        return keep(0).andYoungerThan(age);
    }

    /** Also keeps the runs that began less than this long ago. */
    @CanIgnoreReturnValue
    public Prune andYoungerThan(Duration age) {
        checkArgument(!age.isNegative(), "an age cannot be negative");
        this.age = age;
        return this;
    }

    /** Takes only the runs of this eval. By default, those of all. */
    @CanIgnoreReturnValue
    public Prune inEval(String name) {
        eval = name;
        return this;
    }

    /** Who prunes, for the chain. By default, the system's user. */
    @CanIgnoreReturnValue
    public Prune by(String name) {
        by = Approval.stated("who prunes", name);
        return this;
    }

    /** Only says what would go. */
    @CanIgnoreReturnValue
    public Prune dryRun() {
        dryRun = true;
        return this;
    }

    PruneRequest request() {
        return new PruneRequest(keep, age, eval, by, dryRun);
    }
}
