package io.trialgate.runtime.internal.review;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Words;
import java.util.regex.Pattern;

/**
 * An item's name on a page or in a sheet. It starts with a letter, so no spreadsheet takes it for a number.
 *
 * @param adjudicates whether the item was shown with other people's labels
 */
public record ItemKey(Fingerprint item, boolean adjudicates) {
    private static final Pattern FORM = Pattern.compile("[rj]-[0-9a-f]{32}");

    public static ItemKey parse(String text) {
        checkArgument(
                FORM.matcher(text).matches(),
                "%s is not an item's key; leave that as it was written",
                Words.quote(text));
        return new ItemKey(Fingerprint.parse(text.substring(2)), text.startsWith("j"));
    }

    @Override
    public String toString() {
        return (adjudicates ? "j-" : "r-") + item;
    }
}
