package io.trialgate.domain.internal.results;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Status;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One case's trials, counted by status. The object is reused from case to case, so copy it to keep it. */
final class StatusCounts {
    private static final Status[] STATUSES = Status.values();
    static final int TIMED_OUT = STATUSES.length;
    static final int RETRIED = TIMED_OUT + 1;
    static final int CELLS = RETRIED + 1;

    private final int[] cells;

    /** Takes a count for each status in order, and then {@link #TIMED_OUT} and {@link #RETRIED}. */
    StatusCounts(int[] cells) {
        this.cells = cells;
    }

    StatusCounts copy() {
        return new StatusCounts(cells.clone());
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

    /** True if this pass rate is lower than the other, however their unresolved trials would have ended. */
    boolean isBelow(StatusCounts other) {
        return (long) (passed() + unresolved()) * other.trials() < (long) other.passed() * trials();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StatusCounts that && Arrays.equals(cells, that.cells);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(cells);
    }
}
