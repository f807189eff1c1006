package io.trialgate.domain.privacy;

import com.google.common.base.CharMatcher;
import java.util.regex.Pattern;

/** Tells a personal number from one that only has its form, by its check digit or by the words beside it. */
final class PersonalNumber {
    private static final int NEAR = 32;
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
    private static final Pattern ORDER =
            Pattern.compile("(?i)(?:order|invoice|tracking|ticket|注文|伝票|受付|追跡|予約)(?:[ :#.は]|番号|number|no|id|is){0,8}$");
    private static final Pattern PHONE = cue("\\b(?:tel|(?:tele)?phone|mobile|fax|call)\\b|電話|携帯|电话|手机|전화|휴대폰|連絡先");
    private static final Pattern POSTAL = cue("〒|郵便番号|住所|\\b(?:postal|post ?code|zip)\\b");
    private static final Pattern MY_NUMBER = cue("マイナンバー|個人番号|\\b(?:my|individual) ?number");
    private static final Pattern SSN = Pattern.compile("\\d{3}-\\d{2}-\\d{4}");
    private static final Pattern PREFECTURE = Pattern.compile("\\s{0,2}(?:東京都|北海道|京都府|大阪府|\\p{IsHan}{2,3}県)");

    private final String text;
    private final int start;
    private final int end;
    private final String digits;

    PersonalNumber(String text, int start, int end) {
        this.text = text;
        this.start = start;
        this.end = end;
        this.digits = DIGIT.retainFrom(text.substring(start, end));
    }

    private static Pattern cue(String words) {
        // Java's \b takes kana and kanji for letters, and Japanese puts no space around a Latin word.
        return Pattern.compile("(?i)(?:" + words.replace("\\b(", "(?<![a-z])(").replace("\\b", "(?![a-z])")
                + ")[^\\d,.。、]{0,16}[.]? ?$");
    }

    private boolean follows(Pattern cue) {
        return cue.matcher(text).region(Math.max(0, start - NEAR), start).find();
    }

    /**
     * True for a phone number. One without separators needs a word such as "tel" before it, unless it is a Japanese
     * mobile number.
     */
    boolean isPhone() {
        if (digits.length() < end - start) {
            return digits.length() >= 9 && !SSN.matcher(text).region(start, end).matches();
        }
        return !follows(ORDER) && (follows(PHONE) || digits.matches("0[5789]0\\d{8}"));
    }

    boolean isPostalCode() {
        return follows(POSTAL)
                || (digits.length() == 7
                        && PREFECTURE.matcher(text).region(end, text.length()).lookingAt());
    }

    /** Japan's individual number. One in ten of all numbers of its length has a right check digit. */
    boolean isMyNumber() {
        int sum = 0;
        for (int place = 1; place <= 11; place++) {
            sum += (digits.charAt(11 - place) - '0') * (place <= 6 ? place + 1 : place - 5);
        }
        int check = sum % 11 <= 1 ? 0 : 11 - sum % 11;
        return isCalledMyNumber() || (check == digits.charAt(11) - '0' && !follows(ORDER));
    }

    boolean isCalledMyNumber() {
        return follows(MY_NUMBER);
    }

    boolean passesLuhn() {
        int sum = 0;
        for (int i = 0; i < digits.length(); i++) {
            int weighted = (digits.charAt(digits.length() - 1 - i) - '0') * (1 + i % 2);
            sum += weighted / 10 + weighted % 10;
        }
        return sum % 10 == 0;
    }

    boolean passesMod97() {
        String iban = text.substring(start, end).replace(" ", "");
        return (iban.substring(4) + iban.substring(0, 4))
                        .chars()
                        .map(symbol -> Character.digit(symbol, 36))
                        .reduce(0, (rest, value) -> (rest * (value < 10 ? 10 : 100) + value) % 97)
                == 1;
    }
}
