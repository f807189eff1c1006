package io.trialgate.runtime.internal.calibrate;

import com.google.common.base.CharMatcher;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Texts;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Problems;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Reads the items or the raters of a file of ratings, and warns of two that look like one name typed in two ways. */
final class RatingNames {
    /** A file with more names than this was not typed by hand. */
    private static final int MAX_COMPARED = 10_000;

    private final String column;
    private final Problems misspellings;
    private final Map<String, String> spellings = new HashMap<>();

    RatingNames(String column, Problems misspellings) {
        this.column = column;
        this.misspellings = misspellings;
    }

    String of(Spec row) {
        String name = name(row.get(column));
        if (spellings.size() < MAX_COMPARED) {
            String folded = Texts.normalized(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
            String earlier = spellings.put(CharMatcher.is('.').trimTrailingFrom(folded), name);
            if (earlier != null && !earlier.equals(name)) {
                misspellings.warn(
                        row.location(),
                        "the " + column + " " + Words.quote(name) + " is counted apart from " + Words.quote(earlier)
                                + "; if they are one, spell them alike");
            }
        }
        return name;
    }

    /** As for a case's id, the JSON numbers 7 and 7.0 are both "7". */
    private static String name(Spec cell) {
        Value value = cell.value();
        if (value.isNumber() && cell.text().equals(value.text())) {
            return value.toString();
        }
        return value.isAbsent() ? "" : Texts.normalized(cell.text().strip(), Normalizer.Form.NFC);
    }
}
