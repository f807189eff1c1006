package io.trialgate.support.text;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One pass of a {@link BoundedPattern} over one text, which counts the characters that it reads. */
final class PatternSearch {
    private static final long BASE_STEPS = 150_000_000;
    private static final long STEPS_PER_CHARACTER = 20;

    final Matcher matcher;

    private final String text;
    private final List<String> openings;
    /** Where each opening was last found, so that the text is searched only once for it. */
    private final int[] places;

    private int end;

    PatternSearch(Pattern pattern, List<String> openings, String text) {
        this.text = text;
        this.openings = openings;
        matcher = pattern.matcher(new MeteredText(text));
        places = new int[openings.size()];
        Arrays.fill(places, -1);
    }

    /** Moves the matcher to the next match. Throws {@link OutOfSteps}. */
    boolean find() {
        if (openings.isEmpty()) {
            return matcher.find();
        }
        int from = nextOpening();
        if (from == text.length() || !matcher.find(from)) {
            return false;
        }
        end = matcher.end();
        return true;
    }

    private int nextOpening() {
        int nearest = text.length();
        for (int i = 0; i < places.length; i++) {
            if (places[i] < end) {
                int place = text.indexOf(openings.get(i), end);
                places[i] = place < 0 ? text.length() : place;
            }
            nearest = Math.min(nearest, places[i]);
        }
        return nearest;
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
