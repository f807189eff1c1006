package io.trialgate.grader.deterministic;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A place where a text states its answer: a LaTeX box, an answer tag, or a phrase such as "the answer is".
 *
 * @param at where the box, the tag or the phrase's main word begins
 * @param start where the answer begins
 */
record AnswerMarker(String text, Form form, int at, int start) {
    enum Form {
        BOX,
        TAG,
        PHRASE
    }

    /** Words with which a writer takes an answer back. */
    static final String CORRECTION =
            "(?i:\\b(?:(?:wait|sorry)(?! \\w)|(?<![a-z] )actually|(?:is|it's) actually|correction|oops|instead(?! of)|no(?=[,:])|hmm, no"
                    + "|on (?:second thoughts?|reflection)|my mistake|scratch that|i meant?|(?:that|this)(?: is|'s| was) (?:wrong|incorrect|not right))\\b"
                    + "|いや|訂正|やはり|やっぱり|更正|等等|아니[요,]|정정)";

    private static final int MAX_LENGTH = 1000;
    private static final int MAX_LEAD_IN_LENGTH = 80;
    private static final String END_OF_REASONING = "</think>";
    private static final String SENTENCE_ENDS = ".!?\n。！？";

    private static final String GAP = "[*_\"'`】」 ]{0,8}+";
    private static final String IS = GAP + "(?:[:：=]|(?<= )(?:is|(?:would|should|must|will|seems to|appears to) be)\\b"
            + GAP + "[:：]?"
            + "|[-–—] )(?!" + GAP + "(?:also|based|supported|derived|found|obtained|consistent|correct|right|helpful"
            + "|clear|reasonable|rounded|given|explained|verified|confirmed)\\b)";

    /** Searching for the cues first is many times quicker than trying the patterns at every character. */
    private static final List<Marker> MARKERS = List.of(
            new Marker(Form.BOX, "\\\\(?:boxed|fbox) *+\\{", 0, "\\boxed", "\\fbox"),
            new Marker(Form.TAG, "(?<=[<\\[_])(?<!/final_)answer[>\\]](?![:(])", 1, "nswer", "NSWER"),
            new Marker(
                    Form.PHRASE,
                    "answer(?:(?: (?:choice|option|letter|here|to (?:the|this|your) question))?" + IS
                            + "|(?<=final answer|# answer|\\*answer)[* ]*+(?=\\r?\\n))",
                    1,
                    "nswer",
                    "NSWER"),
            new Marker(Form.PHRASE, "\\bans[:.]", 0, "Ans"),
            new Marker(
                    Form.PHRASE,
                    "(?<=(?:correct|right|best|final|my|selected|appropriate|accurate|likely) )(?:option|choice)" + IS,
                    1,
                    "ption",
                    "hoice"),
            new Marker(
                    Form.PHRASE,
                    "(?:答案|答え|[正解回]答|正解|答|(?:正确的?|正確的?|最佳)(?:选项|選項)|正しい選択肢|(?:正しい|適切な)も?の)" + GAP
                            + "(?:(?:は|[应應]?[该該当]?[是为為选選])[、,:：]?|[:：]|(?<=】))",
                    0,
                    "答",
                    "正",
                    "解答",
                    "回答",
                    "最佳",
                    "適切"),
            new Marker(Form.PHRASE, "(?:정답|답변|답)" + GAP + "(?:은[:：]?|[:：])", 0, "정답", "답"));

    /** Ends the words before a phrase that speaks of some other answer than the writer's own. */
    private static final Pattern REMARK =
            Pattern.compile("(?i)(?:\\b(?:wrong|incorrect|mistaken|common|frequent|popular"
                    + "|tempting|naive|another|other|alternative|second.best|next.best|worst|least likely|student's)[ *_]+(?:best )?"
                    + "|\\bcommon (?:mistake|error|misconception)[^,;]*"
                    + "|\\b(?:(?:many|some|people|students|might|may|n't|not) (?:\\w+ )?(?:think|say|assume|believe|guess)"
                    + "|don't think|doubt|unlikely|not sure|no evidence|cannot say|said|says|thought|if|whether|suppose)"
                    + "(?: that)? the (?:correct )?|\\b(?:for example|format)[,:\" ]++|有人认为"
                    + "|[不誤误오]|(?:错误|錯誤)的?|(?:誤った|間違った|間違いの|よくある)[回解]?|(?:틀린|잘못된) )$");

