package io.trialgate.store;

import static io.trialgate.store.Values.flag;
import static io.trialgate.store.Values.unlessZero;

import com.google.common.collect.Maps;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.Violation;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A trial as a line of JSONL, with all that totals need and none of its text. Default values are left out. */
public final class TrialRows {
    private static final Map<Status, String> STATUSES = Maps.toMap(List.of(Status.values()), Words::of);
    private static final Grade FAIL = Grade.fail("");

    private TrialRows() {}

    public static void write(JsonWriter out, CaseLabel label, Trial trial) {
        out.beginObject()
                .field("case", label.id())
                .name("trial")
                .value(trial.number())
                .field("status", STATUSES.get(trial.status()))
                .field("content", label.content().toString());
        if (label.cluster().high() != label.content().high()) {
            out.field("cluster", label.cluster().toString());
        }
        if (!label.tags().isEmpty()) {
            out.field("tags", Value.from(label.tags()));
        }
        out.field("critical", flag(label.critical())).field("restricted", flag(label.restricted()));
        if (label.protection() != CaseLabel.Protection.NONE) {
            out.field("protection", Words.of(label.protection()));
        }
        out.name("grades").beginObject();
        for (int i = 0; i < trial.grades().size(); i++) {
            NamedGrade each = trial.grades().get(i);
            out.field(each.grader(), grade(each));
        }
        out.endObject();
        if (!trial.violations().isEmpty()) {
            out.field("violations", Values.list(trial.violations(), each -> Value.of(each.code())));
        }
        if (!isUsual(trial.effort(), usualEffort(trial.status()))) {
            out.field("effort", effort(trial.effort()));
        }
        out.endObject().newLine();
    }

    /** A retired case has a row too, so that a comparison can tell it from one that is gone. */
    public static void writeRetired(JsonWriter out, String id, boolean restricted) {
        out.beginObject()
                .field("case", id)
                .field("retired", Value.TRUE)
                .field("restricted", flag(restricted))
                .endObject()
                .newLine();
    }

    static boolean isRetired(Value row) {
        return row.get("retired").isTrue();
    }

    static boolean isRestricted(Value row) {
        return row.get("restricted").isTrue();
    }

    static CaseLabel readLabel(Value row) {
        Fingerprint content = Fingerprint.parse(Records.text(row, "content"));
        return new CaseLabel(
                Records.text(row, "case"),
                content,
                row.get("cluster").isMissing() ? content : Fingerprint.parse(Records.text(row, "cluster")),
                Records.texts(row.get("tags")),
                row.get("critical").isTrue(),
                isRestricted(row),
                readProtection(row));
    }

    static CaseLabel.Protection readProtection(Value row) {
        return row.get("protection").isMissing()
                ? CaseLabel.Protection.NONE
                : Records.constant(CaseLabel.Protection.class, row, "protection");
    }

    static Trial read(Value row) {
        Status status = Records.constant(Status.class, row, "status");
        List<NamedGrade> grades = new ArrayList<>();
        row.get("grades").fields().forEach((name, grade) -> grades.add(readGrade(name, grade)));
        List<Violation> violations = new ArrayList<>();
        row.get("violations").items().forEach(code -> violations.add(new Violation(code.text(), "")));
        Effort effort = row.get("effort").isMissing() ? usualEffort(status) : readEffort(row.get("effort"));
        return new Trial((int) Records.whole(row, "trial"), status, grades, violations, effort);
    }

    /** A required grade that cost nothing is true for a full pass, false for an outright fail and null if skipped. */
    private static Value grade(NamedGrade named) {
        Grade grade = named.grade();
        if (named.required() && grade.spend().replies() == 0) {
            if (grade.verdict() == Grade.Verdict.SKIPPED) {
                return Value.NULL;
            } else if (grade.isResolved() && grade.score() == (grade.passed() ? 1 : 0)) {
                return Value.of(grade.passed());
            }
        }
        return Value.object()
                .put("verdict", Words.of(grade.verdict()))
                .put("score", grade.score())
                .put("optional", flag(!named.required()))
                .put("spend", spend(grade.spend()))
                .build();
    }

    private static NamedGrade readGrade(String name, Value grade) {
        return new NamedGrade(
                name,
                !grade.get("optional").isTrue(),
                switch (grade.kind()) {
                    case NULL -> Grade.skipped();
                    case BOOLEAN -> grade.isTrue() ? Grade.pass() : FAIL;
                    default ->
                        new Grade(
                                Records.constant(Grade.Verdict.class, grade, "verdict"),
                                grade.get("score").number().doubleValue(),
                                "",
                                readSpend(grade.get("spend")));
                });
    }

    @SuppressWarnings("ReferenceEquality") // Nearly always the same object, and a record's equals is slow to link.
    private static boolean isUsual(Effort effort, Effort usual) {
        return effort == usual || effort.equals(usual);
    }

    private static Effort usualEffort(Status status) {
        return status == Status.NOT_RUN ? Effort.NONE : Effort.UNKNOWN;
    }

    /** What a trial took, as stored and as shown. */
    static Value effort(Effort effort) {
        return Value.object()
                .put("latency_ms", millis(effort.latencyMillis()))
                .put("ttft_ms", millis(effort.firstTokenMillis()))
                .put("retries", unlessZero(effort.retries()))
                .put("timed_out", flag(effort.timedOut()))
                .put("end_unknown", flag(effort.endUnknown()))
                .put("used_tools", effort.usedTools() == null ? Value.MISSING : Value.of(effort.usedTools()))
                .put("target", spend(effort.target()))
                .put("tools", spend(effort.tools()))
                .put("user", spend(effort.user()))
                .build();
    }

    private static Value millis(long time) {
        return time == Effort.UNTIMED ? Value.MISSING : Value.of(time);
    }

    private static Effort readEffort(Value effort) {
        return new Effort(
                Records.whole(effort, "latency_ms", Effort.UNTIMED),
                Records.whole(effort, "ttft_ms", Effort.UNTIMED),
                (int) Records.whole(effort, "retries", 0),
                effort.get("timed_out").isTrue(),
                readSpend(effort.get("target")),
                readSpend(effort.get("tools")),
                readSpend(effort.get("user")),
                effort.get("end_unknown").isTrue(),
                effort.get("used_tools").isMissing()
                        ? null
                        : effort.get("used_tools").isTrue());
    }

    private static Value spend(Spend spend) {
        if (spend.replies() == 0) {
            return Value.MISSING;
        }
        return Value.object()
                .put("replies", spend.replies())
                .put("tokens", spend.uncounted() == spend.replies() ? Value.MISSING : Value.of(spend.tokens()))
                .put("uncounted", unlessZero(spend.uncounted()))
                .put("cost", spend.unpriced() == spend.replies() ? Value.MISSING : Value.of(spend.cost()))
                .put("unpriced", unlessZero(spend.unpriced()))
                .build();
    }

    private static Spend readSpend(Value spend) {
        if (spend.isMissing()) {
            return Spend.NONE;
        }
        return new Spend(
                Records.whole(spend, "replies"),
                Records.whole(spend, "tokens", 0),
                Records.whole(spend, "uncounted", 0),
                spend.get("cost").isMissing()
                        ? BigDecimal.ZERO
                        : spend.get("cost").number(),
                Records.whole(spend, "unpriced", 0));
    }
}
