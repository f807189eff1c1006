package io.trialgate.cli;

import com.google.common.base.Strings;
import io.trialgate.domain.Change;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Status;
import io.trialgate.domain.Task;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Violation;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.ResultPhrases;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.Run;
import io.trialgate.support.json.Json;
import io.trialgate.support.page.ConversationView;
import io.trialgate.support.page.Passage;
import io.trialgate.support.transcript.NumberedAttachments;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A trial in words. */
final class TrialText {
    private static final int MAX_RESULT_LENGTH = 240;
    private static final int LABEL_WIDTH = 10;

    private TrialText() {}

    static void brief(Terminal terminal, TrialRecord trial) {
        String status = status(trial);
        String turns = ConversationView.of(trial)
                .map(view -> "(" + view.length() + ") ")
                .orElse("");
        terminal.line(
                "",
                colour(trial),
                status,
                " ".repeat(Math.max(2, 8 - status.length())) + turns + ResultPhrases.headline(trial));
    }

    static String status(TrialRecord trial) {
        return trial.isUngraded() ? "ungraded" : Words.of(trial.status());
    }

    /** Prints all of a trial. The remark ends its first line. */
    static void full(Terminal terminal, TrialRecord trial, String remark) {
        terminal.line(
                trial.suite() + "/" + trial.label().id() + ", trial "
                        + trial.trial().number() + ": ",
                colour(trial),
                status(trial),
                (trial.label().critical() ? " (critical)" : "") + remark);
        List<Passage> fields = fields(trial);
        int width =
                fields.stream().mapToInt(field -> field.label().length() + 1).reduce(LABEL_WIDTH, Math::max);
        fields.forEach(field -> print(terminal, field, width));
        terminal.line("");
    }

    private static List<Passage> fields(TrialRecord trial) {
        Value json = Run.toValue(trial);
        Optional<ConversationView> conversation = ConversationView.of(trial);
        List<Passage> fields = new ArrayList<>();
        if (conversation.isPresent()) {
            fields.addAll(conversation.get().instructions());
            fields.addAll(conversation.get().turns((place, call) -> call(call), TrialText::grade));
            fields.addAll(given(json, "reasoning", "finish", "retrieved", "details"));
        } else {
            fields.addAll(given(json, "withheld"));
            Optional.ofNullable(trial.testCase()).ifPresent(testCase -> fields.addAll(input(testCase.task())));
            fields.addAll(given(json, "expected", "reasoning", "output", "finish", "retrieved", "details"));
            trial.evidence().toolCalls().forEach(call -> fields.addAll(call(call)));
        }
        trial.evidence().otherChanges().forEach(change -> fields.add(changed(change)));
        trial.evidence().refusedHosts().forEach(host -> fields.add(field("refused", host)));
        for (Violation violation : trial.trial().violations()) {
            fields.add(field(
                    "violation", violation.code() + (violation.detail().isEmpty() ? "" : ": " + violation.detail())));
        }
        trial.evidence().faults().forEach(fault -> fields.add(field("error", fault)));
        conversation
                .map(ConversationView::mainGrades)
                .orElse(trial.trial().grades())
                .forEach(each -> fields.add(grade(each)));
        return fields;
    }

    /** An image that the input holds in Base64 is named like an attachment. */
    private static List<Passage> input(Task task) {
        NumberedAttachments attachments = new NumberedAttachments(task.attachments());
        Value input = attachments.takeFrom(task.input());
        return Stream.concat(
                        input.isAbsent() ? Stream.empty() : Stream.of(field("input", input.text())),
                        attachments.all().stream().map(each -> Passage.of("attached", each)))
                .toList();
    }

    private static List<Passage> given(Value json, String... keys) {
        return Stream.of(keys)
                .filter(key -> !json.get(key).isAbsent())
                .map(key -> field(key, json.get(key).text()))
                .toList();
    }

    private static List<Passage> call(ToolCall call) {
        String result = Words.shorten(call.result().text(), MAX_RESULT_LENGTH);
        return Stream.concat(
                        Stream.of(
                                field("call", call.signature() + (call.result().isMissing() ? "" : " → " + result))),
                        call.changes().stream().map(TrialText::changed))
                .toList();
    }

    private static Passage changed(Change change) {
        return field("  changed", change.place() + " " + Words.shorten(Json.write(change.detail()), MAX_RESULT_LENGTH));
    }

    private static Passage grade(NamedGrade named) {
        Grade grade = named.grade();
        boolean partial = grade.score() > 0 && grade.score() < 1;
        return field(
                Words.of(grade.verdict()),
                named.grader()
                        + (named.required() ? "" : " (only reports)")
                        + (partial ? String.format(Locale.ROOT, " %.3f", grade.score()) : "")
                        + (grade.reason().isEmpty() ? "" : ": " + grade.reason()));
    }

    private static Passage field(String label, String text) {
        return new Passage(label, text, "prose");
    }

    private static void print(Terminal terminal, Passage field, int width) {
        // The bar keeps a line of a model's from passing for one of ours, or for a command to a CI runner.
        String lead = field.label().toLowerCase(Locale.ROOT);
        for (String line :
                field.text().isEmpty() ? List.of("") : field.text().lines().toList()) {
            terminal.line("  " + Strings.padEnd(lead, width, ' ') + "│ " + line.replace("\t", "    "));
            lead = "";
        }
    }

    private static Decision colour(TrialRecord trial) {
        Status status = trial.status();
        if (trial.isUngraded()) {
            return Decision.UNGATED;
        }
        return status.isUnresolved() ? Decision.INCONCLUSIVE : status.isFailure() ? Decision.FAIL : Decision.PASS;
    }
}
