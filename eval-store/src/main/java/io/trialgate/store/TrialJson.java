package io.trialgate.store;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Response;
import io.trialgate.domain.Trial;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Violation;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A trial as users read it in JSON. Unlike a stored row, it spells everything out. */
public final class TrialJson {
    private TrialJson() {}

    public static Value of(TrialRecord record) {
        Trial trial = record.trial();
        Value.Builder json = Value.object()
                .put("suite", record.suite())
                .put("case", record.label().id())
                .put("trial", trial.number())
                .put("status", record.isUngraded() ? "ungraded" : Words.of(trial.status()))
                .put("critical", record.label().critical())
                .put("tags", Value.from(record.label().tags()));
        Case testCase = record.testCase();
        Map<String, Integer> turns =
                testCase == null ? Map.of() : testCase.script().turnsByGrader();
        if (testCase != null) {
            json.put("input", testCase.task().input())
                    .put("attachments", testCase.task().attachmentsValue())
                    .put("expected", testCase.expected());
            testCase.script().toValue().fields().forEach(json::put);
        }
        boolean shown = record.disclosure() == TrialRecord.Disclosure.SHOWN;
        json.put("withheld", shown ? null : Words.of(record.disclosure()))
                .put("output", shown ? Value.NULL : Value.MISSING);
        Response response = record.evidence().response();
        if (response != null) {
            EvidenceRows.response(response).fields().forEach(json::put);
        }
        EvidenceRows.notes(record.evidence()).fields().forEach(json::put);
        List<NamedGrade> grades = trial.grades().stream()
                .filter(each -> each.grade().verdict() != Grade.Verdict.SKIPPED)
                .toList();
        TrialRows.effort(trial.effort())
                .fields()
                .forEach((key, value) -> json.put(value.isObject() ? key + "_spend" : key, value));
        return json.put("errors", Values.unlessEmpty(record.evidence().faults(), Value::of))
                .put("grades", Values.list(grades, each -> grade(each, turns.get(each.grader()), shown)))
                .put("violations", Values.list(trial.violations(), each -> violation(each, shown)))
                .build();
    }

    private static Value violation(Violation violation, boolean shown) {
        return Value.object()
                .put("code", violation.code())
                .put("detail", shown ? violation.detail() : null)
                .build();
    }

    private static Value grade(NamedGrade named, @Nullable Integer turn, boolean shown) {
        Grade grade = named.grade();
        return Value.object()
                .put("grader", named.grader())
                .put("turn", turn == null ? Value.MISSING : Value.of(turn + 1))
                .put("verdict", Words.of(grade.verdict()))
                .put("score", grade.isResolved() ? SuiteResultCodec.number(grade.score()) : Value.NULL)
                .put("required", named.required())
                .put("reason", shown ? grade.reason() : null)
                .build();
    }
}
