package io.trialgate.pages;

import gg.jte.html.HtmlContent;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.message.Attachment;
import io.trialgate.support.page.Passage;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A trial's text for a served page, with nothing cut. It needs page.css and text.css. For one page and one thread. */
@SuppressWarnings("NullAway") // A template takes null for no interceptor.
public final class TrialHtml {
    private final Previews previews;

    /** {@code downloads} gives the address of an attachment, or null if it has none. */
    public TrialHtml(Function<Attachment, @Nullable String> downloads) {
        this.previews = new Previews(downloads);
    }

    /** The grades, the input and output, and the timeline, whose calls have the anchors {@code call-1} and so on. */
    public HtmlContent whole(TrialRecord record) {
        TrialBody body = TrialBody.of(record, TextBudget.unlimited(), previews);
        return html -> JtetrialbodyGenerated.render(html, null, body, previews, "call-");
    }

    /** These passages and nothing else, with no anchors. */
    public HtmlContent passages(List<Passage> passages) {
        return html -> JtepassagesGenerated.render(html, null, passages, previews, "");
    }
}
