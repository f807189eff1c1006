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
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** How much text one entry of the page may take. What does not fit is cut, and says so. */
public final class TextBudget {
    private static final int MAX_PASSAGE_LENGTH = 8000;
    private static final int MAX_RESULT_LENGTH = 1500;
    private static final int MAX_PAGE_RESULT_LENGTH = 4000;
    private static final int MARKUP = 50;

    private final int most;
    private final int longest;
    private final int longestResult;
    private final UnaryOperator<Passage> prepare;
    private final ToIntFunction<Passage> size;
    private int used;

    /** A budget for a page. */
    public TextBudget(int most) {
        this(most, MAX_PASSAGE_LENGTH, MAX_PAGE_RESULT_LENGTH, RichText::indented, TextBudget::sizeOnPage);
    }

    /** A budget for plain text, in which no passage has more than about {@code longest} characters. */
    public TextBudget(int most, int longest) {
        this(
                most,
                longest,
                MAX_RESULT_LENGTH,
                passage -> passage,
                passage -> passage.text().length() + MARKUP);
    }

    private TextBudget(
            int most, int longest, int longestResult, UnaryOperator<Passage> prepare, ToIntFunction<Passage> size) {
        this.most = most;
        this.longest = longest;
        this.longestResult = Math.min(longest, longestResult);
        this.prepare = prepare;
        this.size = size;
    }

    /** A budget for a page, which one passage may use up. */
    static TextBudget ofCell(int most) {
        return new TextBudget(most, most, MAX_RESULT_LENGTH, RichText::indented, TextBudget::sizeOnPage);
    }

    private static int sizeOnPage(Passage passage) {
        return RichText.of(passage).size() + passage.remark().length() + 2 * MARKUP;
    }

    /** Keeps the first passages. */
    List<Passage> fit(List<Passage> passages) {
        return fit(passages, place -> place);
    }

    /** Keeps the beginning and the end of a conversation, its violating calls, and what is around the first of them or its first failing grade. */
    public List<Passage> fitConversation(List<Passage> passages) {
        int last = passages.size() - 1;
        List<String> styles = Lists.transform(passages, Passage::style);
        int violation = styles.indexOf(CallPassages.VIOLATING);
        int failure = violation >= 0 ? violation : Math.max(0, styles.indexOf("fail"));
        return fit(
                passages,
                place -> styles.get(place).equals(CallPassages.VIOLATING)
                        ? 0
                        : Ints.min(place, last - place, Math.abs(place - failure)));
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
            Passage passage = prepare.apply(passages.get(place));
            Passage cut = passage.cut(passage.style().startsWith("result") ? longestResult : longest);
            used += size.applyAsInt(cut);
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
