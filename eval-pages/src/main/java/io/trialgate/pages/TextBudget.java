package io.trialgate.pages;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import io.trialgate.domain.value.Words;
import io.trialgate.support.page.Passage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** How much text one entry of the page may take. What does not fit is cut, and says so. */
public final class TextBudget {
    private static final int LONGEST_PASSAGE = 8000;
    private static final int LONGEST_RESULT = 1500;
    private static final int MARKUP = 50;

    private final int most;
    private final int longest;
    private int used;

    public TextBudget(int most) {
        this(most, LONGEST_PASSAGE);
    }

    /** A budget in which no passage has more than about {@code longest} characters. */
    public TextBudget(int most, int longest) {
        this.most = most;
        this.longest = longest;
    }

    /** Keeps the first passages. */
    List<Passage> fit(List<Passage> passages) {
        return fit(passages, place -> place);
    }

    /** Keeps the beginning and the end of a conversation, and what is around its first failing grade. */
    public List<Passage> fitConversation(List<Passage> passages) {
        int last = passages.size() - 1;
        int failure = Math.max(0, Lists.transform(passages, Passage::style).indexOf("fail"));
        return fit(passages, place -> Ints.min(place, last - place, Math.abs(place - failure)));
    }

    /** Keeps the passages of the lowest ranks, in their order, with a note in each gap. */
    private List<Passage> fit(List<Passage> passages, ToIntFunction<Integer> rank) {
        SortedMap<Integer, Passage> kept = new TreeMap<>();
        for (int place : IntStream.range(0, passages.size())
                .boxed()
                .sorted(Comparator.comparingInt(rank))
                .toList()) {
            if (used >= most) {
                break;
            }
            Passage passage = passages.get(place);
            Passage cut =
                    passage.cut(passage.style().startsWith("result") ? Math.min(longest, LONGEST_RESULT) : longest);
            used += cut.text().length() + MARKUP;
            kept.put(place, cut);
        }
        List<Passage> shown = new ArrayList<>();
        int next = 0;
        for (Map.Entry<Integer, Passage> each : kept.entrySet()) {
            noteGap(shown, each.getKey() - next);
            shown.add(each.getValue());
            next = each.getKey() + 1;
        }
        noteGap(shown, passages.size() - next);
        return shown;
    }

    private static void noteGap(List<Passage> shown, int missing) {
        if (missing > 0) {
            shown.add(new Passage(
                    "Left out",
                    Words.number(missing) + " more, for length. 'trialgate trials --json' prints them all.",
                    "note"));
        }
    }

    int used() {
        return used;
    }
}
