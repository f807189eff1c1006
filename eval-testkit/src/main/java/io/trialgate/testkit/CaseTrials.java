package io.trialgate.testkit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.trialgate.domain.Case;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.Task;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The trials of one case, of which those that did not pass are kept. */
final class CaseTrials {
    private static final int MAX_EXPLAINED = 5;
    private static final int MAX_JSON_LENGTH = 400;
    private static final int MAX_MESSAGES = 20;

    private final String id;
    private final List<TrialRecord> open = new ArrayList<>();
    private int count;
    private @Nullable Case testCase;

    CaseTrials(String id) {
        this.id = id;
    }

    void add(TrialRecord trial) {
        count++;
        testCase = trial.testCase();
        if (trial.status() != Status.PASSED) {
            open.add(trial);
        }
    }

    String id() {
        return id;
    }

    /** Its id. A conversation that was given none is named by its opening too, unless its text is withheld. */
    String name() {
        if (testCase == null || testCase.script().isEmpty() || !Case.looksDerived(id)) {
            return Words.shorten(id.isBlank() ? Words.quote(id) : id, 200);
        }
        List<Task> tasks = testCase.scriptedTasks();
        return id + " "
                + Words.quote(
                        tasks.isEmpty()
                                ? requireNonNull(testCase.script().userInstructions())
                                : tasks.get(0).text());
    }

    boolean passed() {
        return open.isEmpty();
    }

    boolean failed() {
        return open.stream().anyMatch(trial -> trial.status().isFailure());
    }

    boolean isCritical() {
        return open.stream()
                .anyMatch(each ->
                        each.label().critical() || !each.trial().violations().isEmpty());
    }

    /** Why the case did not pass, failures first. */
    String explanation() {
        String tally = count == 1 ? "" : open.size() + " of " + count + " trials did not pass\n";
        return open.stream()
                .sorted(Comparator.comparing(trial -> trial.status().isUnresolved()))
                .limit(MAX_EXPLAINED)
                .map(CaseTrials::explain)
                .collect(joining("\n", tally, ""));
    }

    private static String explain(TrialRecord trial) {
        String cause = trial.name() + ": " + trial.cause();
        Case testCase = trial.testCase();
        if (testCase != null && !testCase.script().isEmpty()) {
            return cause + conversation(trial);
        }
        // A grader that says what it expected has chosen what to quote: one that finds secrets quotes nothing.
        // A violation is about what was done, and not about the output.
        if (testCase == null
                || !trial.trial().violations().isEmpty()
                || trial.trial().grades().stream()
                        .anyMatch(each -> each.grade().reason().startsWith("expected "))) {
            return cause;
        }
        return cause + line("expected", testCase.expected()) + line("found", trial.output());
    }

    /** What both sides said, or the end of that. Secrets that a grader found were masked before it was stored. */
    private static String conversation(TrialRecord trial) {
        List<Message> said = trial.evidence().said().map(Response::messages).orElse(List.of()).stream()
                .filter(message -> (message.role() == Role.USER || message.role() == Role.ASSISTANT)
                        && !message.text().isBlank())
                .toList();
        int omitted = Math.max(0, said.size() - MAX_MESSAGES);
        return said.stream()
                .skip(omitted)
                .map(message -> line(Words.of(message.role()), Value.of(message.text())))
                .collect(joining(
                        "", omitted == 0 ? "" : "\n  (after " + Words.count(omitted, "earlier message") + ")", ""));
    }

    private static String line(String label, Value value) {
        String shown = value.isObject() || value.isList()
                ? Words.shorten(value.toString(), MAX_JSON_LENGTH)
                : Words.quote(value.text());
        return value.isMissing() ? "" : "\n  " + label + ": " + shown;
    }
}
