package io.trialgate.support.transcript;

/** A model's text, split into a leading {@code <think>} block and the answer. */
public record ThinkTags(String reasoning, String answer, boolean isUnfinished) {
    private static final String OPEN = "<think>";
    public static final String CLOSE = "</think>";

    /**
     * Splits a text.
     *
     * @param alreadyParsed true if the server has taken reasoning out, so that a lone closing tag is part of the answer
     */
    public static ThinkTags split(String content, boolean alreadyParsed) {
        String text = content.stripLeading();
        int close = text.indexOf(CLOSE);
        boolean opened = text.startsWith(OPEN);
        if (opened && close < 0) {
            return new ThinkTags(text.substring(OPEN.length()), "", true);
        } else if (opened || (close >= 0 && !alreadyParsed && !isMentioned(text, close))) {
            return new ThinkTags(
                    text.substring(opened ? OPEN.length() : 0, close),
                    text.substring(close + CLOSE.length()).stripLeading(),
                    false);
        }
        return new ThinkTags("", content, false);
    }

    /** A chat template may have written the opening tag, but an answer may also quote the closing one. */
    private static boolean isMentioned(String text, int close) {
        if (text.lastIndexOf(OPEN, close) >= 0) {
            return true;
        }
        int end = close + CLOSE.length();
        boolean endsLine = end < text.length() && text.charAt(end) == '\n';
        boolean inSentence = close > 0 && text.charAt(close - 1) == ' ' && text.startsWith(" ", end);
        boolean inData = text.startsWith("{") || text.startsWith("[") || text.startsWith("```");
        return !endsLine && close > 0 && (inData || inSentence || "`'\"".indexOf(text.charAt(close - 1)) >= 0);
    }
}
