package io.trialgate.grader.deterministic;

import com.google.common.base.CharMatcher;
import io.trialgate.support.json.Json;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the number that a text gives as its answer: the one that it states as such, or else its last. If that one
 * cannot be read whole, there is none; an earlier number never takes its place.
 */
final class NumberReader {
    /** How many characters on each side of a number are looked at, not counting digits and spaces before it. */
    private static final int REACH = 48;

    private static final CharMatcher ASCII_DIGIT = CharMatcher.inRange('0', '9');

    /** The kinds of token that tell a sentence from a bare formula. */
    private static final CharMatcher PROSE = CharMatcher.anyOf("wiL:");

    /** How most texts end. Nothing can bear on such a number, and reading it without tokens is several times quicker. */
    private static final Pattern PLAIN_ENDING =
            Pattern.compile("(?:[^\\n]*+\\n)*+([a-z]{4,}+|is|[a-zA-Z]++:|####)\\.? \\$?"
                    + "(-?(?:[1-9]\\d{0,2}(?:,\\d{3}){1,9}|\\d{1,30}+)(?:\\.\\d{1,30}+)?)\\.?");

    private static final Pattern CORRECTION = Pattern.compile(AnswerMarker.CORRECTION);
    private static final Pattern BEFORE_CORRECTED = Pattern.compile(
            "(?is)(?:.*(?:[=:{は是为為은는]|\\b(?:is|are|was|be|it's|meant?|gets?|got|gives|makes?|leaves|has|have|total|equals|to|so|it|that)\\b))?"
                    + "(?:[^\\p{L}]|\\b(?:actually|really|only|just|about|exactly)\\b|\\\\[a-z]++|\\p{IsHan}|\\p{IsHiragana})*+");
    private static final Pattern END_OF_STATEMENT = Pattern.compile(
            "(?<!\\.|approx|Rs)[.!](?=[\\s*]|$)(?! ?[ap]\\.m)|[。\\n]|, not |,? (?:because|since|which|as)\\b|,\\s*+\"|(?: \\(|（)(?!or )(?=[^)]{0,80}\\d)");
    private static final Pattern BEFORE_STATEMENT = Pattern.compile("(?:[\\s*\"]|\\$\\$|\\\\\\[)*+");
    private static final Pattern QUOTED_ANSWER = Pattern.compile("answer is [-$*]{0,4}+\\d[\\d.,]*+\\D*+$");
    private static final Pattern DENIED =
            Pattern.compile("(?:not|n't) (?:equal(?: to)?|think (?:that )?it(?: i|')s) [-$*]{0,4}+\\d[\\d.,]*+\\D*+$");
    private static final Pattern NUMBER_FIELD = Pattern.compile("\": ?\"?-?\\d");
    private static final Pattern NO_ANSWER =
            Pattern.compile("(?i)(?:unknown|unclear|undefined|impossible|none|not|cannot)\\b");

    /** A number and then a circumstance with another, as in "20 apples for 18 people". */
    private static final Pattern QUALIFIED =
            Pattern.compile("(\\W*+\\d[^=]*?) (?:for|when|if|after|per) [^=,\\d]*+\\d[\\d.,]*+[^=\\d]*+");

    /** The same at the end of a sum, as in "= 50 miles in 7 hours". */
    private static final Pattern QUALIFIED_RESULT = Pattern.compile(
            "(=[-$>\\d., ]{1,60}+[a-z ]{0,60}?)(?<= )(?:in|for|after|than) (?:the )?\\d++ [a-z ]{1,40}+\\.?\\s*+");

    private static final Pattern LIST_ITEM = Pattern.compile("[ *]*+\\r?\\n[\\s*]*+\\d++[.)] .");
    private static final Pattern JOINS_BOXES =
            Pattern.compile("(?:[\\s$,;]|\\\\[a-z]*+|[(){}\\[\\]]|or|and|[a-z] ?=|或|和)*+");
    private static final Pattern CONTINUES_BOX = Pattern.compile("(?:\\$|\\\\\\))? ?[^\\s\\d$]{0,12}");

