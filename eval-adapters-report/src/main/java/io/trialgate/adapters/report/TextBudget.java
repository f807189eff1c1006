package io.trialgate.adapters.report;

import io.trialgate.domain.value.Words;
import io.trialgate.support.page.Passage;
import java.util.ArrayList;
import java.util.List;

/** How much text one entry of the page may take. What does not fit is cut, and says so. */
final class TextBudget {
    private static final int LONGEST_PASSAGE = 8000;
    private static final int LONGEST_RESULT = 1500;
    private static final int MARKUP = 50;

    private final int most;
    private int used;

    TextBudget(int most) {
        this.most = most;
    }

    List<Passage> fit(List<Passage> passages) {
        List<Passage> kept = new ArrayList<>();
        for (Passage passage : passages) {
            if (used >= most) {
                kept.add(new Passage(
                        "Left out",
                        Words.number(passages.size() - kept.size())
                                + " more, for length. 'trialgate trials --json' prints them all.",
                        "note"));
                break;
            }
            Passage cut = passage.cut(passage.style().startsWith("result") ? LONGEST_RESULT : LONGEST_PASSAGE);
            used += cut.text().length() + MARKUP;
            kept.add(cut);
        }
        return kept;
    }

    int used() {
        return used;
    }
}
