package io.trialgate.web;

import gg.jte.html.OwaspHtmlTemplateOutput;
import gg.jte.output.StringOutput;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.review.ReviewItem;
import io.trialgate.domain.review.ReviewItem.Kind;
import io.trialgate.domain.value.SafeText;
import io.trialgate.domain.value.Value;
import io.trialgate.pages.Passages;
import io.trialgate.pages.TrialHtml;
import io.trialgate.support.page.Passage;
import java.util.ArrayList;
import java.util.List;

/** An item's parts as HTML, as every page shows a trial. No text is cut short, since a reviewer answers for all of it. */
final class ReviewText {
    record Section(Kind kind, List<Passage> passages) {}

    private ReviewText() {}

    @SuppressWarnings("NullAway") // A template takes null for no interceptor.
    static Reply of(ReviewItem item) {
        StringOutput html = new StringOutput();
        JtereviewTextGenerated.render(
                new OwaspHtmlTemplateOutput(html), null, sections(item), new TrialHtml(attachment -> null));
        return Reply.text(200, "text/html", SafeText.lines(html.toString()));
    }

    /** The transcript and the tool calls become one timeline. */
    private static List<Section> sections(ReviewItem item) {
        List<Section> sections = new ArrayList<>();
        List<Message> messages = new ArrayList<>();
        List<ToolCall> calls = new ArrayList<>();
        for (ReviewItem.Part part : item.parts()) {
            switch (part.kind()) {
                case TRANSCRIPT -> messages.addAll(Message.listFrom(part.content()));
                case TOOL_CALLS -> part.content().items().forEach(call -> calls.add(ToolCall.from(call)));
                case OUTPUT -> sections.add(new Section(Kind.OUTPUT, List.of(Passage.of("", part.content()))));
                default -> sections.add(new Section(part.kind(), passages(part.content())));
            }
        }
        if (!messages.isEmpty() || !calls.isEmpty()) {
            sections.add(new Section(
                    messages.isEmpty() ? Kind.TOOL_CALLS : Kind.TRANSCRIPT, Passages.timeline(messages, calls)));
        }
        return sections;
    }

    /** Takes a chat, an object or a list apart, to be read more easily. */
    private static List<Passage> passages(Value content) {
        if (Message.isChat(content)) {
            return Passage.turns(Message.listFrom(content));
        }
        List<Passage> passages = new ArrayList<>();
        content.fields().forEach((name, field) -> passages.add(Passage.of(name, field)));
        content.items().forEach(each -> passages.add(Passage.of(String.valueOf(passages.size() + 1), each)));
        return passages.isEmpty() ? List.of(Passage.of("", content)) : passages;
    }
}
