package io.trialgate.grader.deterministic;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A short plain text as tokens of the kinds that {@link NumberWords} lists. */
final class NumberTokens {
    private static final char UNKNOWN = '?';
    private static final char FIRST_UNSPACED_LETTER = '\u0E00';

    /** Takes all the digits that hang together, even where they make no number, so that no part is read alone. */
    private static final Pattern DIGITS = Pattern.compile("(?:\\d++|(?<![.\\p{LC}])(?=\\.\\d))(?:[.,]\\d++)*+"
            + "(?:[eE][-+−]?\\d++|\\.?\\\\(?:overline|bar)\\{\\d++\\}|(?<=\\.\\d{1,40})\\.{3})?");

    /** The rest of CO2, x_1, v1.2 or COVID-19. */
    private static final Pattern REST_OF_NAME = Pattern.compile("(?:[-‐–]|_\\{?)?\\d(?:[\\w}]|[-.]\\d)*+");

    private static final Pattern UNIT_POWER =
            Pattern.compile("[23](?![\\w.,])|\\$?\\^(?:\\{[-−]?\\d\\}|[-−]?\\d(?!\\d))");
    private static final Pattern PLURAL = Pattern.compile(" (?:people|\\p{Ll}{3,}s)\\b");

    /** Ordinary words that begin like a variable, a scale or a function: 5 T-shirts, 5 grand children, 5 log cabins. */
    private static final Pattern ORDINARY_WORD =
            Pattern.compile("a(?= \\p{L})|[A-Z]&[A-Z]\\w*+|(?:\\p{L}|half)-\\p{L}{3,}+"
                    + "|(?i:grand[- ](?:child|kid|bab|son|daughter|parent|mother|father|piano|prize|slam|total)\\w*+)"
                    + "|(?:third|fourth|fifth)[- ]grade\\w*+|(?:root|power|log|tan)(?= \\p{Ll}{3,}s\\b)");

    /** Suffixes that are a scale wherever they touch a number. */
    private static final Map<String, String> SUFFIXES =
            Map.of("k", "thousand", "K", "thousand", "M", "million", "B", "billion");

    /** Suffixes that are a scale after an amount of money, and elsewhere a unit or a variable. */
    private static final Map<String, String> MONEY_SUFFIXES = Splitter.on(' ')
            .withKeyValueSeparator('=')
            .split("m=million mm=million MM=million b=billion t=trillion T=trillion L=lakh");

    private record Token(String text, int end, boolean afterCurrency) {}

    private final String source;
    private final List<Token> tokens = new ArrayList<>(32);
    private final StringBuilder kinds = new StringBuilder(32);
    private final String shape;
    private int at;
    private boolean afterCurrency;

    NumberTokens(String source) {
        this.source = source;
        while (at < source.length()) {
            readToken();
        }
        shape = kinds.toString();
    }

    /** One character for each token: its kind. */
    String shape() {
        return shape;
    }

    String text(int token) {
        return tokens.get(token).text;
    }

    String textAfter(int token) {
        return source.substring(tokens.get(token).end);
    }

    boolean isAfterCurrency(int token) {
        return tokens.get(token).afterCurrency;
    }

    /** The token that holds this character of the text. */
    int indexAt(int offset) {
        int token = tokens.size() - 1;
        while (token > 0 && tokens.get(token - 1).end > offset) {
            token--;
        }
        return token;
    }

    private void readToken() {
        char first = source.charAt(at);
        int digits = first == '.' || (first >= '0' && first <= '9') ? endOf(DIGITS, at) : at;
        if (digits > at) {
            add('9', digits);
        } else if (first == '\n') {
            add('n', at + 1);
        } else if (Character.isWhitespace(first)) {
            if (kindBack(1) == ' ' || kindBack(1) == 'n' || (afterCurrency && kindBack(1) != '9')) {
                at++;
            } else {
                add(' ', at + 1);
            }
        } else if (Character.getType(first) == Character.CURRENCY_SYMBOL) {
            afterCurrency = true;
            at++;
        } else if (first == '\\') {
            int end = endOfLetters(at + 1);
            add(NumberWords.kind(source.substring(at, end), 'f'), end);
        } else if (isSpacedLetter(first)) {
            int ordinaryEnd = kindBack(1) == '9' ? at : endOf(ORDINARY_WORD, at);
            if (ordinaryEnd > at) {
                add('w', ordinaryEnd);
            } else {
                readWord();
            }
        } else {
            readSymbol(first);
        }
    }

