package io.trialgate.adapters.report;

/**
 * Shares out the bytes of a JUnit file. Test cases that did not pass get room first, then passes. What remains is for
 * the text of the former, in equal parts.
 */
final class JunitBudget {
    /** About what a reason takes. A smaller share would say nothing. */
    private static final int MIN_SHARE = 300;

    private long forProblems;
    private long forPasses;
    private long forText;
    private long problemsLeft;

    /**
     * @param problems how many trials did not pass
     * @param problemBytes what their test cases would take with no text
     * @param passBytes what all other test cases would take
     */
    JunitBudget(long bytes, long problems, long problemBytes, long passBytes) {
        // However many trials there are, an eighth is kept for saying what went wrong.
        long forCases = problems == 0 ? bytes : bytes - bytes / 8;
        forProblems = Math.min(problemBytes, forCases);
        forPasses = Math.min(passBytes, forCases - forProblems);
        forText = bytes - forProblems - forPasses;
        problemsLeft = problems;
    }

    /** At least the bytes that this text takes in UTF-8 once XML's escapes are in it. */
    static long size(String text) {
        long size = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            size += c == '<' || c == '>' || c == '&' || c == '"' || Character.isSurrogate(c) ? 6 : c < 0x80 ? 1 : 3;
        }
        return size;
    }

    /** Takes the room for a test case with no text; false if there is none. */
    boolean admit(boolean passed, long bytes) {
        if (bytes > (passed ? forPasses : forProblems)) {
            return false;
        } else if (passed) {
            forPasses -= bytes;
        } else {
            forProblems -= bytes;
        }
        return true;
    }

    /** The bytes that the next trial's text may take. */
    long share() {
        return Math.min(forText, Math.max(MIN_SHARE, forText / Math.max(1, problemsLeft)));
    }

    /** Notes what a trial's text took, so that later trials get what it left. */
    void spend(long bytes) {
        forText -= bytes;
        problemsLeft--;
    }
}
