package io.trialgate.runtime.internal.pipeline;

import io.trialgate.domain.value.JsonWriter;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.store.EvidenceRows;
import io.trialgate.store.RunFolder;
import io.trialgate.store.TrialRows;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Collects finished trials from any thread, and writes all that are waiting whenever it is asked to. */
public final class TrialWriter {
    private static final int MOST_WAITING = 4000;

    private final RunFolder folder;
    private final Placement placement;
    private final BlockingQueue<PendingTrial.Done> waiting = new LinkedBlockingQueue<>();
    private final JsonWriter evidence = JsonWriter.asGiven();
    private final JsonWriter trials = JsonWriter.asGiven();

    /** Names the part for some trials of one batch to the writer, unless they are not to be stored. */
    public interface Placement {
        void place(List<PendingTrial.Done> finished, Consumer<RunFolder.Part> writer);
    }

    public TrialWriter(RunFolder folder, Placement placement) {
        this.folder = folder;
        this.placement = placement;
    }

    /** The only journal of its segment. */
    static TrialWriter of(RunFolder folder, int segment) {
        AtomicLong sequence = new AtomicLong();
        return new TrialWriter(
                folder,
                (finished, writer) -> writer.accept(
                        new RunFolder.Part(finished.get(0).work().batch(), segment, sequence.getAndIncrement())));
    }

    void add(PendingTrial.Done done) {
        waiting.add(done);
    }

    /** Whether trials are finishing faster than they are written. */
    boolean isBehind() {
        return waiting.size() > MOST_WAITING;
    }

    /** For one thread. Returns the trials that it wrote. */
    public List<PendingTrial.Done> flush() {
        List<PendingTrial.Done> drained = new ArrayList<>();
        waiting.drainTo(drained);
        drained.stream()
                .collect(Collectors.groupingBy(done -> done.work().batch()))
                .values()
                .forEach(this::write);
        return drained;
    }

    /** For the thread that flushes. Writes a row that the trial's own will replace. */
    void writeAhead(PendingTrial.Done provisional) {
        write(List.of(provisional));
    }

    private void write(List<PendingTrial.Done> finished) {
        placement.place(finished, part -> write(part, finished));
    }

    private void write(RunFolder.Part part, List<PendingTrial.Done> finished) {
        evidence.clear();
        trials.clear();
        for (PendingTrial.Done done : finished) {
            EvidenceRows.write(evidence, done.work().label().id(), done.trial(), done.evidence());
            TrialRows.write(trials, done.work().label(), done.trial());
        }

        boolean kept = finished.get(0).work().suite().keepsText();
        folder.putEvidence(part, evidence, kept ? RunFolder.Keeping.STORED : RunFolder.Keeping.DROPPED);
        folder.putTrials(part, trials);
    }
}
