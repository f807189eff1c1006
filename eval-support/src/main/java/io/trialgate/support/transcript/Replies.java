package io.trialgate.support.transcript;

import static java.util.Objects.requireNonNullElse;

import io.trialgate.domain.Response;
import io.trialgate.domain.Task;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import java.util.ArrayList;
import java.util.List;

/** Picks what the target said out of a response's transcript. */
public final class Replies {
    private Replies() {}

    /** Every text of the assistant's, without its reasoning. Those that the task's own chat history holds are not its words. */
    public static List<String> of(Task task, Response response) {
        List<Message> messages = requireNonNullElse(response.messages(), List.of());
        List<Message> given = task.isChat() ? task.messages() : List.of();
        List<String> history = textsIn(given);
        List<String> texts = textsIn(messages);
        boolean repeatsHistory = texts.size() > history.size()
                && texts.subList(0, history.size()).equals(history);
        List<String> replies = new ArrayList<>(texts.subList(repeatsHistory ? history.size() : 0, texts.size()));
        String output = response.output().text();
        if (!output.isBlank()
                && (replies.isEmpty()
                        || !replies.get(replies.size() - 1).strip().equals(output.strip()))) {
            replies.add(output);
        }
        return replies;
    }

    /** The texts of the assistant's among these messages, without its reasoning. */
    public static List<String> textsIn(List<Message> messages) {
        return messages.stream()
                .filter(message -> message.role() == Role.ASSISTANT)
                .map(Replies::spoken)
                .filter(text -> !text.isBlank())
                .toList();
    }

    /** What both sides of a conversation said before its last reply, with images and no tool calls. Empty if it is no conversation. */
    public static List<Message> before(Response response) {
        List<Message> messages = response.messages();
        if (messages == null || response.conversation().replies().isEmpty()) {
            return List.of();
        }
        List<Message> said = messages.stream()
                .flatMap(message -> withImages(message).stream())
                .toList();
        int last = said.size() - 1;
        boolean endsInReply = last >= 0
                && said.get(last).role() == Role.ASSISTANT
                && said.get(last).text().strip().equals(response.output().text().strip());
        return endsInReply ? said.subList(0, last) : said;
    }

    /** The texts of the user's and the assistant's, without system messages, reasoning and tool calls. */
    public static List<Message> spokenIn(List<Message> messages) {
        return messages.stream()
                .filter(message -> message.role() == Role.USER || message.role() == Role.ASSISTANT)
                .map(message -> Message.of(message.role(), spoken(message)))
                .filter(message -> !message.text().isBlank())
                .toList();
    }

    private static List<Message> withImages(Message message) {
        List<Attachment> images = message.role() == Role.USER ? imagesIn(List.of(message)) : List.of();
        return images.isEmpty()
                ? spokenIn(List.of(message))
                : List.of(Message.of(Role.USER, message.text()).with(images));
    }

    /** The images and PDFs that these messages hold. */
    public static List<Attachment> imagesIn(List<Message> messages) {
        return messages.stream()
                .flatMap(message -> message.parts().stream())
                .flatMap(part -> NumberedAttachments.in(part).stream())
                .toList();
    }

    private static String spoken(Message message) {
        return message.role() == Role.ASSISTANT
                ? ThinkTags.split(message.text(), true).answer()
                : message.text();
    }
}
