package io.trialgate.ports;

import io.trialgate.domain.Usage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A model that turns texts into vectors. It is called from many threads. */
@FunctionalInterface
public interface EmbeddingModel {
    /**
     * Asks once for the vectors of at most {@link #batchSize} texts, none of them blank. Batching, retries, the cache and
     * prices are the runtime's, and so is the deadline: it interrupts the thread, and the call must then end promptly.
     *
     * @throws Failure {@link Failure#target} if a text is refused, as for its length; the runtime then finds out which
     */
    Reply embed(List<String> texts) throws Failure, InterruptedException;

    /** The most texts in one call. By default it is under Gemini's 100, and 4,096 numbers for each fit into one reply. */
    default int batchSize() {
        return 64;
    }

    /** False only if a text that is too long is known to be refused. Otherwise the runtime tests that long texts were read to the end. */
    default boolean mayTruncate() {
        return true;
    }

    /**
     * What an embedding model answered.
     *
     * @param vectors one for each text, in their order; an empty one where the provider gave none
     * @param usage of the whole call; null if none was reported
     * @param revision the model as the provider names it in its reply; null if it does not
     */
    record Reply(
            List<float[]> vectors,
            @Nullable Usage usage,
            @Nullable String revision) {
        public Reply {
            vectors = List.copyOf(vectors);
        }

        public static Reply of(List<float[]> vectors) {
            return new Reply(vectors, null, null);
        }
    }
}
