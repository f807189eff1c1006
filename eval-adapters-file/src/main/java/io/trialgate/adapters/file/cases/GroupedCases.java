package io.trialgate.adapters.file.cases;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.trialgate.adapters.file.rows.Row;
import io.trialgate.domain.Case;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives each row its case id, and builds a case and its trials from the rows that share an id. */
final class GroupedCases implements AutoCloseable {
    private final RowScan cases;
    private final @Nullable RowScan joined;
    private final boolean hasTrials;
    private final ResponseParser responses;
    private final Problems problems;
    private @Nullable Location firstJoined;
    private volatile boolean anyJoined;

    /** A row of a group, which is either a case's own or from the joined file. */
    record Member(Row row, boolean isCase) {}

    /** If {@code joined} is null, the responses are in the cases' own rows. */
    GroupedCases(
            RowScan cases, @Nullable RowScan joined, boolean hasTrials, ResponseParser responses, Problems problems) {
        this.cases = cases;
        this.joined = joined;
        this.hasTrials = hasTrials;
        this.responses = responses;
        this.problems = problems;
    }

    void forEachCaseRow(BiConsumer<String, MappedRow> action) {
        cases.forEach(row -> action.accept(CaseParser.id(row, input(row)), row));
    }

    void forEachJoinedRow(BiConsumer<String, MappedRow> action) {
        if (joined != null) {
            joined.forEach(row -> {
                firstJoined = requireNonNullElse(firstJoined, row.location());
                responses.checkForResponse(row, row.typedOrEmpty(Field.OUTPUT));
                action.accept(CaseParser.id(row, input(row)), row);
            });
        }
    }

    /** Returns one entry. A case that is repeated beside a joined file gives several, for the runtime to report. */
    List<CaseSource.Entry> entries(List<Member> group) {
        List<MappedRow> own = new ArrayList<>();
        List<MappedRow> trials = joined == null ? own : new ArrayList<>();
        for (Member item : group) {
            RowScan pass = item.isCase() ? cases : requireNonNull(joined);
            (item.isCase() ? own : trials).add(requireNonNull(pass.columns.map(item.row())));
        }
        if (own.isEmpty()) {
            return List.of();
        }
        List<Case> written =
                own.stream().map(row -> CaseParser.of(row, input(row))).toList();
        if (joined == null) {
            for (int i = 1; i < own.size(); i++) {
                requireAgreement(written.get(0), own.get(0), written.get(i), own.get(i));
            }
        } else if (!trials.isEmpty()) {
            anyJoined = true;
        }
        List<Evidence> recorded = trials.isEmpty()
                ? List.of(Evidence.NONE)
                : TrialOrder.inOrder(written.get(0).id(), trials, hasTrials).stream()
                        .map(row ->
                                joined == null ? responses.evidence(row) : responses.evidenceFor(written.get(0), row))
                        .toList();
        return IntStream.range(0, joined == null ? 1 : own.size())
                .mapToObj(i -> new CaseSource.Entry(written.get(i), own.get(i).location(), recorded))
                .toList();
    }

    void finish() {
        cases.finish(EnumSet.allOf(Field.class));
        if (joined != null) {
            joined.finish(Field.Part.RESPONSE.fields());
            if (!anyJoined && !problems.any()) {
                problems.warn(
                        firstJoined == null ? Location.NONE : new Location(firstJoined.source(), 0),
                        "no recorded row has the id of a case in this suite");
            }
        }
        responses.finish(requireNonNullElse(joined, cases).columns);
    }

    /** Returns the row's input. A transcript's opening is used only if the id must be derived from it, since trials may open differently. */
    static Value input(MappedRow row) {
        Value input = row.typed(Field.INPUT);
        return input.isMissing() && row.get(Field.ID).isMissing() ? ResponseParser.opening(row) : input;
    }

    private static void requireAgreement(Case first, MappedRow firstRow, Case other, MappedRow otherRow) {
        if (!first.equals(other)) {
            String field = Field.Part.CASE.fields().stream()
                    .filter(each -> each != Field.ID && !firstRow.typed(each).equals(otherRow.typed(each)))
                    .map(each -> "'" + each.key + "'")
                    .collect(joining(", "));
            throw new InvalidInputException(
                    otherRow.location(),
                    "this row and " + firstRow.location() + " are trials of the case " + Words.quote(first.id())
                            + ", but differ in " + field
                            + "; make them agree, or leave the field out with [] in the suite's map");
        }
    }

    @Override
    public void close() {
        try (cases) {
            if (joined != null) {
                joined.close();
            }
        }
    }
}
