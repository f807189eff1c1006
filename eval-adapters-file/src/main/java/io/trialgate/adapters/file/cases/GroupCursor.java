package io.trialgate.adapters.file.cases;

import io.trialgate.adapters.file.rows.Row;
import io.trialgate.adapters.file.rows.Rows;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.LongIntMap;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import io.trialgate.support.bulk.DiskGrouper;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Streams cases that have several rows, wherever those stand in the files, in the order of each case's first row. */
final class GroupCursor implements CaseSource.Cursor {
    private static final int MAX_GROUP_SIZE = 32 << 20;

    private final GroupedCases cases;
    private final Problems problems;
    private final DiskGrouper grouper = new DiskGrouper();
    private final LongIntMap caseNumbers = new LongIntMap();
    /** Every YAML row, which would lose its spelling on disk, and the first row of each other file as a template. */
    private final List<Row> inMemory = new ArrayList<>();

    private final Map<String, Integer> templateByFile = new HashMap<>();
    private @Nullable Iterator<Iterable<DiskGrouper.Row>> groups;
    private int groupsTaken;

    GroupCursor(GroupedCases cases, Problems problems) {
        this.cases = cases;
        this.problems = problems;
    }

    @Override
    public CaseSource.@Nullable Batch next() {
        if (groups == null) {
            cases.forEachCaseRow((id, row) -> add(id, row.row(), true));
            cases.forEachJoinedRow((id, row) -> add(id, row.row(), false));
            groups = grouper.groups();
        }
        List<List<DiskGrouper.Row>> batch = new ArrayList<>();
        for (long bytes = 0; bytes < Rows.CHUNK_SIZE && batch.size() < Rows.MAX_IN_A_CHUNK && groups.hasNext(); ) {
            List<DiskGrouper.Row> group = withinLimit(groups.next());
            batch.add(group);
            bytes += group.stream().mapToLong(DiskGrouper.Row::size).sum();
        }
        groupsTaken += batch.size();
        return batch.isEmpty() || problems.isFull() ? null : () -> decode(batch);
    }

    private void add(String id, Row row, boolean isCase) {
        Fingerprint hash = Fingerprint.of(Value.of(id));
        int number = isCase ? caseNumbers.number(hash.high()) : caseNumbers.get(hash.high());
        if (number != LongIntMap.ABSENT) {
            // The case's number is the key's high half, so that groups sort in the file's order.
            grouper.add(new Fingerprint(number, hash.low()), pack(row, isCase));
        }
    }

    private Value pack(Row row, boolean isCase) {
        boolean isYaml = row.spec() != null;
        int index = isYaml
                ? keep(row)
                : templateByFile.computeIfAbsent(row.location().source(), unused -> keep(row));
        return Value.from(List.of(isCase, index, row.location().line(), isYaml ? Value.NULL : row.value()));
    }

    private int keep(Row row) {
        inMemory.add(row);
        return inMemory.size() - 1;
    }

    private GroupedCases.Member unpack(DiskGrouper.Row stored) {
        Value packed = stored.read();
        Row kept = inMemory.get(packed.get(1).number().intValue());
        Location location =
                new Location(kept.location().source(), packed.get(2).number().intValue());
        return new GroupedCases.Member(
                kept.spec() != null ? kept : new Row(packed.get(3), location, kept.cells(), null),
                packed.get(0).isTrue());
    }

    /** Returns the group's rows. If they are too large together, it reports that and returns none. */
    private List<DiskGrouper.Row> withinLimit(Iterable<DiskGrouper.Row> group) {
        List<DiskGrouper.Row> rows = new ArrayList<>();
        long bytes = 0;
        for (DiskGrouper.Row row : group) {
            bytes += row.size();
            if (bytes > MAX_GROUP_SIZE) {
                problems.add(
                        unpack(row).row().location(),
                        "the rows with this id are together larger than the limit of 32 MB");
                return List.of();
            }
            rows.add(row);
        }
        return rows;
    }

    private List<CaseSource.Entry> decode(List<List<DiskGrouper.Row>> batch) {
        List<CaseSource.Entry> entries = new ArrayList<>();
        for (List<DiskGrouper.Row> group : batch) {
            try {
                entries.addAll(cases.entries(group.stream().map(this::unpack).toList()));
            } catch (InvalidInputException e) {
                problems.addAll(e);
            }
        }
        return entries;
    }

    @Override
    public void finish() {
        cases.finish();
    }

    @Override
    public double progress() {
        return groupsTaken / (double) Math.max(1, caseNumbers.size());
    }

    @Override
    public void close() {
        try (grouper) {
            cases.close();
        }
    }
}
