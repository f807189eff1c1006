package io.trialgate.pages;

import gg.jte.html.HtmlContent;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.message.Attachment;
import io.trialgate.support.page.Passage;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A trial's text for a served page, with nothing cut. It needs page.css and text.css. For one page and one thread. */
@SuppressWarnings("NullAway") // A template takes null for no interceptor.
public final class TrialHtml {
    private final Previews previews;

    /** {@code downloads} gives the address of an attachment, or null if it has none. */
    public TrialHtml(Function<Attachment, @Nullable String> downloads) {
        this.previews = new Previews(downloads);
    }

    /** Violations, errors and grades. A violation links to its call in the {@link #timeline}. */
    public HtmlContent findings(TrialRecord record) {
        return anchored(Passages.findings(record));
    }

    /** The input and the answer key, less what the {@link #timeline} has. */
    public HtmlContent question(TrialRecord record) {
        return passages(Passages.questionBesideTimeline(record));
    }

    /** The output, or why the trial's text is withheld. */
    public HtmlContent answer(TrialRecord record) {
        return passages(Passages.answer(record));
    }

    /** The messages and calls in order. The calls have the anchors {@code call-1} and so on. */
    public HtmlContent timeline(TrialRecord record) {
        return anchored(Passages.timeline(record));
    }

    /** The rest of the case and of the evidence. */
    public HtmlContent background(TrialRecord record) {
        return passages(Passages.background(record));
    }

    /** The attachments that these parts show. */
    public static Stream<Attachment> attachments(TrialRecord record) {
        return Stream.concat(Passages.questionBesideTimeline(record).stream(), Passages.timeline(record).stream())
                .map(Passage::attachment)
                .filter(Objects::nonNull);
    }

    /** These passages and nothing else, with no anchors. */
    public HtmlContent passages(List<Passage> passages) {
        return html -> JtepassagesGenerated.render(html, null, passages, previews, "");
    }

    private HtmlContent anchored(List<Passage> passages) {
        return html -> JtepassagesGenerated.render(html, null, passages, previews, "call-");
    }
}
