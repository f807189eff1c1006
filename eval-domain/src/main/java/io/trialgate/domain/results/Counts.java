package io.trialgate.domain.results;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Status;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** How one case's trials ended. It can be refilled, so that counting allocates nothing; what is kept is a copy. */
final class Counts {
    private static final Status[] STATUSES = Status.values();
    static final int TIMED_OUT = STATUSES.length;
    static final int RETRIED = TIMED_OUT + 1;
    static final int CELLS = RETRIED + 1;

    private final int[] cells;

    /** Takes a count for each status in order, and then {@link #TIMED_OUT} and {@link #RETRIED}. */
    Counts(int[] cells) {
        this.cells = cells;
    }

    Counts copy() {
        return new Counts(cells.clone());
    }

    void clear() {
        Arrays.fill(cells, 0);
    }

    @SuppressWarnings("EnumOrdinal")
    void add(Status status, Effort effort) {
        cells[status.ordinal()]++;
        if (status != Status.NOT_RUN) {
            cells[TIMED_OUT] += effort.timedOut() ? 1 : 0;
            cells[RETRIED] += effort.retries() > 0 ? 1 : 0;
        }
    }

    int cell(int index) {
        return cells[index];
    }

    @SuppressWarnings("EnumOrdinal")
    int of(Status status) {
        return cells[status.ordinal()];
    }

    int passed() {
        return of(Status.PASSED);
    }

    int failed() {
        return of(Status.FAILED) + of(Status.TARGET_ERROR);
    }

    int unresolved() {
        return of(Status.ENVIRONMENT_ERROR) + of(Status.GRADER_ERROR) + of(Status.PENDING_REVIEW) + of(Status.NOT_RUN);
    }

    int errors() {
        return of(Status.TARGET_ERROR) + of(Status.ENVIRONMENT_ERROR) + of(Status.GRADER_ERROR);
    }

    int trials() {
        return passed() + failed() + unresolved();
    }

    int ran() {
        return trials() - of(Status.NOT_RUN);
    }

    boolean isMixed() {
        return passed() > 0 && failed() > 0;
    }

    /** Whether its pass rate is the lower one, however the unresolved trials of both would have ended. */
    boolean isBelow(Counts other) {
        return (long) (passed() + unresolved()) * other.trials() < (long) other.passed() * trials();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Counts that && Arrays.equals(cells, that.cells);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(cells);
    }
}
