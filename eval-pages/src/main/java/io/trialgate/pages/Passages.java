package io.trialgate.pages;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.Case;
import io.trialgate.domain.Change;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Finish;
import io.trialgate.domain.Grade;
import io.trialgate.domain.ModelDetails;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Response;
import io.trialgate.domain.Task;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Violation;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.support.page.ConversationView;
import io.trialgate.support.page.EarlierAttempts;
import io.trialgate.support.page.Passage;
import io.trialgate.support.page.TurnPassages;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The parts of a trial, as a person reads them. */
public final class Passages {
    private Passages() {}

    /** Violations, refused hosts, errors and grades. */
    public static List<Passage> findings(TrialRecord record) {
        List<Passage> found = new ArrayList<>();
        List<Violation> violations = record.trial().violations();
        ViolatingCalls violating =
                new ViolatingCalls(violations, record.evidence().toolCalls());
        for (int i = 0; i < violations.size(); i++) {
            Violation violation = violations.get(i);
            found.add(new Passage(
                            "Violation", explained(violation.code().replace('_', ' '), violation.detail()), "fail")
                    .ofCall(violating.callOf(i)));
        }
        record.evidence().refusedHosts().forEach(host -> found.add(new Passage("Refused host", host, "open")));
        record.evidence().faults().forEach(fault -> found.add(new Passage("Error", fault, "open")));
        ConversationView.of(record)
                .map(ConversationView::mainGrades)
                .orElse(record.trial().grades())
                .forEach(each -> found.add(grade(each)));
        return found;
    }

    private static Passage grade(NamedGrade named) {
        Grade grade = named.grade();
        String name = named.grader()
                + (named.required() ? "" : " (only reports)")
                + (grade.isResolved() && grade.score() != (grade.passed() ? 1 : 0)
                        ? ", score " + Scale.plain(grade.score())
                        : "");
        String style = !grade.isResolved() ? "open" : grade.passed() ? "pass" : "fail";
        return new Passage(Passage.labelOf(Words.of(grade.verdict())), explained(name, grade.reason()), style);
    }

    /** What was asked, what was expected and what was answered; or why that is not shown. */
    public static List<Passage> exchange(TrialRecord record) {
        return Stream.concat(question(record).stream(), answer(record).stream()).toList();
    }

    /** The simulated user's instructions and all the turns; empty if the trial is no conversation. */
    public static List<Passage> conversation(TrialRecord record) {
        return ConversationView.of(record).stream()
                .flatMap(view -> Stream.concat(view.instructions().stream(), turns(view).stream()))
                .toList();
    }

    static List<Passage> turns(ConversationView view) {
        return view.turns(describeCalls(view.record()), Passages::grade);
    }

    public static List<Passage> question(TrialRecord record) {
        Case testCase = record.testCase();
        List<Passage> found = new ArrayList<>();
        if (testCase != null) {
            Task task = testCase.task();
            if (task.isChat()) {
                found.addAll(Passage.turns(Message.listFrom(task.input())));
            } else if (!task.input().isAbsent() || task.attachments().isEmpty()) {
                found.add(Passage.of("Input", task.input()));
            }
            found.addAll(Passage.attachmentsOf(task));
            addGiven(found, "Expected", testCase.expected());
        }
        return found;
    }

    public static List<Passage> answer(TrialRecord record) {
        return switch (record.disclosure()) {
            case SHOWN -> record.output().isMissing() ? List.of() : List.of(Passage.of("Output", record.output()));
            case CANARY -> withheld("It holds the canary of a holdout, so its text is never shown.");
            case HOLDOUT -> withheld("This is a holdout, so its text is never shown.");
            case RESTRICTED -> withheld("This case is restricted, so its text is kept out of reports.");
            case EXPIRED -> withheld("Its suite is past its retain_until, so it was not run or stored.");
            case PURGED -> withheld("Its text was purged.");
            case NOT_KEPT -> withheld("This suite keeps grades only, so its text was not stored.");
        };
    }

