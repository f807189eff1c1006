package com.acme;

import io.trialgate.domain.Grade;
import io.trialgate.ports.Grader;
import io.trialgate.ports.GraderProvider;
import io.trialgate.ports.Options;
import java.util.regex.Pattern;

/** {@code type: max_words}: the text has from one to {@code limit} words. */
public final class MaxWordsProvider implements GraderProvider {
    private static final Pattern WORD = Pattern.compile("\\S+");

    @Override
    public String type() {
        return "max_words";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public Grader create(Options options) {
        int limit = options.required("limit", key -> options.integer(key, 1, 100_000));
        return trial -> {
            long words = WORD.matcher(trial.actual().text()).results().count();
            return words >= 1 && words <= limit
                    ? Grade.pass()
                    : Grade.fail("expected 1 to " + limit + " words, found " + words);
        };
    }
}
