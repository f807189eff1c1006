package io.trialgate.ports;

import io.trialgate.domain.Case;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.value.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A suite's cases, as a stream of batches, so that reading takes one thread and decoding takes all of them. */
public interface CaseSource {
    /** Starts from the first case. Mistakes go to {@code problems}, and reading goes on so that all are found. */
    Cursor open(Problems problems);

    /** True if the cases stand in the eval itself. The graders of other cases cannot name a program, endpoint or secret. */
    default boolean isTrusted() {
        return false;
    }

    /**
     * The same cases, each with any tools of its own. The runtime asks for this only where the target can be offered them, so a
     * source may leave a column of that name unread until then.
     */
    default CaseSource withTools() {
        return this;
    }

    /** One pass over the cases, used by one thread. The same content gives the same batches every time. */
    interface Cursor extends AutoCloseable {
        /** The next batch, of at most about 1,000 cases or 512 KB; null at the end. */
        @Nullable
        Batch next();

        /** Called once every batch has been decoded, to report what only the whole shows, such as an unused column. */
        default void finish() {}

        /** The share that has been read, from 0 to 1, for a progress bar. */
        default double progress() {
            return 0;
        }

        @Override
        default void close() {}
    }

    /** Cases not yet decoded. */
    interface Batch {
        /** Called once, on any thread. A case with a problem is reported and left out. */
        List<Entry> decode();
    }

    /**
     * A case and where it was written.
     *
     * @param recorded from a {@link Recording}, one for each trial in order, with no response where none was recorded;
     *     otherwise empty
     */
    record Entry(Case testCase, Location location, List<Evidence> recorded) {}
}
