package io.trialgate.pages;

import gg.jte.html.HtmlContent;
import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.RunView;
import io.trialgate.support.page.ConversationView;
import io.trialgate.support.page.Passage;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A case that did worse than in the baseline: a trial that passed then, beside one that fails now. */
public record RegressedCase(String suite, String id, String excerpt, List<Passage> question, Side before, Side after) {
    private static final int MOST_TEXT = 8000;
    private static final int LONGEST_EXCERPT = 160;

    record Side(String tally, List<Passage> passages) {}

    static RegressedCase of(RunView.Regression regression) {
        TrialRecord now = pick(regression.trials(), Status::isFailure);
        List<Passage> question = new TextBudget(MOST_TEXT)
                .fit(ConversationView.of(now)
                        .map(ConversationView::instructions)
                        .orElseGet(() -> Passages.question(now)));
        String excerpt =
                Words.shorten(question.isEmpty() ? now.cause() : question.get(0).text(), LONGEST_EXCERPT);
        return new RegressedCase(
                now.suite(),
                now.label().id(),
                excerpt,
                question,
                before(regression, now),
                side(regression.trials(), now));
    }

    /** The question, and the baseline's output beside this run's. */
    @SuppressWarnings("NullAway") // A template takes null for no interceptor.
    public static HtmlContent bothOutputs(RunView.Regression regression) {
        return html -> JteregressedGenerated.render(html, null, of(regression), new Previews());
    }

    RegressedCase heldBy(Previews previews) {
        return new RegressedCase(
                suite,
                id,
                excerpt,
                previews.hold(question),
                new Side(before.tally, previews.hold(before.passages)),
                new Side(after.tally, previews.hold(after.passages)));
    }

    private static Side before(RunView.Regression regression, TrialRecord now) {
        if (!regression.baseline().isEmpty()) {
            return side(regression.baseline(), pick(regression.baseline(), Status.PASSED::equals));
        }
        String why = now.disclosure() == TrialRecord.Disclosure.SHOWN
                ? "The baseline is not a run in this store. An exported baseline holds scores and no outputs."
                : "This case's text is withheld, and so is the baseline's.";
        return new Side("", List.of(new Passage("No output", why, "note")));
    }

    private static Side side(List<TrialRecord> trials, TrialRecord shown) {
        long passed =
                trials.stream().filter(trial -> trial.status() == Status.PASSED).count();
        String tally = trials.size() == 1
                ? Words.of(shown.status()).replace('_', ' ')
                : passed + " of " + trials.size() + " passed; trial "
                        + shown.trial().number() + " shown";
        return new Side(tally, passages(shown));
    }

    private static List<Passage> passages(TrialRecord trial) {
        TextBudget budget = new TextBudget(MOST_TEXT);
        Optional<ConversationView> conversation = ConversationView.of(trial);
        if (conversation.isPresent()) {
            // The grades come last, so that the turns of both sides begin level.
            return budget.fitConversation(
                    Stream.concat(Passages.turns(conversation.get()).stream(), Passages.findings(trial).stream())
                            .toList());
        }
        return budget.fit(Stream.of(Passages.answer(trial), Passages.findings(trial), Passages.calls(trial))
                .flatMap(List::stream)
                .toList());
    }

    private static TrialRecord pick(List<TrialRecord> trials, Predicate<Status> wanted) {
        return trials.stream()
                .filter(trial -> wanted.test(trial.status()))
                .findFirst()
                .orElse(trials.get(0));
    }
}
