package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Texts;
import io.trialgate.domain.value.Words;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the one choice that a text settles on. A hedge, a conflict or a word that looks like a letter is none. */
final class ChoiceReader {
    /** Which conclusion counts when a text has several. */
    enum Pick {
        FIRST,
        LAST
    }

    /** How much of the text after a conclusion, or of a text that has none, is read. */
    private static final int REACH = 2000;

    private static final Pattern NEGATED = Pattern.compile("(?i)[ *]*+not\\b");
    private static final Pattern NEXT_QUESTION =
            Pattern.compile("(?i)\\n[#* ]*+(?:question|q|problem|問題|问题|题目|문제|질문) ?\\d*+[:.]");

    /** The words before a conclusion that make it the writer's own, so that it replaces an earlier one. */
    private static final Pattern OWN_LEAD_IN = Pattern.compile("(?i)(?:" + AnswerMarker.CORRECTION
            + "|[^\\p{L}]|(?:the|my|our|final|correct|right|best|most|likely|appropriate|accurate|so|thus|therefore|hence"
            + "|then|but|however|i|think|believe|in|conclusion|summary|text|textbf|mathbf)\\b"
            + "|したがって|よって|最終的?な?|正しい|所以|因此|综上所述|故|最终|正确|的|따라서|그러므로|최종)*+");

    private static final Pattern JOINED =
            Pattern.compile("(?i)(?:\\b(?:or|and)\\b|[或和と]|または|또는)[^\\p{L}]*+(?:the )?$|\\}[^\\p{L}]*+$");

    private final ChoiceSyntax syntax;
    private final Pick pick;

    ChoiceReader(ChoiceSyntax syntax, Pick pick) {
        this.syntax = syntax;
        this.pick = pick;
    }

    /** What the picked conclusion says, or the whole text if it has none. */
    static String statement(Pick pick, String written) {
        String text = plain(written);
        List<AnswerMarker> all = AnswerMarker.allIn(text);
        return (all.isEmpty() ? text : all.get(index(pick, all)).content()).strip();
    }

    Optional<String> read(String written) {
        String whole = plain(written);
        String text = pick == Pick.FIRST ? NEXT_QUESTION.split(whole, 2)[0] : whole;
        List<AnswerMarker> all = new ArrayList<>(AnswerMarker.allIn(text));
        all.removeIf(each ->
                NEGATED.matcher(text).region(each.start(), text.length()).lookingAt()
                        && choiceOf(each).isEmpty());
        if (all.isEmpty()) {
            return withoutConclusion(text);
        }
        int picked = index(pick, all);
        // In "Answer: \boxed{B}", the box is what the phrase says.
        if (picked + 1 < all.size() && introduces(all.get(picked), all.get(picked + 1))) {
            picked++;
        }
        AnswerMarker conclusion = all.get(picked);
        String rest = plainFrom(text, conclusion.start());
        Optional<String> found = choiceOf(conclusion)
                .or(() -> conclusion.isEnclosed() ? Optional.empty() : ifAllSame(syntax.declared(rest)));
        if (picked > 0 && conflict(all.get(picked - 1), conclusion)) {
            return Optional.empty();
        } else if (picked + 1 < all.size()
                && all.get(picked + 1).isInSentenceOf(conclusion)
                && conflict(conclusion, all.get(picked + 1))) {
            return Optional.empty();
        }
        return found.filter(choice -> isNotRetracted(choice, rest));
    }

    private Optional<String> choiceOf(AnswerMarker conclusion) {
        String content = ChoiceSyntax.withoutMarkup(conclusion.content());
        if (!conclusion.isEnclosed()) {
            return syntax.atStart(content);
        }
        boolean isFormula = conclusion.form() == AnswerMarker.Form.BOX && !syntax.startsWithLabel(content);
        return isFormula
                ? Optional.empty()
                : syntax.atStart(content)
                        .filter(choice -> syntax.atStart(plainFrom(conclusion.text(), conclusion.start()))
                                .isPresent());
    }

    /** Whether two conclusions differ, and the later one does not plainly replace the earlier. */
    private boolean conflict(AnswerMarker earlier, AnswerMarker later) {
        if (introduces(earlier, later)) {
            return false;
        }
        String leadIn = later.leadIn();
        boolean isJoined =
                later.isInSentenceOf(earlier) && JOINED.matcher(leadIn).find();
        boolean replaces =
                !isJoined && (later.isEnclosed() || OWN_LEAD_IN.matcher(leadIn).matches());
        if (replaces) {
            return false;
        }
        Optional<String> first = choiceOf(earlier);
        return first.isEmpty()
                ? isJoined
                : ifAllSame(List.of(first, choiceOf(later))).isEmpty();
    }

    /** Reads a text that begins with its choice, ends with it on a line of its own, or says which one is correct. */
    private Optional<String> withoutConclusion(String text) {
        String head = plainFrom(text, 0);
        String tail = plainFrom(text, Math.max(0, text.length() - REACH));
        List<Optional<String>> named = new ArrayList<>(syntax.declared(tail));
        if (syntax.startsWithLabel(head)
                && (head.indexOf('\n') < 0
                        || syntax.atStart(head).filter(syntax::isKnownChoice).isPresent())) {
            head.lines()
                    .takeWhile(line -> !line.startsWith("Explanation"))
                    .filter(syntax::startsWithLabel)
                    .map(syntax::atStart)
                    .forEach(named::add);
        } else if (named.isEmpty()) {
            String lastLine = ChoiceSyntax.bare(tail.substring(tail.lastIndexOf('\n') + 1));
            if (lastLine.length() == 1 && syntax.isChoice(lastLine)) {
                tail.lines()
                        .map(ChoiceSyntax::bare)
                        .filter(line -> line.length() == 1)
                        .map(syntax::atStart)
                        .forEach(named::add);
            }
        }
        return ifAllSame(named).filter(choice -> isNotRetracted(choice, tail));
    }

    private boolean isNotRetracted(String choice, String rest) {
        return !syntax.retracts(choice, rest);
    }

    /** The choice, if all are the same one. */
    private static Optional<String> ifAllSame(List<Optional<String>> choices) {
        return choices.stream()
                .findFirst()
                .flatMap(first -> first)
                .filter(first -> choices.stream()
                        .allMatch(each -> each.filter(first::equalsIgnoreCase).isPresent()));
    }

    private static boolean introduces(AnswerMarker phrase, AnswerMarker next) {
        return ChoiceSyntax.withoutMarkup(phrase.text().substring(phrase.start(), next.at()))
                .isEmpty();
    }

    private static int index(Pick pick, List<AnswerMarker> all) {
        return pick == Pick.FIRST ? 0 : all.size() - 1;
    }

    private static String plainFrom(String text, int start) {
        return ChoiceSyntax.withoutMarkup(
                Words.shorten(text.substring(start, Math.min(text.length(), start + REACH + 1)), REACH));
    }

    private static String plain(String written) {
        return Texts.normalized(AnswerMarker.withoutReasoning(written), Normalizer.Form.NFKC);
    }
}
