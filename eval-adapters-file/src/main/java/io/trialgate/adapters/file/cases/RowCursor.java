package io.trialgate.adapters.file.cases;

import com.google.common.base.Suppliers;
import io.trialgate.adapters.file.rows.Rows;
import io.trialgate.domain.Case;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.Problems;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Streams a file in which each row is a case. */
final class RowCursor implements CaseSource.Cursor {
    private final RowScan pass;
    private final Function<MappedRow, CaseSource.Entry> toEntry;
    private final Runnable atFinish;
    private final Problems problems;

    /** The batches whose derived ids have not been made unique yet, in the file's order. */
    private final Queue<RowBatch> unnumbered = new ConcurrentLinkedQueue<>();

    private final RepeatedIds ids = new RepeatedIds();
    private @Nullable Location firstRepeat;
    private long repeats;

    RowCursor(RowScan pass, Function<MappedRow, CaseSource.Entry> toEntry, Runnable atFinish, Problems problems) {
        this.pass = pass;
        this.toEntry = toEntry;
        this.atFinish = atFinish;
        this.problems = problems;
    }

    @Override
    public CaseSource.@Nullable Batch next() {
        Rows.Chunk chunk = pass.next();
        if (chunk == null) {
            return null;
        }
        RowBatch batch = new RowBatch(chunk);
        unnumbered.add(batch);
        return batch;
    }

    @Override
    public synchronized void finish() {
        pass.finish(EnumSet.allOf(Field.class));
        atFinish.run();
        if (firstRepeat != null) {
            problems.warn(
                    firstRepeat,
                    "this row has no id and repeats an earlier input (" + Words.count(repeats, "such row")
                            + "); each counts as a case of its own");
        }
    }

    @Override
    public double progress() {
        return pass.progress();
    }

    @Override
    public void close() {
        pass.close();
    }

    /** Makes derived ids unique up to this batch. That must go in order, so it parses earlier batches if no thread has. */
    private synchronized void numberThrough(RowBatch last) {
        while (!last.isNumbered) {
            RowBatch batch = unnumbered.remove();
            List<CaseSource.Entry> entries = batch.entries.get();
            batch.withoutId.stream().forEach(i -> entries.set(i, numbered(entries.get(i))));
            batch.isNumbered = true;
        }
    }

    private CaseSource.Entry numbered(CaseSource.Entry entry) {
        Case read = entry.testCase();
        String id = ids.next(read.id());
        if (id.equals(read.id())) {
            return entry;
        } else if (repeats++ == 0) {
            firstRepeat = entry.location();
        }
        return new CaseSource.Entry(CaseParser.withId(read, id), entry.location(), entry.recorded());
    }

    private final class RowBatch implements CaseSource.Batch {
        private final BitSet withoutId = new BitSet();
        private final Supplier<List<CaseSource.Entry>> entries;
        private boolean isNumbered;

        RowBatch(Rows.Chunk chunk) {
            entries = Suppliers.memoize(() -> {
                List<CaseSource.Entry> parsed = new ArrayList<>();
                pass.decode(chunk, row -> {
                    parsed.add(toEntry.apply(row));
                    withoutId.set(parsed.size() - 1, CaseParser.givenId(row).isEmpty());
                });
                return parsed;
            });
        }

        @Override
        public List<CaseSource.Entry> decode() {
            List<CaseSource.Entry> parsed = entries.get();
            if (withoutId.isEmpty()) {
                unnumbered.remove(this);
            } else {
                numberThrough(this);
            }
            return parsed;
        }
    }
}