    /** Matches the tokens of a short result: no word before the number, at most three after it, and no calculation. */
    private static final Pattern BRIEF = Pattern.compile("(?![^=]*9[^=]*=)[^w9kK]*+(?:[^w]*+w){0,3}+[^w]*+");

    /** What may stand between a number and a name or unit with digits that belongs to it: 5 kg of CO2. */
    private static final Pattern BEFORE_NAME = Pattern.compile("[9kK][S })]*+[ wuto/*N]{0,12}$");

    /**
     * @param value empty if there is no number, or if it is in doubt
     * @param source the part of the text that was read
     * @param endsRange whether the value is the upper end of a range, as in "pages 1-3"
     */
    record Reading(Optional<BigDecimal> value, String source, boolean endsRange) {
        static Reading of(BigDecimal value) {
            return new Reading(Optional.of(value), "", false);
        }

        static Reading none(String source) {
            return new Reading(Optional.empty(), source, false);
        }
    }

    private NumberReader() {}

    static Reading read(String written) {
        // Most answer keys are digits alone.
        if (!written.isEmpty() && written.length() <= Numeral.MAX_LENGTH && ASCII_DIGIT.matchesAllOf(written)) {
            return Reading.of(new BigDecimal(written));
        }
        String text = AnswerMarker.withoutReasoning(written);
        List<AnswerMarker> conclusions = AnswerMarker.allIn(text);
        if (conclusions.isEmpty()) {
            return endsInOtherNumber(text) ? Reading.none(text) : last(text);
        }
        AnswerMarker conclusion = conclusions.get(conclusions.size() - 1);
        AnswerMarker previous = conclusions.get(Math.max(0, conclusions.size() - 2));
        String rest = text.substring(conclusion.start());
        Matcher correction = CORRECTION.matcher(rest);
        if (correction.find()) {
            return corrected(
                    rest.substring(correction.start()), correction.group().length());
        } else if (conclusion.isEnclosed()) {
            return areListed(previous, conclusion) ? Reading.none(text.substring(previous.at())) : enclosed(conclusion);
        }
        return stated(conclusion, rest);
    }

    /** The last number after a word such as "actually", if it ends the text or the words before it make it an answer. */
    private static Reading corrected(String correction, int wordLength) {
        int digit = LastDigitFinder.in(correction);
        return digit >= wordLength
                        && (BEFORE_CORRECTED
                                        .matcher(correction)
                                        .region(wordLength, digit + 1)
                                        .matches()
                                || correction.substring(digit + 1).chars().noneMatch(Character::isLetter))
                ? last(correction)
                : Reading.none(correction);
    }

    /** True if the last number is an answer that the writer only quotes or denies, or one of several fields of a JSON object. */
    private static boolean endsInOtherNumber(String text) {
        return (text.contains("answer is") && QUOTED_ANSWER.matcher(text).find())
                || ((text.contains("t equal") || text.contains("t think"))
                        && DENIED.matcher(text).find())
                || (text.contains("\":")
                        && NUMBER_FIELD.matcher(text).results().count() > 1
                        && Json.unfenced(text).strip().endsWith("}"));
    }

    /** Reads a short statement after a phrase such as "the answer is". A longer one begins the working, which ends in the answer. */
    private static Reading stated(AnswerMarker phrase, String rest) {
        String statement = statement(phrase.content());
        Matcher qualified = QUALIFIED.matcher(statement);
        if (NO_ANSWER.matcher(statement).lookingAt()) {
            return Reading.none(statement);
        } else if (qualified.matches() && !phrase.isHeading()) {
            return last(qualified.group(1));
        } else if (qualified.matches() && LastDigitFinder.in(rest) < rest.indexOf(statement) + statement.length()) {
            return Reading.none(statement);
        }
        String shape = new NumberTokens(MathMarkup.plain(statement)).shape();
        boolean isBrief = LastDigitFinder.in(statement) >= 0
                && !qualified.matches()
                && BRIEF.matcher(shape).matches();
        return last(isBrief ? statement : rest);
    }

