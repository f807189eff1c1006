package io.trialgate.domain.privacy;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds credentials and personal identifiers by their form. Every pattern takes linear time. */
public final class Secrets {
    /** Not inside a word; an escaped line end, as in JSON text, is no word. */
    private static final String START = "(?:(?<![A-Za-z0-9])|(?<=\\\\[nrt]))";

    private static final String NUMBER_START = "(?=[\\d+(])" + START + "(?<!\\d[-.])";
    private static final String NUMBER_END = "(?![A-Za-z0-9]|[-.]\\d)";
    /** What stands between a label and its value, in code, in JSON or in a sentence with markup. */
    private static final String ASSIGNED =
            "\\\\?[\"']?[*`]{0,2}+(?: {0,3}[:=]| is(?=:? \\S{0,20}?(?=[A-Za-z]{0,7}\\d)[A-Za-z0-9]{8}):?)[ *`]{0,6}+\\\\?[\"']?";

    private static final Pattern LABEL = Pattern.compile("(?i)bearer |basic |[a-z_ -]{1,20}?" + ASSIGNED);

    private static final int MIN_IBAN_LENGTH = 15;
    private static final Set<Kind> SURE = EnumSet.complementOf(EnumSet.of(Kind.POSTAL_CODE));

    /** What can be found. */
    public enum Kind {
        API_KEY(START
                + "(?:sk-(?=[\\w-]{0,200}[\\dA-Z]|(?:[a-z]{1,10}-){0,2}[a-z]{20})[\\w-]{20,}+|[sr]k_(?:live|test)_\\w{16,}+|A[KS]IA[A-Z0-9]{16}"
                + "|gh[pousr]_\\w{30,}+|github_pat_\\w{30,}+|glpat-[\\w-]{20,}+|xox[abeprs]-[\\w-]{10,}+|AIza[\\w-]{35}"
                + "|(?:hf|npm|gsk)_[A-Za-z0-9]{30,}+"
                + "|(?i:api[ _-]?key|secret[ _-]?(?:access[ _-]?)?key|client[ _-]?secret|accountkey)" + ASSIGNED
                + "(?=[\\w/+-]{0,200}\\d)[\\w/+=-]{16,}+)"),
        TOKEN(START
                + "(?:(?<![_-])eyJ[\\w-]{8,}+\\.[\\w-]{8,}+\\.[\\w-]*+|(?i:bearer |(?<=authorization\\\\?[\"']?: \\\\?[\"']?)basic |(?:access|auth|refresh)[ _-]?token"
                + ASSIGNED + ")(?=[\\w.~+/-]{0,200}\\d)[\\w.~+/=-]{20,}+)"),
        PRIVATE_KEY(
                "-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:[^-]++|-(?!----))*+(?:-----END [A-Z ]{1,50}-----)?"),
        /** The pattern is for one in a URL or after curl's -u; {@link LabelledPasswords} finds the others. */
        PASSWORD(
                "://[^\\s:/@]{0,100}+:(?![*<{$])[^\\s/@]{1,200}+@(?:[^\\s/@\"',]{1,200}+@){0,5}|:(?<= -u [\\w.@-]{1,40}:)(?![*<{$]|\\d++\\b)[^\\s\"']{6,200}+"),
        EMAIL(
                "(?<![\\w\\p{IsLatin}.%+-])[\\w\\p{IsLatin}.%+-]++(?:'[\\w\\p{IsLatin}.%+-]++)?+@(?!\\dx\\.)(?:[A-Za-z0-9-]{1,63}+\\.){1,8}[A-Za-z]{2,24}+"),
        PHONE(NUMBER_START
                + "(?:\\+[1-9](?:[ .()-]{0,2}\\d){8,14}|(?:1[ .-])?(?:\\(\\d{3}\\) ?|\\d{3}[.-])\\d{3}[.-]\\d{4}"
                + "|\\d{3} \\d{3} \\d{4}|1[3-9]\\d[ -]\\d{4}[ -]\\d{4}|\\(?0\\d{1,4}(?:[ .-]|\\) ?| ?\\()\\d{1,4}(?:[ .-]|\\) ?)\\d{3,4}|0\\d{2,4}[ -]\\d{6,8}|\\d{10,11})"
                + NUMBER_END),
        CARD(NUMBER_START + "[2-6]\\d{3}(?:\\d{9,15}|([ -])\\d{4}\\1\\d{4}\\1\\d{4}|[ -]\\d{6}[ -]\\d{4,5})"
                + NUMBER_END),
        SSN(NUMBER_START + "(?!000|666|9)\\d{3}-(?!00)\\d{2}-(?!0000)\\d{4}" + NUMBER_END),
        MY_NUMBER(NUMBER_START + "(?<!\\d{4} )\\d{4}([ -]?)\\d{4}\\1\\d{4}(?! \\d{4}(?![-/年]))" + NUMBER_END),
        POSTAL_CODE(NUMBER_START + "(?:\\d{3}-?\\d{4}|\\d{5}(?:-\\d{4})?)" + NUMBER_END),
        IBAN("(?=[A-Z]{2}\\d)" + START + "[A-Z]{2}\\d{2}(?: ?[A-Z0-9]{4}){2,7}(?: ?[A-Z0-9]{1,3})?(?![A-Za-z0-9])");

