package io.trialgate.adapters.postgres;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Comparator;
import java.util.regex.Pattern;

/**
 * A blob's name as the table holds it.
 *
 * @param folder empty or ending in a slash, so that all that is below one folder is side by side in the index
 */
record BlobKey(String folder, String name) {
    static final Comparator<BlobKey> ORDER =
            Comparator.comparing(BlobKey::folder).thenComparing(BlobKey::name);
    private static final Pattern PART = Pattern.compile("[a-z0-9_-][a-z0-9._-]{0,254}");

    static BlobKey of(String name) {
        for (String part : name.split("/", -1)) {
            checkArgument(PART.matcher(part).matches(), "'%s' is not a valid name in a store", name);
        }
        int cut = name.lastIndexOf('/') + 1;
        return new BlobKey(name.substring(0, cut), name.substring(cut));
    }

    String asFolder() {
        return folder + name + "/";
    }
}
