package io.trialgate.pages;

import gg.jte.html.HtmlContent;
import io.trialgate.ports.Timeline;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The charts and the list of some of an eval's runs, for the file and the served page.
 *
 * @param firstNumber the number of the oldest of these runs
 * @param earlier the run before that one, which is not shown
 */
public record HistoryView(Timeline history, long firstNumber, Optional<Timeline.Entry> earlier, Links links) {
    /** The sections of the page. */
    @SuppressWarnings("NullAway") // A template takes null for no interceptor.
    public HtmlContent sections() {
        return html -> JtehistorysectionsGenerated.render(html, null, this);
    }

    List<HistoryEntry> steps() {
        List<Timeline.Entry> runs = history.runs();
        return IntStream.range(0, runs.size())
                .mapToObj(i -> new HistoryEntry(
                        i + 1, firstNumber + i, runs.get(i), i == 0 ? earlier.orElse(runs.get(0)) : runs.get(i - 1)))
                .toList();
    }

    boolean isServed() {
        return links.evals() != null;
    }

    static String tone(Timeline.Event.Kind kind) {
        return switch (kind) {
            case PROMOTED -> "pass";
            case EXPIRED -> "open";
            case REVOKED -> "fail";
        };
    }

    static String sign(Timeline.Event.Kind kind) {
        return switch (kind) {
            case PROMOTED -> "▲";
            case EXPIRED -> "△";
            case REVOKED -> "⊘";
        };
    }
}
