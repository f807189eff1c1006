package io.trialgate.runtime.internal.pipeline;

import io.trialgate.domain.Evidence;
import io.trialgate.domain.Trial;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.internal.call.Redactor;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.trial.FinishedTrial;
import io.trialgate.store.ModelRevisions;
import io.trialgate.store.RowBuffer;
import io.trialgate.store.RunFolder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** The only place that stores rows of trials. Any thread adds finished trials, and one thread writes those that wait. */
public final class TrialWriter {
    static final int LONGEST_FAULT = 2000;
    private static final int MOST_WAITING = 4000;

    private final LoadedEval eval;
    private final RunFolder folder;
    private final Placement placement;
    private final BlockingQueue<FinishedTrial> waiting = new LinkedBlockingQueue<>();
    /** By batch. A trial leaves only once it is stored, so a write that fails can be tried again. */
    private final Map<Integer, List<FinishedTrial>> unwritten = new LinkedHashMap<>();

    private final RowBuffer rows = new RowBuffer(false);
    private final Set<String> targetRevisions = ConcurrentHashMap.newKeySet();
    private final Set<String> judgeRevisions = ConcurrentHashMap.newKeySet();

    /** Chooses the part of the store that some trials of one batch go to. */
    public interface Placement {
        /** Gives the part to {@code write}, unless the trials are not to be stored. */
        void place(List<FinishedTrial> finished, Consumer<RunFolder.Part> write);
    }

    public TrialWriter(LoadedEval eval, RunFolder folder, Placement placement) {
        this.eval = eval;
        this.folder = folder;
        this.placement = placement;
    }

    /** The only writer of its segment, which numbers its writes in order. */
    static TrialWriter of(LoadedEval eval, RunFolder folder, int segment) {
        AtomicLong sequence = new AtomicLong();
        return new TrialWriter(
                eval,
                folder,
                (finished, write) -> write.accept(
                        new RunFolder.Part(finished.get(0).pending().batch(), segment, sequence.getAndIncrement())));
    }

    /** Stores rows of one batch, with their text unless the suite keeps only grades. */
    public static void store(RunFolder folder, RunFolder.Part part, LoadedSuite suite, RowBuffer rows) {
        if (suite.keepsText()) {
            folder.put(part, rows);
        } else {
            folder.putWithoutText(part, rows);
        }
    }

    /** Queues a trial, and returns it as it will be stored. */
    FinishedTrial add(FinishedTrial finished) {
        FinishedTrial storable = storable(finished);
        Evidence evidence = storable.evidence();
        if (evidence.model() != null && targetRevisions.size() < ModelRevisions.MOST) {
            targetRevisions.add(evidence.model().revision());
        }
        if (judgeRevisions.size() < ModelRevisions.MOST) {
            judgeRevisions.addAll(evidence.judgeRevisions());
        }
        waiting.add(storable);
        return storable;
    }

    /** True if trials are finishing faster than they are written. */
    boolean isBehind() {
        return waiting.size() > MOST_WAITING;
    }

    /** Writes all the trials that wait, and hands over those of each batch once they are stored. */
    void flush(Consumer<List<FinishedTrial>> onWritten) {
        for (int count = waiting.size(); count > 0; count--) {
            FinishedTrial next = waiting.remove();
            unwritten
                    .computeIfAbsent(next.pending().batch(), batch -> new ArrayList<>())
                    .add(next);
        }
        for (Iterator<List<FinishedTrial>> batches = unwritten.values().iterator(); batches.hasNext(); ) {
            List<FinishedTrial> finished = batches.next();
            write(finished);
            batches.remove();
            onWritten.accept(finished);
        }
    }

    /** Writes at once a row that the trial's own will replace. It is for the thread that flushes. */
    void writeAhead(FinishedTrial provisional) {
        write(List.of(storable(provisional)));
    }

    /** The models that answered and judged the trials that were added. */
    public ModelRevisions revisions() {
        return new ModelRevisions(List.copyOf(targetRevisions), List.copyOf(judgeRevisions));
    }

    private void write(List<FinishedTrial> finished) {
        rows.clear();
        finished.forEach(each -> rows.addTrial(each.pending().label(), each.trial(), each.evidence()));
        placement.place(
                finished, part -> store(folder, part, finished.get(0).pending().suite(), rows));
    }

    /** Looks for canaries, and removes secrets. They go only now, so that graders have seen what the target really said. */
    private FinishedTrial storable(FinishedTrial finished) {
        Redactor redactor = eval.redactor();
        Trial trial = eval.canaries().inspect(finished.pending().testCase(), finished.trial(), finished.evidence());
        return new FinishedTrial(
                finished.pending(),
                trial.withGrades(each -> each.grade()
                                .withReason(redactor.clean(each.grade().reason())))
                        .withDetails(
                                i -> redactor.clean(trial.violations().get(i).detail())),
                finished.evidence()
                        .redact(redactor::clean, fault -> redactor.clean(Words.shorten(fault, LONGEST_FAULT))));
    }
}