    /** The rest of the case and of the evidence. */
    static List<Passage> background(TrialRecord record) {
        List<Passage> found = new ArrayList<>();
        if (record.testCase() != null) {
            addGiven(found, "Context", record.testCase().context());
        }
        Response response = record.evidence().response();
        if (response != null) {
            addGiven(found, "Retrieved", response.retrieved());
            addGiven(found, "Details", response.details());
        }
        Evidence evidence = record.evidence();
        ModelDetails model = evidence.model();
        if (model != null) {
            addGiven(found, "Model revision", Value.of(model.revision()));
            addGiven(
                    found,
                    "Finish",
                    model.finish() == Finish.COMPLETE ? Value.MISSING : Value.of(Words.of(model.finish())));
            addGiven(found, "Reasoning", model.reasoning().isEmpty() ? Value.MISSING : Value.of(model.reasoning()));
            addGiven(found, "Cached", model.cached() ? Value.TRUE : Value.MISSING);
        }
        addGiven(
                found,
                "Other changes",
                evidence.otherChanges().isEmpty()
                        ? Value.MISSING
                        : Value.list(evidence.otherChanges().stream()
                                .map(Change::toValue)
                                .toList()));
        addGiven(
                found,
                "Judge revisions",
                evidence.judgeRevisions().isEmpty() ? Value.MISSING : Value.from(evidence.judgeRevisions()));
        addGiven(found, "Redacted", evidence.redacted() ? Value.TRUE : Value.MISSING);
        return found;
    }

    /** The tool calls without their results. */
    static List<Passage> calls(TrialRecord record) {
        List<ToolCall> calls = record.evidence().toolCalls();
        CallPassages passages = describeCalls(record);
        return IntStream.range(0, calls.size())
                .mapToObj(place -> passages.describe(place, calls.get(place)).get(0))
                .toList();
    }

    /** A trial's messages and calls in order, and then the calls of its earlier attempts. */
    static List<Passage> timeline(TrialRecord record) {
        if (ConversationView.of(record).isPresent()) {
            return conversation(record);
        }
        CallPassages describe = describeCalls(record);
        List<ToolCall> calls = record.evidence().toolCalls();
        int earlier = EarlierAttempts.calls(record.evidence());
        List<Passage> last =
                TurnPassages.of(messages(record), calls.subList(earlier, calls.size()), describe.from(earlier));
        return Stream.concat(last.stream(), EarlierAttempts.of(record.evidence(), describe).stream())
                .toList();
    }

    /** Messages merged with their recorded calls. It holds no grade and no violation, so a blind reviewer may read it. */
    public static List<Passage> timeline(List<Message> messages, List<ToolCall> calls) {
        return TurnPassages.of(messages, calls, new CallPassages(List.of(), calls));
    }

    /** The input and the answer key, without the messages that the timeline already shows. */
    static List<Passage> questionBesideTimeline(TrialRecord record) {
        Case testCase = record.testCase();
        if (testCase == null || ConversationView.of(record).isPresent()) {
            return List.of();
        }
        List<Passage> question = question(record);
        List<Passage> chat = testCase.task().isChat()
                ? Passage.turns(Message.listFrom(testCase.task().input()))
                : List.of();
        boolean repeated = !chat.isEmpty()
                && Passage.turns(messages(record)).stream()
                        .limit(chat.size())
                        .toList()
                        .equals(chat);
        return repeated ? question.subList(chat.size(), question.size()) : question;
    }

    private static List<Message> messages(TrialRecord record) {
        return record.evidence().said().map(Response::messages).orElse(List.of());
    }

    private static CallPassages describeCalls(TrialRecord record) {
        return new CallPassages(record.trial().violations(), record.evidence().toolCalls());
    }

    /** Plain text with a label before each passage. The bar keeps a line of a model's from passing for one of ours. */
    public static String asText(List<Passage> passages) {
        return passages.stream()
                .map(passage -> passage.label() + ": " + passage.text().replace("\n", "\n│ "))
                .collect(joining("\n"));
    }

    private static void addGiven(List<Passage> found, String label, Value value) {
        if (!value.isAbsent()) {
            found.add(Passage.of(label, value));
        }
    }

    private static List<Passage> withheld(String why) {
        return List.of(new Passage("Withheld", why, "note"));
    }

    private static String explained(String what, String why) {
        return why.isEmpty() ? what : what + ": " + why;
    }
}
