package io.trialgate.domain.internal.invariant;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Texts;
import io.trialgate.domain.value.Value;
import java.text.Normalizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A text that is kept only with a holdout. Just its letters and digits are compared, in either case. */
public final class Canary {
    private static final int MIN_LENGTH = 8;

    /** Any number of backslashes, since JSON may be quoted within JSON. */
    private static final Pattern ESCAPE = Pattern.compile("\\\\++(?:u(\\p{XDigit}{4})|[bfnrt])?");

    private final String suite;
    private final String folded;

    /** Throws {@link IllegalArgumentException}, which does not quote it, if it is too short. */
    public Canary(String suite, String text) {
        this.suite = suite;
        this.folded = fold(text);
        checkArgument(
                folded.codePointCount(0, folded.length()) >= MIN_LENGTH,
                "it needs at least %s letters or digits, or it could be met by chance; use a random UUID",
                MIN_LENGTH);
    }

    public String suite() {
        return suite;
    }

    /** The digest that stands for the canary in a manifest. */
    public String digest() {
        return Sha256.of(Value.of(folded));
    }

    boolean isIn(Value value) {
        return switch (value.kind()) {
            case TEXT, NUMBER -> isIn(value.text());
            case LIST -> value.items().stream().anyMatch(this::isIn);
            case OBJECT ->
                value.fields().entrySet().stream().anyMatch(field -> isIn(field.getKey()) || isIn(field.getValue()));
            default -> false;
        };
    }

    private boolean isIn(String text) {
        return fold(text).contains(folded)
                || (text.indexOf('\\') >= 0 && fold(unescape(text)).contains(folded));
    }

    private static String unescape(String text) {
        return ESCAPE.matcher(text)
                .replaceAll(escape -> escape.group(1) == null
                        ? ""
                        : Matcher.quoteReplacement(String.valueOf((char) Integer.parseInt(escape.group(1), 16))));
    }

    private static String fold(String text) {
        StringBuilder folded = new StringBuilder(text.length());
        Texts.normalized(text, Normalizer.Form.NFKC)
                .codePoints()
                .filter(Character::isLetterOrDigit)
                .forEach(each -> folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(each))));
        return folded.toString();
    }
}
