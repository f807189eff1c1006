package io.trialgate.cli;

import io.trialgate.domain.Change;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Status;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.ResultPhrases;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.Run;
import io.trialgate.support.json.Json;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A trial in words. */
final class TrialText {
    private static final int LONGEST_RESULT = 240;
    private static final int LABEL_WIDTH = 10;

    private TrialText() {}

    static void brief(Terminal terminal, TrialRecord trial) {
        String status = Words.of(trial.status());
        terminal.line(
                "",
                colour(trial.status()),
                status,
                " ".repeat(Math.max(2, 8 - status.length())) + ResultPhrases.headline(trial));
    }

    static void full(Terminal terminal, TrialRecord trial) {
        terminal.line(
                trial.suite() + "/" + trial.label().id() + ", trial "
                        + trial.trial().number() + ": ",
                colour(trial.status()),
                Words.of(trial.status()),
                trial.label().critical() ? " (critical)" : "");
        Value json = Run.toValue(trial);
        for (String key :
                List.of("withheld", "input", "expected", "reasoning", "output", "finish", "retrieved", "details")) {
            field(terminal, key, json.get(key).isAbsent() ? null : json.get(key).text());
        }
        for (ToolCall call : trial.evidence().toolCalls()) {
            field(
                    terminal,
                    "call",
                    call.signature() + " → " + Words.shorten(call.result().text(), LONGEST_RESULT));
            call.changes().forEach(change -> changed(terminal, change));
        }
        json.get("other_changes").items().forEach(change -> changed(terminal, Change.from(change)));
        trial.evidence().refusedHosts().forEach(host -> field(terminal, "refused", host));
        trial.trial()
                .violations()
                .forEach(violation -> field(
                        terminal,
                        "violation",
                        violation.code() + (violation.detail().isEmpty() ? "" : ": " + violation.detail())));
        trial.evidence().faults().forEach(fault -> field(terminal, "error", fault));
        for (NamedGrade each : trial.trial().grades()) {
            Grade grade = each.grade();
            boolean partial = grade.score() > 0 && grade.score() < 1;
            field(
                    terminal,
                    Words.of(grade.verdict()),
                    each.grader()
                            + (each.required() ? "" : " (only reports)")
                            + (partial ? String.format(Locale.ROOT, " %.3f", grade.score()) : "")
                            + (grade.reason().isEmpty() ? "" : ": " + grade.reason()));
        }
        terminal.line("");
    }

    private static void changed(Terminal terminal, Change change) {
        field(terminal, "  changed", change.place() + " " + Words.shorten(Json.write(change.detail()), LONGEST_RESULT));
    }

    private static void field(Terminal terminal, String label, @Nullable String text) {
        if (text == null) {
            return;
        }
        // The bar keeps a line of a model's from passing for one of ours, or for a command to a CI runner.
        String lead = label;
        for (String line : text.isEmpty() ? List.of("") : text.lines().toList()) {
            terminal.line("  " + lead + " ".repeat(LABEL_WIDTH - lead.length()) + "│ " + line.replace("\t", "    "));
            lead = "";
        }
    }

    private static Decision colour(Status status) {
        return status.isUnresolved() ? Decision.INCONCLUSIVE : status.isFailure() ? Decision.FAIL : Decision.PASS;
    }
}
