package io.trialgate.domain.privacy;

import com.google.common.base.CharMatcher;

/** Spells full-width letters, digits and signs in ASCII. Unlike NFKC, it keeps every character in its place. */
public final class HalfWidth {
    private static final String SPACES = "\u00A0\u202F\u3000";
    private static final String DASHES = "‐‑‒–—―−ーｰ";

    private HalfWidth() {}

    public static String of(String text) {
        if (CharMatcher.ascii().matchesAllOf(text)) {
            return text;
        }
        char[] narrow = text.toCharArray();
        for (int i = 0; i < narrow.length; i++) {
            char wide = narrow[i];
            if (wide < 0x80) {
                continue;
            }
            if (wide >= '！' && wide <= '～') {
                narrow[i] = (char) (wide - '！' + '!');
            } else if (SPACES.indexOf(wide) >= 0) {
                narrow[i] = ' ';
            } else if (i > 0 && Character.isDigit(narrow[i - 1]) && DASHES.indexOf(wide) >= 0) {
                narrow[i] = '-';
            }
        }
        return new String(narrow);
    }
}
