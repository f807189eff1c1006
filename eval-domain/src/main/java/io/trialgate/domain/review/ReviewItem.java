package io.trialgate.domain.review;

import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a reviewer is shown of one trial. Nothing in it names the target or gives away a judge's verdict.
 *
 * @param key identifies the item, and tells the reviewer nothing
 * @param rubric the question to answer
 * @param parts in the order to read them; two outputs make a pair, in a random order
 * @param others other people's labels, when the reviewer is to settle their disagreement; otherwise empty
 * @param own this reviewer's latest label, if any
 * @param attachments the images and PDFs to look at. Where a part says {@code [attachment 1]}, it means the first
 */
public record ReviewItem(
        String key,
        String rubric,
        List<Part> parts,
        List<Label> others,
        @Nullable Label own,
        List<Attachment> attachments) {
    public ReviewItem {
        parts = List.copyOf(parts);
        others = List.copyOf(others);
        attachments = List.copyOf(attachments);
    }

    public ReviewItem(String key, String rubric, List<Part> parts, List<Label> others, @Nullable Label own) {
        this(key, rubric, parts, others, own, List.of());
    }

    /** The answers that a reviewer may give; none if there is no output to judge. */
    public List<Choice> choices() {
        long outputs = parts.stream().filter(part -> part.kind() == Kind.OUTPUT).count();
        if (outputs == 0) {
            return List.of();
        }
        return outputs == 1 ? List.of(Choice.PASS, Choice.FAIL) : List.of(Choice.FIRST, Choice.SECOND, Choice.TIE);
    }

    /** Pass or fail; or which of a pair is better, in the order in which they were shown. */
    public enum Choice {
        PASS,
        FAIL,
        FIRST,
        SECOND,
        TIE
    }

    /** What a part is, which decides its heading and its place on the page. */
    public enum Kind {
        INPUT,
        OUTPUT,
        REFERENCE,
        SOURCES,
        TRANSCRIPT,
        TOOL_CALLS,
        NOTICE
    }

    /** A named passage: text, chat messages, a list or any other data. */
    public record Part(Kind kind, Value content) {}

    /** A reviewer's label; the note is empty if they left none. */
    public record Label(String reviewer, Choice choice, String note) {}
}
