package io.trialgate.support.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One pass of a {@link BoundedPattern} over one text, which counts the characters that it reads. */
final class PatternSearch {
    private static final long BASE_STEPS = 150_000_000;
    private static final long STEPS_PER_CHARACTER = 20;

    final Matcher matcher;

    private final String text;
    private final String prefix;
    private int end;

    PatternSearch(Pattern pattern, String prefix, String text) {
        this.text = text;
        this.prefix = prefix;
        matcher = pattern.matcher(new MeteredText(text));
    }

    /** Moves the matcher to the next match. Throws {@link OutOfSteps}. */
    boolean find() {
        if (prefix.isEmpty()) {
            return matcher.find();
        }
        int from = text.indexOf(prefix, end);
        if (from < 0 || !matcher.find(from)) {
            return false;
        }
        end = matcher.end();
        return true;
    }

    private static final class MeteredText implements CharSequence {
        private final String text;
        private long stepsLeft;

        MeteredText(String text) {
            this.text = text;
            stepsLeft = BASE_STEPS + STEPS_PER_CHARACTER * text.length();
        }

        @Override
        public char charAt(int index) {
            if (--stepsLeft < 0) {
                throw new OutOfSteps();
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }

    static final class OutOfSteps extends RuntimeException {
        private static final long serialVersionUID = 1;

        OutOfSteps() {
            super(null, null, false, false);
        }
    }
}
