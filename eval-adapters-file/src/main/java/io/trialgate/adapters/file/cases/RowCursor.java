package io.trialgate.adapters.file.cases;

import io.trialgate.adapters.file.rows.Rows;
import io.trialgate.ports.CaseSource;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Streams a file in which each row is a case. */
final class RowCursor implements CaseSource.Cursor {
    private final Pass pass;
    private final Function<MappedRow, CaseSource.Entry> toEntry;
    private final Runnable atFinish;

    RowCursor(Pass pass, Function<MappedRow, CaseSource.Entry> toEntry, Runnable atFinish) {
        this.pass = pass;
        this.toEntry = toEntry;
        this.atFinish = atFinish;
    }

    @Override
    public CaseSource.@Nullable Batch next() {
        Rows.Chunk chunk = pass.next();
        return chunk == null
                ? null
                : () -> {
                    List<CaseSource.Entry> entries = new ArrayList<>();
                    pass.decode(chunk, row -> entries.add(toEntry.apply(row)));
                    return entries;
                };
    }

    @Override
    public void finish() {
        pass.finish(EnumSet.allOf(Field.class));
        atFinish.run();
    }

    @Override
    public double progress() {
        return pass.progress();
    }

    @Override
    public void close() {
        pass.close();
    }
}
