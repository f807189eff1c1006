package io.trialgate.support.bulk;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.AbstractIterator;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads the next few batches on other threads while the caller uses one, and hands them over in order. Each thread ends
 * with its batch, so there is nothing to close, and a caller that needs only the first batch starts none.
 */
public final class ReadAhead<S, T> extends AbstractIterator<T> {
    /** Reading one output at the limit can take 100 MB, and the caller's thread reads too. */
    private static final long MAX_AHEAD = Math.min(
            Math.min(4, Runtime.getRuntime().availableProcessors()),
            Math.max(0, Runtime.getRuntime().maxMemory() / (100 << 20) - 1));

    private final Iterator<S> sources;
    private final Function<S, T> reader;
    private final Deque<FutureTask<T>> pending = new ArrayDeque<>();
    private long ahead;

    private ReadAhead(Iterator<S> sources, Function<S, T> reader) {
        this.sources = sources;
        this.reader = reader;
    }

    /** The sources are iterated on the caller's thread, and the reader is called on any. */
    public static <S, T> Iterable<T> of(Iterable<S> sources, Function<S, T> reader) {
        return () -> new ReadAhead<>(sources.iterator(), reader);
    }

    @Override
    protected @Nullable T computeNext() {
        while (pending.size() <= ahead && sources.hasNext()) {
            S source = sources.next();
            pending.add(new FutureTask<>(() -> reader.apply(source)));
            if (pending.size() > 1) {
                Thread thread = new Thread(pending.getLast(), "trialgate-read");
                thread.setDaemon(true);
                thread.start();
            }
        }
        ahead = MAX_AHEAD;
        return pending.isEmpty() ? endOfData() : resultOf(pending.remove());
    }

    private T resultOf(FutureTask<T> task) {
        // This does nothing if another thread has begun it.
        task.run();
        try {
            return requireNonNull(Uninterruptibles.getUninterruptibly(task));
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw new IllegalStateException(e.getCause());
        }
    }
}
