package io.trialgate.store;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.ALWAYS;
import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_DEFAULT;
import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_EMPTY;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Lists;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.health.CheckReport;
import io.trialgate.domain.health.FigureTable;
import io.trialgate.domain.health.Finding;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The result of a check, as JSON. */
public final class CheckReportCodec {
    /** Stored in place of a case's reason for accepting a finding, which is text that no purge would reach here. */
    private static final String REASON_NOT_KEPT = "the reason is under accepted_findings";

    private record Stored(
            String eval,
            String checked,
            Digests digests,
            boolean sound,
            long cases,
            Map<Check, Counts> counts,
            List<StoredFinding> findings,
            Map<String, Value> figures,
            List<String> notes) {}

    private record Digests(String dataset, String evaluator) {}

    private record Counts(long open, long accepted) {}

    private record StoredFinding(
            Check check,
            @JsonInclude(ALWAYS) @Nullable String suite,

            @JsonInclude(ALWAYS) @JsonProperty("case") @Nullable
            String caseId,

            @JsonInclude(NON_EMPTY) String file,
            @JsonInclude(NON_DEFAULT) int line,
            String detail,
            @JsonInclude(NON_EMPTY) String excerpt,
            @Nullable String accepted) {}

    private CheckReportCodec() {}

    public static Value.Builder write(Value.Builder into, CheckReport report, boolean withText) {
        Map<Check, Counts> counts = new LinkedHashMap<>();
        report.groups().forEach(group -> counts.put(group.check(), new Counts(group.open(), group.accepted())));
        Map<String, Value> figures = new LinkedHashMap<>();
        report.figures().forEach(table -> figures.put(table.name(), write(table)));
        List<StoredFinding> findings = Lists.transform(report.findings(), finding -> write(finding, withText));
        Digests digests = new Digests(report.dataset(), report.evaluator());
        Stored stored = new Stored(
                report.eval(),
                report.checked(),
                digests,
                report.isSound(),
                report.cases(),
                counts,
                findings,
                figures,
                report.notes());
        return RecordMapper.write(into, stored);
    }

    static CheckReport read(Value json) {
        Stored stored = RecordMapper.read(json, Stored.class);
        List<CheckReport.Group> groups = new ArrayList<>();
        stored.counts.forEach((check, counts) -> {
            List<Finding> listed = stored.findings.stream()
                    .filter(each -> each.check == check)
                    .map(CheckReportCodec::read)
                    .toList();
            groups.add(new CheckReport.Group(check, counts.open, counts.accepted, listed));
        });
        List<FigureTable> figures = new ArrayList<>();
        stored.figures.forEach((name, rows) -> figures.add(new FigureTable(
                name,
                List.copyOf(rows.get(0).fields().keySet()),
                Values.readList(rows, row -> List.copyOf(row.fields().values())))));
        Digests digests = stored.digests;
        return new CheckReport(
                stored.eval,
                digests.dataset,
                digests.evaluator,
                stored.checked,
                stored.cases,
                groups,
                figures,
                stored.notes);
    }

    private static Finding read(StoredFinding stored) {
        Location location = new Location(stored.file, stored.line);
        return new Finding(stored.check, stored.suite, stored.caseId, location, stored.detail, "", stored.accepted);
    }

    private static StoredFinding write(Finding finding, boolean withText) {
        boolean keepsReason = withText || finding.caseId() == null || !finding.isAccepted();
        return new StoredFinding(
                finding.check(),
                finding.suite(),
                finding.caseId(),
                finding.location().source(),
                finding.location().line(),
                finding.detail(),
                withText ? finding.excerpt() : "",
                keepsReason ? finding.accepted() : REASON_NOT_KEPT);
    }

    private static Value write(FigureTable table) {
        List<Value> rows = new ArrayList<>();
        for (List<Value> cells : table.rows()) {
            Value.Builder row = Value.object();
            for (int i = 0; i < cells.size(); i++) {
                row.put(table.columns().get(i), cells.get(i).isMissing() ? Value.NULL : cells.get(i));
            }
            rows.add(row.build());
        }
        return Value.list(rows);
    }
}
