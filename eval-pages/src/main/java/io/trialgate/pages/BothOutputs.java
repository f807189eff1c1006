package io.trialgate.pages;

import gg.jte.html.HtmlContent;
import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.support.page.Passage;
import java.util.List;
import java.util.stream.Stream;

/** A regressed trial's output and grades beside the baseline's, cut to size for a list that links to the whole trial. */
public final class BothOutputs {
    private static final int MAX_TEXT = 8000;
    private static final Passage NO_BASELINE = new Passage(
            "No output", "The baseline is not a run in this store, or this case's text is withheld.", "note");

    private BothOutputs() {}

    /** Of the baseline's trials, it shows one that passed. */
    @SuppressWarnings("NullAway") // A template takes null for no interceptor.
    public static HtmlContent of(TrialRecord trial, List<TrialRecord> baseline) {
        List<Passage> question = new TextBudget(MAX_TEXT).fitConversation(Passages.question(trial));
        List<Passage> before = baseline.stream()
                .filter(each -> each.status() == Status.PASSED)
                .findFirst()
                .map(BothOutputs::side)
                .orElse(List.of(NO_BASELINE));
        return html -> JtebothoutputsGenerated.render(html, null, question, before, side(trial), new Previews());
    }

    private static List<Passage> side(TrialRecord trial) {
        return Stream.of(Passages.answer(trial), Passages.findings(trial))
                .flatMap(part -> new TextBudget(MAX_TEXT).fit(part).stream())
                .map(passage -> passage.ofCall(0))
                .toList();
    }
}
