package io.trialgate.support.page;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Conversation;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Response;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A trial's conversation in the order in which a person reads it, for the terminal and every report. */
public final class ConversationView {
    private static final int MAX_REPEATED_GRADES = 3;

    private final TrialRecord record;
    private final Case testCase;
    private final List<Message> messages;
    private final List<ToolCall> calls;
    private final Conversation conversation;
    private final Map<String, Integer> turnOfGrader;

    private ConversationView(TrialRecord record, Case testCase) {
        Response said = record.evidence().said().orElse(Response.of(null));
        this.record = record;
        this.testCase = testCase;
        this.messages = requireNonNullElse(said.messages(), List.of());
        List<ToolCall> all = record.evidence().toolCalls();
        this.calls = all.subList(EarlierAttempts.calls(record.evidence()), all.size());
        this.conversation = said.conversation();
        this.turnOfGrader = testCase.script().turnsByGrader();
    }

    /** Empty if the case is no conversation, or its text is withheld. */
    public static Optional<ConversationView> of(TrialRecord record) {
        Case testCase = record.testCase();
        return testCase == null || testCase.script().isEmpty()
                ? Optional.empty()
                : Optional.of(new ConversationView(record, testCase));
    }

    /** The trial that it shows. */
    public TrialRecord record() {
        return record;
    }

    /** Such as "3 turns"; it counts those that were answered. */
    public String length() {
        return Words.count(conversation.replies().size(), "turn");
    }

    /** What the simulated user was told, if the case has one, and the case's attachments. */
    public List<Passage> instructions() {
        String instructions = testCase.script().userInstructions();
        return Stream.concat(
                        Stream.ofNullable(instructions).map(text -> new Passage("Instructions", text, "system")),
                        Passage.attachmentsOf(testCase.task()).stream())
                .toList();
    }

    /** The grades to list apart from the turns: those of the whole conversation, and again the first few that turns did not pass. */
    public List<NamedGrade> mainGrades() {
        List<NamedGrade> grades = record.trial().grades();
        return Stream.concat(
                        grades.stream().filter(each -> !turnOfGrader.containsKey(each.grader())),
                        grades.stream()
                                .filter(each -> turnOfGrader.containsKey(each.grader()))
                                .filter(each ->
                                        !each.grade().passed() && each.grade().verdict() != Grade.Verdict.SKIPPED)
                                .limit(MAX_REPEATED_GRADES))
                .toList();
    }

    /** Each turn with its calls, answer key and grades; how it ended; and the calls of earlier attempts. */
    public List<Passage> turns(CallDescriber describeCall, Function<NamedGrade, Passage> describeGrade) {
        Map<Integer, List<NamedGrade>> grades = record.trial().grades().stream()
                .filter(each -> turnOfGrader.containsKey(each.grader()))
                .collect(groupingBy(each -> turnOfGrader.getOrDefault(each.grader(), 0)));
        List<Passage> passages = new ArrayList<>();
        int turns = Math.max(begun(), testCase.scriptedTasks().size());
        for (int turn = 0; turn < turns; turn++) {
            passages.addAll(turn < begun() ? played(turn, describeCall) : List.of(unsent(turn)));
            expected(turnKey(turn)).ifPresent(passages::add);
            grades.getOrDefault(turn, List.of()).forEach(each -> passages.add(describeGrade.apply(each)));
        }
        if (!conversation.stopMessage().isEmpty()) {
            passages.add(new Passage("User stops", conversation.stopMessage(), "asked turn"));
        }
        passages.add(new Passage("Ending", ending(), "note turn"));
        if (!testCase.expected().equals(turnKey(testCase.script().turns().size() - 1))) {
            expected(testCase.expected()).ifPresent(passages::add);
        }
        passages.addAll(EarlierAttempts.of(record.evidence(), describeCall));
        return passages;
    }

    /** How many turns were sent to the target. The last may have had no reply. */
    private int begun() {
        int answered = conversation.replies().size();
        return messages.size() > before(answered, Conversation.Reply::messages) ? answered + 1 : answered;
    }

    private List<Passage> played(int turn, CallDescriber describeCall) {
        List<Message> said = slice(messages, turn, Conversation.Reply::messages);
        int first = EarlierAttempts.calls(record.evidence())
                + Math.min(before(turn, Conversation.Reply::toolCalls), calls.size());
        List<Passage> passages = new ArrayList<>(TurnPassages.ofTurn(
                turn + 1, said, slice(calls, turn, Conversation.Reply::toolCalls), describeCall.from(first)));
        if (turn < conversation.replies().size()
                && said.stream().noneMatch(message -> message.role() == Role.ASSISTANT)) {
            passages.add(new Passage("Assistant", "", "prose"));
        }
        return passages;
    }

    /** One turn's part of the messages or the calls. The last turn takes all the rest, such as a call after its reply. */
    private <T> List<T> slice(List<T> all, int turn, Function<Conversation.Reply, Integer> soFar) {
        int end = turn == begun() - 1 ? all.size() : Math.min(before(turn + 1, soFar), all.size());
        return all.subList(Math.min(before(turn, soFar), end), end);
    }

    private int before(int turn, Function<Conversation.Reply, Integer> soFar) {
        return turn == 0 ? 0 : soFar.apply(conversation.replies().get(turn - 1));
    }

    private Passage unsent(int turn) {
        Value input = turn == 0
                ? testCase.task().input()
                : testCase.script().turns().get(turn).input();
        return new Passage("Not sent", Passage.of("", input).text(), "note turn");
    }

    private Value turnKey(int turn) {
        return turn >= 0 && turn < testCase.script().turns().size()
                ? testCase.script().turns().get(turn).expected()
                : Value.MISSING;
    }

    private static Optional<Passage> expected(Value key) {
        return key.isAbsent() ? Optional.empty() : Optional.of(Passage.of("Expected", key));
    }

    private String ending() {
        if (conversation.ending() == null) {
            return begun() == 0
                    ? "The conversation did not begin."
                    : begun() > conversation.replies().size()
                            ? "Unfinished: turn " + begun() + " had no reply."
                            : "Unfinished after " + length() + ".";
        }
        return switch (conversation.ending()) {
                    case SCRIPT -> "The script ended";
                    case USER -> "The simulated user stopped";
                    case TOOL -> "A tool ended it";
                }
                + " after " + length() + ".";
    }
}