    private static final Pattern CONDITION = Pattern.compile("(?i)\\b(?:if|had|otherwise)\\b");

    private record Marker(Form form, Pattern pattern, int cueOffset, List<String> cues) {
        Marker(Form form, String regex, int cueOffset, String... cues) {
            this(form, Pattern.compile(regex, Pattern.CASE_INSENSITIVE), cueOffset, List.of(cues));
        }
    }

    /** What a reasoning model wrote after it had finished thinking, which is nothing if it was cut off before. */
    static String withoutReasoning(String text) {
        String answer = text.contains(END_OF_REASONING)
                ? text.substring(text.lastIndexOf(END_OF_REASONING) + END_OF_REASONING.length())
                : text;
        return answer.stripLeading().startsWith("<think>") ? "" : answer;
    }

    /** The conclusions in their order, without remarks such as "a frequent wrong answer is". */
    static List<AnswerMarker> allIn(String text) {
        List<AnswerMarker> found = new ArrayList<>();
        for (Marker marker : MARKERS) {
            for (String cue : marker.cues) {
                for (int i = text.indexOf(cue, marker.cueOffset); i >= 0; i = text.indexOf(cue, i + 1)) {
                    Matcher match = marker.pattern.matcher(text).useTransparentBounds(true);
                    if (match.region(i - marker.cueOffset, text.length()).lookingAt()) {
                        found.add(new AnswerMarker(text, marker.form, match.start(), match.end()));
                    }
                }
            }
        }
        if (found.isEmpty()) {
            return found;
        }
        found.sort(Comparator.comparingInt(AnswerMarker::at));
        List<AnswerMarker> own = new ArrayList<>();
        int covered = 0;
        for (AnswerMarker each : found) {
            if (each.at >= covered && !each.isRemark()) {
                own.add(each);
            }
            covered = Math.max(covered, each.start);
        }
        return own;
    }

    /** True for "Answer:", which may head a whole solution, unlike "the answer is". */
    boolean isHeading() {
        return !text.substring(at, start).matches("(?is).* (?:is|be)\\b.*");
    }

    boolean isEnclosed() {
        return form != Form.PHRASE;
    }

    /** What the box or tag holds, which is nothing if it is never closed; or the text after the phrase. */
    String content() {
        String rest = text.substring(start, Math.min(text.length(), start + MAX_LENGTH));
        return switch (form) {
            case BOX -> rest.substring(0, closingBrace(rest));
            case TAG -> rest.substring(0, Math.max(0, Math.max(rest.indexOf("</"), rest.indexOf("[/"))));
            case PHRASE -> rest;
        };
    }

    /** The words of the same sentence that come before it. */
    String leadIn() {
        int from = at;
        while (from > 0 && at - from < MAX_LEAD_IN_LENGTH && SENTENCE_ENDS.indexOf(text.charAt(from - 1)) < 0) {
            from--;
        }
        return text.substring(from, at);
    }

    boolean isInSentenceOf(AnswerMarker earlier) {
        return at - leadIn().length() <= earlier.start;
    }

    private boolean isRemark() {
        String leadIn = leadIn();
        boolean isSupposed = text.substring(at, start).contains("would")
                && CONDITION.matcher(leadIn).find();
        return isSupposed || REMARK.matcher(leadIn).find();
    }

    private static int closingBrace(String rest) {
        int depth = 1;
        for (int i = 0; i < rest.length(); i++) {
            depth += rest.charAt(i) == '{' ? 1 : rest.charAt(i) == '}' ? -1 : 0;
            if (depth == 0) {
                return i;
            }
        }
        return 0;
    }
}
