package io.trialgate.adapters.file.promptfoo;

import com.google.common.base.CharMatcher;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Makes short, distinct names of descriptions. They are safe as the names of files. */
final class Names {
    private static final int MAX_LENGTH = 48;

    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> counts = new HashMap<>();

    static String of(String description, String fallback) {
        String words =
                description.toLowerCase(Locale.ROOT).replaceAll("['’]", "").replaceAll("[^\\p{L}\\p{M}\\p{N}_]+", "-");
        if (words.codePointCount(0, words.length()) > MAX_LENGTH) {
            words = words.substring(0, words.offsetByCodePoints(0, MAX_LENGTH)).replaceFirst("(?<=.{20})-[^-]*$", "");
        }
        String name = CharMatcher.is('-').trimFrom(words);
        return name.isEmpty() ? fallback : name;
    }

    String claim(String description, String fallback) {
        String base = of(description, fallback);
        String name = base;
        while (!taken.add(name)) {
            name = base + "-" + (counts.merge(base, 1, Integer::sum) + 1);
        }
        return name;
    }
}
