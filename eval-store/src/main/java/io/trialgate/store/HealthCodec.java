package io.trialgate.store;

import io.trialgate.domain.health.Check;
import io.trialgate.domain.health.CheckReport;
import io.trialgate.domain.health.FigureTable;
import io.trialgate.domain.health.Finding;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.ArrayList;
import java.util.List;

/** The result of a check, as JSON. */
public final class HealthCodec {
    /** A case's reason is text of that case, and no purge reaches a check. */
    private static final String REASON_NOT_KEPT = "the reason is under accepted_findings";

    private HealthCodec() {}

    public static Value.Builder write(Value.Builder into, CheckReport health, boolean withText) {
        Value.Builder counts = Value.object();
        health.groups()
                .forEach(group -> counts.put(
                        Words.of(group.check()),
                        Value.object()
                                .put("open", group.open())
                                .put("accepted", group.accepted())
                                .build()));
        Value.Builder figures = Value.object();
        health.figures().forEach(table -> figures.put(table.name(), write(table)));
        return into.put("eval", health.eval())
                .put("checked", health.checked())
                .put(
                        "digests",
                        Value.object()
                                .put("dataset", health.dataset())
                                .put("evaluator", health.evaluator())
                                .build())
                .put("sound", health.isSound())
                .put("cases", health.cases())
                .put("counts", counts.build())
                .put(
                        "findings",
                        Value.list(health.findings().stream()
                                .map(finding -> write(finding, withText))
                                .toList()))
                .put("figures", figures.build())
                .put("notes", Value.from(health.notes()));
    }

    static CheckReport read(Value json) {
        List<Finding> findings = json.get("findings").items().stream()
                .map(HealthCodec::readFinding)
                .toList();
        List<CheckReport.Group> groups = new ArrayList<>();
        json.get("counts").fields().forEach((name, counts) -> {
            Check check = Words.requireConstant(Check.class, "check", name);
            groups.add(new CheckReport.Group(
                    check,
                    Records.whole(counts, "open"),
                    Records.whole(counts, "accepted"),
                    findings.stream()
                            .filter(finding -> finding.check() == check)
                            .toList()));
        });
        List<FigureTable> figures = new ArrayList<>();
        json.get("figures")
                .fields()
                .forEach((name, rows) -> figures.add(new FigureTable(
                        name,
                        List.copyOf(rows.get(0).fields().keySet()),
                        rows.items().stream()
                                .map(row -> List.copyOf(row.fields().values()))
                                .toList())));
        return new CheckReport(
                Records.text(json, "eval"),
                Records.text(json.get("digests"), "dataset"),
                Records.text(json.get("digests"), "evaluator"),
                Records.text(json, "checked"),
                Records.whole(json, "cases"),
                groups,
                figures,
                Records.texts(json.get("notes")));
    }

    private static Finding readFinding(Value json) {
        return new Finding(
                Records.constant(Check.class, json, "check"),
                Records.optionalText(json, "suite"),
                Records.optionalText(json, "case"),
                new Location(json.get("file").text(), (int) Records.whole(json, "line", 0)),
                Records.text(json, "detail"),
                "",
                Records.optionalText(json, "accepted"));
    }

    private static Value write(Finding finding, boolean withText) {
        return Value.object()
                .put("check", Words.of(finding.check()))
                .put("suite", Value.from(finding.suite()))
                .put("case", Value.from(finding.caseId()))
                .put(
                        "file",
                        finding.location().source().isEmpty()
                                ? null
                                : finding.location().source())
                .put(
                        "line",
                        finding.location().line() > 0
                                ? Value.of(finding.location().line())
                                : Value.MISSING)
                .put("detail", finding.detail())
                .put("excerpt", !withText || finding.excerpt().isEmpty() ? null : finding.excerpt())
                .put(
                        "accepted",
                        withText || finding.caseId() == null || !finding.isAccepted()
                                ? finding.accepted()
                                : REASON_NOT_KEPT)
                .build();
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
