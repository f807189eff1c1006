package io.trialgate.runtime.internal.pipeline;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Evidence;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.trial.FinishedTrial;
import io.trialgate.store.ModelRevisions;
import io.trialgate.store.RowBuffer;
import io.trialgate.store.RunFolder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The only place that stores rows of trials. A row leaves it only once it is stored, so a write that fails is tried again. Thread-safe. */
public final class TrialWriter {

    private static final int MAX_WAITING = 4000;

    private final LoadedEval eval;
    private final RunFolder folder;
    private final Placement placement;
    private final BlockingQueue<Row> waiting = new LinkedBlockingQueue<>();
    private final Deque<Write> unwritten = new ArrayDeque<>();
    private final Queue<List<FinishedTrial>> written = new ConcurrentLinkedQueue<>();

    private long writes;
    private volatile boolean failing;
    private final Set<String> targetRevisions = ConcurrentHashMap.newKeySet();
    private final Set<String> judgeRevisions = ConcurrentHashMap.newKeySet();

    /** A provisional row is replaced by its trial's own, and nobody is told of it. */
    private record Row(FinishedTrial finished, boolean provisional) {}

    /** Rows of one batch. Every try writes the same bytes under the same name. */
    private record Write(long number, List<Row> rows) {}

    /** Chooses the part of the store that some trials of one batch go to. */
    public interface Placement {
        /** Gives the part to {@code write}, unless the trials are not to be stored. Writes are numbered from 0. */
        void place(List<FinishedTrial> finished, long number, Consumer<RunFolder.Part> write);
    }

    public TrialWriter(LoadedEval eval, RunFolder folder, Placement placement) {
        this.eval = eval;
        this.folder = folder;
        this.placement = placement;
    }

    /** The only writer of its segment. */
    static TrialWriter of(LoadedEval eval, RunFolder folder, int segment) {

        return new TrialWriter(
                eval,
                folder,
                (finished, number, write) -> write.accept(
                        new RunFolder.Part(finished.get(0).pending().batch(), segment, number)));
    }

    /** Queues a trial, and returns it as it will be stored. */
    FinishedTrial add(FinishedTrial finished) {
        FinishedTrial storable = finished.storable(eval);
        Evidence evidence = storable.evidence();
        if (evidence.model() != null && targetRevisions.size() < ModelRevisions.MAX_COUNT) {
            targetRevisions.add(evidence.model().revision());
        }
        if (judgeRevisions.size() < ModelRevisions.MAX_COUNT) {
            judgeRevisions.addAll(evidence.judgeRevisions());
        }
        waiting.add(new Row(storable, false));
        return storable;
    }

    /** Queues a row that is to stand only if the trial's own never comes. */
    void addProvisional(FinishedTrial row) {
        waiting.add(new Row(row.storable(eval), true));
    }

    /** True if trials are finishing faster than they are written. */
    boolean isQueueFull() {
        return waiting.size() > MAX_WAITING;
    }

    /** True if the last write failed. */
    boolean isFailing() {
        return failing;
    }

    /** Stores every row that was added before. If the store throws, those that are left stay for the next call. */
    public synchronized void flush() {
        Map<Integer, List<Row>> byBatch = new LinkedHashMap<>();
        for (int count = waiting.size(); count > 0; count--) {
            Row next = waiting.remove();
            byBatch.computeIfAbsent(next.finished.pending().batch(), batch -> new ArrayList<>())
                    .add(next);
        }
        byBatch.values().forEach(batch -> unwritten.add(new Write(writes++, batch)));
        try {
            for (; !unwritten.isEmpty(); unwritten.remove()) {
                write(unwritten.element());
            }
        } finally {
            failing = !unwritten.isEmpty();
        }
    }

    /** Hands over, a batch at a time, the trials that were stored since the last call. */
    void takeWritten(Consumer<List<FinishedTrial>> onWritten) {
        for (List<FinishedTrial> next = written.poll(); next != null; next = written.poll()) {
            onWritten.accept(next);
        }
    }

    /** The critical failures that were seen and are not stored, each by its suite, case and trial. */
    public synchronized List<String> unstoredCriticalFailures() {
        return Stream.concat(unwritten.stream().flatMap(write -> write.rows.stream()), waiting.stream())
                .map(Row::finished)
                .filter(each -> new CaseResult(each.pending().label(), List.of(each.trial())).hasCriticalFailure())
                .map(each -> each.pending().suite().name() + "/"
                        + each.pending().label().id() + ", trial "
                        + each.trial().number())
                .distinct()
                .toList();
    }

    /** The models that answered and judged the trials that were added. */
    public ModelRevisions revisions() {
        return new ModelRevisions(List.copyOf(targetRevisions), List.copyOf(judgeRevisions));
    }

    private void write(Write write) {
        List<FinishedTrial> finished = write.rows.stream().map(Row::finished).toList();
        RowBuffer rows = new RowBuffer();
        finished.forEach(each -> rows.addTrial(each.pending().label(), each.trial(), each.evidence()));
        placement.place(
                finished,
                write.number,
                part -> folder.put(part, rows, finished.get(0).pending().suite().keepsText()));
        List<FinishedTrial> ended = write.rows.stream()
                .filter(row -> !row.provisional)
                .map(Row::finished)
                .toList();
        if (!ended.isEmpty()) {
            written.add(ended);
        }
    }
}
