package io.trialgate.domain.value;

import java.text.Normalizer;
import java.util.Locale;

/** The forms in which texts are compared. */
public final class Texts {
    private static final char FIRST_COMBINING_MARK = 0x300;
    private static final char FIRST_COMPATIBILITY_CHARACTER = 0xA0;

    private Texts() {}

    /** NFC, and without case if asked. */
    public static String comparable(String text, boolean ignoreCase) {
        String composed = isBelow(text, FIRST_COMBINING_MARK) ? text : Normalizer.normalize(text, Normalizer.Form.NFC);
        return ignoreCase ? caseless(composed) : composed;
    }

    /** NFKC without case, so that full-width and ligature forms are plain letters. */
    public static String folded(String text) {
        return isBelow(text, FIRST_COMPATIBILITY_CHARACTER)
                ? text.toLowerCase(Locale.ROOT)
                : caseless(Normalizer.normalize(text, Normalizer.Form.NFKC));
    }

    /** Going through upper case makes ß and ss alike; a final sigma depends on its neighbours, so it is evened out. */
    private static String caseless(String text) {
        return text.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT).replace('ς', 'σ');
    }

    /** How many chars two texts share at the start, never ending inside a surrogate pair. */
    public static int commonPrefix(String first, String second) {
        int most = Math.min(first.length(), second.length());
        int shared = 0;
        while (shared < most && first.charAt(shared) == second.charAt(shared)) {
            shared++;
        }
        return shared > 0 && Character.isHighSurrogate(first.charAt(shared - 1)) ? shared - 1 : shared;
    }

    private static boolean isBelow(String text, char limit) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= limit) {
                return false;
            }
        }
        return true;
    }
}