        private final Pattern pattern;

        Kind(String regex) {
            pattern = Pattern.compile(regex);
        }

        /** True for what gives access to something, and false for personal data. */
        public boolean isCredential() {
            return this == API_KEY || this == TOKEN || this == PRIVATE_KEY || this == PASSWORD;
        }
    }

    /** Where a secret stands, from {@code start} up to {@code end}. */
    public record Match(Kind kind, int start, int end) {}

    private Secrets() {}

    /** Matches of every kind. */
    public static List<Match> find(String text) {
        return find(text, EnumSet.allOf(Kind.class));
    }

    /**
     * Like {@link #find(String)}, without what is often harmless: postal codes, and twelve digits that nothing calls
     * an individual number.
     */
    public static List<Match> findHighConfidence(String text) {
        String narrow = HalfWidth.of(text);
        List<Match> matches = findInNarrow(narrow, SURE);
        matches.removeIf(match -> match.kind() == Kind.MY_NUMBER
                && !new PersonalNumber(narrow, match.start(), match.end()).isCalledMyNumber());
        return matches;
    }

    /** In the order of the text. Matches of different kinds may overlap. Full-width forms count as ASCII. */
    public static List<Match> find(String text, Set<Kind> kinds) {
        return findInNarrow(HalfWidth.of(text), kinds);
    }

    private static List<Match> findInNarrow(String text, Set<Kind> kinds) {
        List<Match> matches = new ArrayList<>();
        CandidateRegions candidates = new CandidateRegions(text);
        for (Kind kind : kinds) {
            for (CandidateRegions.Region region : candidates.of(kind)) {
                Matcher found = kind.pattern.matcher(text).useTransparentBounds(true);
                for (int from = region.start(); found.region(from, region.end()).find(); ) {
                    int end = confirmedEnd(kind, text, found);
                    if (end >= 0) {
                        matches.add(new Match(kind, afterLabel(text, found), end));
                    }
                    from = end >= 0 ? end : found.end();
                }
            }
        }
        if (kinds.contains(Kind.PASSWORD) && candidates.hasPasswordLabel()) {
            matches.addAll(LabelledPasswords.find(text));
        }
        matches.sort(Comparator.comparingInt(Match::start));
        return matches;
    }

    /** In {@code api_key=…} the name is no part of the secret. */
    private static int afterLabel(String text, Matcher found) {
        Matcher label = LABEL.matcher(text).region(found.start(), found.end() - 1);
        return label.lookingAt() ? label.end() : found.start();
    }

    /** Where a match ends, or -1 if its check fails. The pattern of an IBAN may have taken in the next words, such as BIC. */
    private static int confirmedEnd(Kind kind, String text, Matcher found) {
        int end = found.end();
        while (!isConfirmed(kind, new PersonalNumber(text, found.start(), end))) {
            end = kind == Kind.IBAN ? text.lastIndexOf(' ', end - 1) : -1;
            if (end < found.start() + MIN_IBAN_LENGTH || !Ascii.isUpperCase(text.charAt(end + 1))) {
                return -1;
            }
        }
        return end;
    }

    private static boolean isConfirmed(Kind kind, PersonalNumber number) {
        return switch (kind) {
            case PHONE -> number.isPhone();
            case CARD -> number.passesLuhn();
            case MY_NUMBER -> number.isMyNumber();
            case POSTAL_CODE -> number.isPostalCode();
            case IBAN -> number.passesMod97();
            default -> true;
        };
    }
}