    /** Whether two boxes are the items of a list with different values. */
    private static boolean areListed(AnswerMarker first, AnswerMarker second) {
        int end = first.start() + first.content().length();
        return first.isEnclosed()
                && end <= second.at()
                && !first.content().equals(second.content())
                && JOINS_BOXES.matcher(first.text()).region(end, second.at()).matches();
    }

    /** A box holds one number and nothing else. A minus just before the box, or a scale word just after it, belongs to the number. */
    private static Reading enclosed(AnswerMarker box) {
        String content = box.content();
        Matcher next = CONTINUES_BOX.matcher(box.text());
        next.region(
                Math.min(box.text().length(), box.start() + content.length() + 1),
                box.text().length());
        String following = box.form() == AnswerMarker.Form.BOX && next.lookingAt() ? next.group() : "";
        String sign = box.text().startsWith("-", box.at() - 1) ? "-" : "";
        return content.strip().endsWith("!") ? Reading.none(content) : lastIn(sign + content + following, true);
    }

    /** The rest of the sentence after "the answer is", up to any reason that it gives. */
    private static String statement(String rest) {
        if (LIST_ITEM.matcher(rest).lookingAt()) {
            return "";
        }
        String stated = BEFORE_STATEMENT.matcher(rest).replaceFirst("");
        Matcher end = END_OF_STATEMENT.matcher(stated);
        return end.find() ? stated.substring(0, end.start()) : stated;
    }

    private static Reading last(String written) {
        String text = LastDigitFinder.withoutLaterCitations(written);
        Matcher ending = PLAIN_ENDING.matcher(text);
        ending.region(text.lastIndexOf(' ', text.lastIndexOf(' ') - 1) + 1, text.length());
        if (ending.matches() && PROSE.matches(NumberWords.kind(ending.group(1), 'w'))) {
            return Reading.of(new BigDecimal(ending.group(2).replace(",", "")));
        }
        int digit = LastDigitFinder.in(text);
        if (digit < 0) {
            return Reading.none(written);
        }
        Matcher result = QUALIFIED_RESULT.matcher(text).region(Math.max(0, text.lastIndexOf('=')), text.length());
        if (result.matches()) {
            return last(text.substring(0, result.end(1)));
        }
        int start = digit;
        for (int seen = 0; start > 0 && digit - start < 2 * Numeral.MAX_LENGTH; start--) {
            char previous = text.charAt(start - 1);
            if (text.charAt(start) == '\n' || (seen >= REACH && (previous <= ' ' || previous == '。'))) {
                break;
            }
            seen += previous <= ' ' || Character.isDigit(previous) ? 0 : 1;
        }
        return lastIn(text.substring(start, Math.min(text.length(), digit + REACH)), false);
    }

    private static Reading lastIn(String source, boolean isEnclosed) {
        String plain = MathMarkup.plain(source);
        int digit = LastDigitFinder.in(plain);
        if (digit < 0) {
            return Reading.none(source);
        }
        NumberTokens tokens = new NumberTokens(plain);
        String shape = tokens.shape();
        int token = tokens.indexAt(digit);
        if (shape.charAt(token) == 'N' || shape.charAt(token) == 'u') {
            Matcher owner = BEFORE_NAME.matcher(shape).region(0, token);
            token = owner.find() ? owner.start() : token;
        }
        boolean mustBeAlone = isEnclosed || PROSE.matchesNoneOf(shape);
        return Numeral.around(tokens, token)
                .map(number -> new NumberContext(tokens, number))
                .filter(context -> !mustBeAlone || context.isAlone())
                .map(context -> new Reading(context.value(), source, context.endsRange()))
                .orElseGet(() -> Reading.none(source));
    }
}