    private void readWord() {
        int end = endOfLetters(at);
        if (source.startsWith(".m", end) || source.startsWith("'t", end)) {
            end = endOfLetters(end + 1);
        }
        String word = source.substring(at, end);
        boolean touchesNumber = kindBack(1) == '9';
        char kind = NumberWords.kind(word, word.length() == 1 || touchesNumber ? 'v' : 'w');
        boolean isFollowed = end < source.length() && source.charAt(end) != ' ';
        int unitEnd = isFollowed && (kind == 'u' || kind == 't') ? endOf(UNIT_POWER, end) : end;
        int nameEnd = isFollowed ? endOf(REST_OF_NAME, end) : end;
        String scale = scaleOf(word);
        if (kind == '$' || (source.startsWith("$", end) && word.matches("[A-Z]{1,2}"))) {
            afterCurrency = true;
            at = source.startsWith(".", end) ? end + 1 : end;
        } else if (unitEnd > end) {
            add('u', unitEnd);
        } else if (nameEnd > end && kind != 'f') {
            add('N', nameEnd);
        } else if (!scale.isEmpty()) {
            add('S', scale, end);
        } else if (touchesNumber && (kind == 'w' || (word.equals("m") && endOf(PLURAL, end) > end))) {
            add('v', end); // 2a is a formula, and "5m users" may be millions.
        } else if (word.equals("am") && followsNumber()) {
            add('q', end);
        } else {
            add(kind, word, end);
        }
    }

    /** The scale word that a suffix stands for, or nothing. */
    private String scaleOf(String suffix) {
        if (suffix.length() > 2 || !followsNumber()) {
            return "";
        }
        boolean isMoney = isAfterCurrency(kinds.lastIndexOf("9"));
        String scale = isMoney || kindBack(1) == '9' ? SUFFIXES.getOrDefault(suffix, "") : "";
        return isMoney ? MONEY_SUFFIXES.getOrDefault(suffix, scale) : scale;
    }

    /** Reads a symbol, or the longest known word of a language that is written without spaces. */
    private void readSymbol(char first) {
        int longest = Character.isLetter(first) ? NumberWords.MAX_UNSPACED_LENGTH : 1;
        for (int end = Math.min(source.length(), at + longest); end > at; end--) {
            char kind = NumberWords.kind(source.substring(at, end), UNKNOWN);
            boolean lengthensVowel = first == 'ー' && kindBack(1) == 'w';
            if (kind != UNKNOWN && !lengthensVowel) {
                add(kind, end);
                return;
            }
        }
        boolean marksDigit = kindBack(1) == '9' && Character.getType(first) == Character.NON_SPACING_MARK;
        add(marksDigit ? 'q' : Character.isLetter(first) ? 'w' : UNKNOWN, at + 1);
    }

    private void add(char kind, int end) {
        add(kind, source.substring(at, end), end);
    }

    private void add(char kind, String text, int end) {
        tokens.add(new Token(text, end, afterCurrency));
        kinds.append(kind);
        afterCurrency &= kind == '-';
        at = end;
    }

    private boolean followsNumber() {
        return kindBack(1) == '9' || (kindBack(1) == ' ' && kindBack(2) == '9');
    }

    private char kindBack(int tokensBack) {
        return kinds.length() < tokensBack ? 'n' : kinds.charAt(kinds.length() - tokensBack);
    }

    private int endOf(Pattern pattern, int from) {
        Matcher match = pattern.matcher(source).useTransparentBounds(true).region(from, source.length());
        return match.lookingAt() ? match.end() : from;
    }

    private int endOfLetters(int from) {
        int end = from;
        while (end < source.length() && isSpacedLetter(source.charAt(end))) {
            end++;
        }
        return end;
    }

    private static boolean isSpacedLetter(char character) {
        return character < FIRST_UNSPACED_LETTER && Character.isLetter(character);
    }
}
