package io.trialgate.domain.privacy;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.regex.Pattern;

/** Tells a password from the other things that follow the word: a remark, a placeholder, code or an address. */
final class PasswordForms {
    /** How many characters of a value are looked at. */
    static final int MAX_LENGTH = 400;

    private static final int MIN_LENGTH = 6;
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
    private static final CharMatcher SYMBOL = CharMatcher.anyOf("!@#$%^&*+?~");
    private static final Pattern LETTER = Pattern.compile("\\p{L}");
    private static final Pattern PIN = Pattern.compile("\\d{4,}");
    private static final Pattern MIXED_CASE = Pattern.compile("(?>.*?[a-z][A-Z]){3}");

    /** The starts of values that are not passwords. */
    private static final Pattern OTHER = Pattern.compile(
            String.join(
                    "|",
                    "[<{\\[(&;,/]|\\.{1,3}/|~/|%\\(|%\\w++%$|\\$(?:[{(]|[A-Z_][A-Z\\d_]*+$|[a-zA-Z_]++$|[\\d.,]++$)", // placeholders, paths
                    "(?i:[x*#.-]++)$|.{0,4}\\*{3}", // masks
                    "[a-z]{2,10}://|www\\.|[\\w.+-]++@[\\w-]++\\.[a-zA-Z]{2}", // addresses
                    "[A-Za-z_][\\w.]*+(?:\\((?:$|[a-z_])|\\[$)|[a-z_]++\\.[a-z_][\\w.]*+$", // calls and fields in code
                    "\\d{1,4}[-/.]\\d{1,2}[-/.]\\d{1,4}(?:$|T\\d)|\\d{1,3}[-~]\\d{1,3}$", // dates and ranges
                    "\\d{1,4}(?:[-~]\\d{1,3})?\\+?-?(?i:char|digit|bit|byte|letter|word|day|hour|minute)[a-z-]*+$", // sizes
                    "(?i:(?:sha|aes|rsa|md|utf|base|pbkdf|argon|wpa|oauth)-?\\d{1,3}(?:id|-\\w++){0,3}|2fa-[a-z]++)$")); // methods

    /** Words that stand in quotes where a password would. */
    private static final Pattern STAND_IN =
            Pattern.compile("(?i)pass|secret|your|example|sample|dummy|placeholder|change"
                    + "|replace|redact|hidden|masked|string|requir|option|missing|incorrect|invalid|expired|unknown|undefined"
                    + "|strong|medium|secure|encrypt|hashed|bcrypt|contrase|sensitive|_");

    /** How surely the text says that a value is the password. The surer, the plainer the value may be. */
    enum Certainty {
        /** It only follows the label, and needs both letters and digits. */
        NEARBY,
        /** A verb or a sign links it to the label. It needs a digit, a symbol or a jumble of cases. */
        LINKED,
        /** Linked to a label for a number, which may be as short as four digits. */
        PIN,
        /** Linked, and in quotes or assigned to a variable, so that a plain word counts too. */
        LITERAL
    }

    private PasswordForms() {}

    static boolean isPassword(String whole, Certainty certainty) {
        String value = Ascii.truncate(whole, MAX_LENGTH, "");
        if (certainty == Certainty.PIN && PIN.matcher(value).matches()) {
            return true;
        } else if (value.length() < MIN_LENGTH || OTHER.matcher(value).lookingAt()) {
            return false;
        }
        boolean hasDigit = DIGIT.matchesAnyOf(value);
        boolean hasLetter = LETTER.matcher(value).find();
        if (certainty == Certainty.NEARBY) {
            return hasDigit && hasLetter && value.indexOf('=') < 0 && value.indexOf('/') < 0;
        }
        // A mark at the end may be the sentence's own, as in "your password is wrong!".
        String word = CharMatcher.anyOf("!?*").trimTrailingFrom(value);
        return hasDigit
                || (hasLetter && SYMBOL.matchesAnyOf(word))
                || (hasLetter
                        && (certainty == Certainty.LITERAL
                                || MIXED_CASE.matcher(word).lookingAt())
                        && !STAND_IN.matcher(word).find());
    }
}
