package io.trialgate.adapters.file.cases;

import io.trialgate.adapters.file.rows.Rows;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the rows that share an id on disk, wherever they stand, and then streams them case by case. */
final class GroupCursor implements CaseSource.Cursor {
    private static final int LARGEST_GROUP = 32 << 20;

    private final Groups groups;
    private final Problems problems;
    private final GroupIndex index = new GroupIndex();
    private final LinkedRows spool = new LinkedRows();
    private boolean gathered;
    private int next;

    GroupCursor(Groups groups, Problems problems) {
        this.groups = groups;
        this.problems = problems;
    }

    @Override
    public CaseSource.@Nullable Batch next() {
        if (!gathered) {
            gathered = true;
            groups.forEachCaseRow((id, row) -> add(index.findOrAdd(Fingerprint.of(Value.of(id))), row, true));
            groups.forEachJoinedRow((id, row) -> add(index.find(Fingerprint.of(Value.of(id))), row, false));
            spool.flush();
        }
        int first = next;
        for (long bytes = 0;
                next < index.size() && next - first < Rows.MOST_IN_A_CHUNK && bytes < Rows.CHUNK_SIZE;
                next++) {
            bytes += index.bytes(next);
        }
        int end = next;
        return first == end || problems.isFull() ? null : () -> decode(first, end);
    }

    private void add(int group, MappedRow row, boolean isCase) {
        if (group == GroupIndex.ABSENT || index.bytes(group) > LARGEST_GROUP) {
            return;
        }
        long place = spool.size();
        spool.add(row.row(), isCase, index.last(group));
        index.append(group, place, spool.size() - place);
        if (index.bytes(group) > LARGEST_GROUP) {
            problems.add(row.location(), "the rows with this id are together larger than the limit of 32 MB");
        }
    }

    private List<CaseSource.Entry> decode(int first, int end) {
        List<CaseSource.Entry> entries = new ArrayList<>();
        for (int group = first; group < end; group++) {
            try {
                if (index.bytes(group) <= LARGEST_GROUP) {
                    entries.addAll(groups.entries(spool.chain(index.last(group))));
                }
            } catch (InvalidInputException e) {
                problems.addAll(e);
            }
        }
        return entries;
    }

    @Override
    public void finish() {
        groups.finish();
    }

    @Override
    public double progress() {
        return next / (double) Math.max(1, index.size());
    }

    @Override
    public void close() {
        try (spool) {
            groups.close();
        }
    }
}
