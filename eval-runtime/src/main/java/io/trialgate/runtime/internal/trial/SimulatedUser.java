package io.trialgate.runtime.internal.trial;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.Case;
import io.trialgate.domain.Conversation;
import io.trialgate.domain.Finish;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Response;
import io.trialgate.domain.Task;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.runtime.internal.call.ModelCalls;
import io.trialgate.runtime.internal.call.RequestAlarm;
import io.trialgate.runtime.internal.load.LoadedSimulatedUser;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.transcript.Replies;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The simulated user of one trial. None of its faults is the target's, and none of its time. For one thread. */
final class SimulatedUser {
    private static final String NAME = "the simulated user";
    private static final String BEGIN = "(The chat is open, and the assistant is waiting. Write your first message.)";
    private static final String SILENCE = "(The assistant did not reply.)";

    private final LoadedSimulatedUser user;
    private final ModelCalls models;
    private final PendingTrial trial;
    private final EvidenceCollector collector;
    private final String instructions;

    /** The conversation from its side, on which the target is the user. */
    private final List<Message> messages = new ArrayList<>();

    /** The conversation as it was said, before the target's prompts could add to the user's words. */
    private final List<Message> transcript = new ArrayList<>();

    /** Its replies in this attempt. They are cached only once its graders have passed them, so that a resume can get others. */
    private final List<ModelCalls.Answer> answers = new ArrayList<>();

    SimulatedUser(LoadedSimulatedUser user, ModelCalls models, EvidenceCollector collector, String instructions) {
        this.user = user;
        this.models = models;
        this.trial = collector.trial();
        this.collector = collector;
        this.instructions = instructions;
    }

    /** Forgets the last attempt. */
    void restart() {
        messages.clear();
        transcript.clear();
        answers.clear();
    }

    /** Is told of a turn that the case scripted. An opening goes in its system message, as many models must hear a user first. */
    void addScriptedTurn(Task task) {
        Value named = task.input().get("input");
        List<Message> said =
                named.isText() ? List.of(Message.of(Role.USER, named.text())) : Replies.spokenIn(task.messages());
        String text = said.stream()
                .map(each ->
                        (said.size() == 1 ? "" : each.role() == Role.USER ? "You: " : "The assistant: ") + each.text())
                .collect(joining("\n\n"));
        transcript.addAll(said);
        messages.add(
                messages.isEmpty()
                        ? Message.of(
                                Role.SYSTEM,
                                user.prompt(instructions) + "\n\n# You began the chat with this\n\n" + text)
                        : Message.of(Role.ASSISTANT, text));
    }

    /** Is told the target's texts in one turn. */
    void hear(List<String> texts) {
        texts.forEach(text -> transcript.add(Message.of(Role.ASSISTANT, text)));
        messages.add(Message.of(Role.USER, texts.isEmpty() ? SILENCE : String.join("\n\n", texts)));
    }

    /** Its next message. */
    String speak() throws Failure, InterruptedException {
        boolean first = messages.isEmpty();
        if (first) {
            messages.addAll(List.of(Message.of(Role.SYSTEM, user.prompt(instructions)), Message.of(Role.USER, BEGIN)));
        }
        try {
            ModelCalls.Answer answer =
                    models.call(user.model(), Model.Request.of(messages), trial.callContext(), new RequestAlarm());
            collector.spent().addUserReply(answer.spend());
            Model.Reply reply = answer.reply();
            if (reply.finish() != Finish.COMPLETE) {
                throw Failure.environment(
                        reply.finish() == Finish.REFUSED
                                ? "it refused: " + Words.quote(reply.text())
                                : "its message was cut off");
            } else if (reply.text().isBlank() || !reply.toolCalls().isEmpty()) {
                throw Failure.environment(reply.toolCalls().isEmpty() ? "its message was empty" : "it called a tool");
            } else if (first && stops(reply.text())) {
                throw Failure.environment("it ended the conversation before it had said anything");
            }
            answers.add(answer);
            messages.add(reply.message());
            transcript.add(Message.of(Role.USER, reply.text()));
            return reply.text();
        } catch (Failure failure) {
            throw asOutage(failure);
        }
    }

    boolean stops(String message) {
        return user.stops().stream().anyMatch(message::contains);
    }

    int maxTurns() {
        return user.maxTurns();
    }

    /**
     * Has its graders judge a conversation in which it spoke, finished or not. They see its instructions as the input, and the
     * message that ended the conversation too.
     */
    void grade() throws Failure, InterruptedException {
        if (answers.isEmpty()) {
            return;
        }
        Response said = collector.conversation().toResponse();
        Conversation conversation = said.conversation();
        Response graded = said.withTranscript(transcript, collector.calls())
                .withConversation(new Conversation(List.of(), conversation.ending(), ""));
        Case task = trial.testCase()
                .withInputAndKey(Value.of(instructions), trial.testCase().expected());
        List<Failure> failures = new ArrayList<>();
        for (ConfiguredGrader grader : user.graders()) {
            JudgeSession judges = new JudgeSession(models, trial.callContext(), failures::add);
            Grade grade = TrialGrader.gradeUser(grader, task, graded, judges);
            collector.spent().addUserReply(grade.spend());
            judges.cacheReplies(List.of(grade));
            Optional<Failure> fatal = failures.stream()
                    .filter(failure -> failure.kind() == Failure.Kind.FATAL)
                    .findFirst();
            if (fatal.isPresent()) {
                throw asOutage(Failure.fatal("its judge: " + fatal.get().getMessage()));
            } else if (!grade.passed()) {
                throw asOutage(Failure.environment(
                        (grade.isResolved() ? "it failed its grader " : "it could not be graded by ") + grader.name()
                                + ": " + grade.reason()));
            }
        }
        for (ModelCalls.Answer answer : answers) {
            models.cache(answer);
        }
    }

    /** An outage, whatever its kind. The attempt is not made again for it, as the model's own retries are used up. */
    private static Failure asOutage(Failure failure) {
        String message = NAME + ": " + failure.getMessage();
        Failure outage = failure.kind() == Failure.Kind.FATAL
                ? Failure.fatal(message)
                : Failure.environment(message).withoutRetry();
        return failure.getCause() == null ? outage : outage.withCause(failure.getCause());
    }
}
