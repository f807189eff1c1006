package io.trialgate.runtime.internal.trial;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import io.trialgate.domain.Conversation;
import io.trialgate.domain.Ending;
import io.trialgate.domain.Response;
import io.trialgate.domain.Task;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Usage;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.support.transcript.Transcript;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins the turns of one attempt into one transcript and one response. Thread-safe. */
final class ConversationLog {
    private final List<Message> messages = new ArrayList<>();
    private final List<ToolCall> reportedCalls = new ArrayList<>();
    private final List<Conversation.Reply> replies = new ArrayList<>();
    private final List<Usage> usages = new ArrayList<>();
    private final RepeatedHistory history = new RepeatedHistory();
    private List<Message> unanswered = List.of();
    /** The longest of the turns' times to their first token; null once a turn has none. */
    private @Nullable Duration firstToken = Duration.ZERO;

    private List<Attachment> attachments = List.of();
    private boolean callsUnknown;
    private @Nullable Ending ending;
    private String stopMessage = "";

    /** Notes the user's side of the next turn. */
    synchronized void ask(Task task) {
        unanswered = task.messages();
        attachments = task.attachments();
    }

    /**
     * Notes the target's side of that turn, and returns the messages that it added.
     *
     * @param servedCalls how many calls Trialgate has carried out so far; empty if it serves no tools
     * @param sound false if the environment broke during the turn, whose reply is then kept and never graded
     */
    synchronized List<Message> answer(Response response, OptionalInt servedCalls, boolean sound) {
        List<Message> reported = requireNonNullElse(response.messages(), List.of());
        int repeated = history.repeatedIn(reported, unanswered, messages);
        List<Message> added = new ArrayList<>(reported.subList(repeated, reported.size()));
        added.removeIf(each -> each.role().isInstruction());
        keepAttachments(added);
        // The target's own form of the user's message, such as a filled-in prompt, stands for the task.
        if (added.isEmpty() || added.get(0).role() != Role.USER) {
            added.addAll(0, unanswered);
        } else {
            added.addAll(
                    0,
                    unanswered.stream()
                            .takeWhile(each -> each.role().isInstruction())
                            .toList());
        }
        String said = Transcript.lastAssistantText(added);
        // An output that was taken from a whole transcript is an earlier turn's, if the assistant wrote nothing in this
        // one.
        boolean stale = said.isEmpty() && response.output().text().equals(Transcript.lastAssistantText(reported));
        Value output = stale ? Value.of("") : response.output();
        if (!output.text().isBlank() && !said.strip().equals(output.text().strip())) {
            added.add(Message.of(Role.ASSISTANT, output.text()));
        }
        messages.addAll(added);
        unanswered = List.of();
        callsUnknown |= response.toolCalls() == null;
        requireNonNullElse(response.toolCalls(), List.<ToolCall>of()).stream()
                .skip(reported.subList(0, repeated).stream()
                        .mapToLong(each -> each.parts(Part.ToolCall.class).size())
                        .sum())
                .forEach(reportedCalls::add);
        Optional.ofNullable(response.usage()).ifPresent(usages::add);
        Duration wait = response.firstToken();
        firstToken = firstToken == null || wait == null ? null : Comparators.max(firstToken, wait);
        if (sound) {
            replies.add(new Conversation.Reply(
                    output,
                    response.retrieved(),
                    response.details(),
                    messages.size(),
                    servedCalls.orElse(reportedCalls.size())));
        }
        return added;
    }

    /** A target may report the user's message as text alone, and its later turns must still be given the attachments. */
    private void keepAttachments(List<Message> added) {
        if (!attachments.isEmpty()
                && !added.isEmpty()
                && added.get(0).role() == Role.USER
                && added.stream().allMatch(each -> each.parts(Part.Media.class).isEmpty())) {
            added.set(0, added.get(0).with(attachments));
        }
    }

    /** Notes the calls that a turn reported although it failed. They may repeat those of the earlier turns. */
    synchronized void addCallsOfFailedTurn(List<ToolCall> calls) {
        boolean repeats = calls.size() >= reportedCalls.size()
                && calls.subList(0, reportedCalls.size()).equals(reportedCalls);
        reportedCalls.addAll(calls.subList(repeats ? reportedCalls.size() : 0, calls.size()));
    }

    /** The transcript, with the user's message that is not answered yet. */
    synchronized List<Message> messages() {
        return Stream.concat(messages.stream(), unanswered.stream()).toList();
    }

    /** The calls that the target says it made. */
    synchronized List<ToolCall> reportedCalls() {
        return List.copyOf(reportedCalls);
    }

    /** Notes how it ended, and the simulated user's last message if that ended it. */
    synchronized void end(Ending ending, String stopMessage) {
        this.ending = ending;
        this.stopMessage = stopMessage;
    }

    /** All the turns as one response, whose output is the last reply. */
    synchronized Response toResponse() {
        return toResponse(callsUnknown ? null : reportedCalls);
    }

    /** The same with these tool calls. */
    synchronized Response toResponse(@Nullable List<ToolCall> calls) {
        Conversation.Reply last = replies.isEmpty()
                ? new Conversation.Reply(Value.MISSING, Value.MISSING, Value.MISSING, 0, 0)
                : replies.get(replies.size() - 1);
        return new Response(
                last.output(),
                messages(),
                calls,
                last.retrieved(),
                last.details(),
                usages.size() < replies.size()
                        ? null
                        : usages.stream().reduce(Usage::plus).orElse(null),
                null,
                replies.isEmpty() ? null : firstToken,
                new Conversation(replies, ending, stopMessage));
    }
}
