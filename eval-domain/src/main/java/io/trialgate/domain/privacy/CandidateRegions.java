package io.trialgate.domain.privacy;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;

/** A quick look at a text for where each kind of secret could be, which saves the patterns a pass over ordinary prose. */
final class CandidateRegions {
    /** The shortest number that is looked for is a postal code. */
    private static final int MIN_DIGITS = 5;
    /** What may stand before and between the digits of a number. */
    private static final String IN_A_NUMBER = " .()+-";

    private final String lower;
    private final List<Region> numbers = new ArrayList<>();
    private boolean hasCountryCode;

    record Region(int start, int end) {}

    CandidateRegions(String text) {
        lower = Ascii.toLowerCase(text);
        int at = 0;
        while ((at = nextDigit(text, at)) < text.length()) {
            hasCountryCode |=
                    at >= 2 && Ascii.isUpperCase(text.charAt(at - 1)) && Ascii.isUpperCase(text.charAt(at - 2));
            at = readNumber(text, at);
        }
    }

    List<Region> of(Secrets.Kind kind) {
        return switch (kind) {
            case API_KEY -> wholeIf(holdsAny("_", "sk-", "pat-", "xox", "akia", "asia", "aiza", "key", "secret"));
            case TOKEN -> wholeIf(holdsAny("eyj", "bearer", "basic", "token"));
            case PRIVATE_KEY -> wholeIf(holdsAny("-----"));
            case PASSWORD -> wholeIf(holdsAny("://", " -u "));
            case EMAIL -> wholeIf(holdsAny("@"));
            case IBAN -> wholeIf(hasCountryCode);
            case PHONE, CARD, SSN, MY_NUMBER, POSTAL_CODE -> numbers;
        };
    }

    boolean hasPasswordLabel() {
        return LabelledPasswords.mayBeIn(lower);
    }

    private static int nextDigit(String text, int from) {
        int at = from;
        while (at < text.length() && !isDigit(text.charAt(at))) {
            at++;
        }
        return at;
    }

    /** Notes the run of digits and separators around this digit if it is long enough, and returns where it ends. */
    private int readNumber(String text, int firstDigit) {
        int start = firstDigit;
        while (start > 0 && IN_A_NUMBER.indexOf(text.charAt(start - 1)) >= 0) {
            start--;
        }
        int end = firstDigit;
        int digits = 0;
        for (; end < text.length(); end++) {
            if (isDigit(text.charAt(end))) {
                digits++;
            } else if (IN_A_NUMBER.indexOf(text.charAt(end)) < 0) {
                break;
            }
        }
        if (digits >= MIN_DIGITS) {
            numbers.add(new Region(start, end));
        }
        return end;
    }

    private static boolean isDigit(char symbol) {
        return symbol >= '0' && symbol <= '9';
    }

    private boolean holdsAny(String... cues) {
        for (String cue : cues) {
            if (lower.contains(cue)) {
                return true;
            }
        }
        return false;
    }

    private List<Region> wholeIf(boolean isCandidate) {
        return isCandidate ? List.of(new Region(0, lower.length())) : List.of();
    }
}
