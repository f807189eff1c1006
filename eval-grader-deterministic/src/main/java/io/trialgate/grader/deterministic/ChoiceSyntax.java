package io.trialgate.grader.deterministic;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import io.trialgate.domain.value.Texts;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How sentences name, hedge and reject the choices of one set. Its methods take text without markup. */
final class ChoiceSyntax {
    private static final String CJK = "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}ー";
    private static final String SPACED = "[\\p{L}\\p{M}\\p{N}&&[^" + CJK + "]]";
    private static final String COPULA = "(?:です|である|でしょう|だ|になります|となります|입니다|이다)";

    /** A choice ends with its word, and is no part of a formula. */
    private static final String END = "(?:(?<![" + CJK + "])(?!" + SPACED + ")|(?![\\p{L}\\p{N}])|(?=" + COPULA
            + "|が|と|か))" + "(?![+#^_%\\\\]|[-–.'’]" + SPACED + "|(?<=\\d)[:,]\\d| ?= ?\\S| [+×] )";

    private static final String OPTION = "(?:(?:option|choice|letter|選択肢|选项|選項|보기):? *+)?";
    private static final String CLOSE = "[)\\]>」】番번项項]{0,3}+";
    private static final String OR = "(?:or\\b|and/or|または|もしくは|あるいは|か|或者?是?|还是|또는|혹은|이?나)";
    private static final String AND = "(?:[,;/&+、・|>→]|then\\b|and\\b|as well as|plus\\b|と|および|及び|[和与與及와과및]|以及|그리고)";
    private static final String PERHAPS = "(?:(?:maybe|perhaps|possibly|probably|also|even|else) )?";
    private static final String IS_WRONG = CLOSE + " ?(?:(?:is|are|was|would be)(?: not|n't| wrong| incorrect)\\b"
            + "|では(?:な|あり)|じゃな|[はが](?:誤|間違|不正解)|(?:选项)?是?(?:不对|不正确|错)|[이가은는] ?(?:아[니닙닌]|오답|틀))";
    private static final String IS_RIGHT =
            CLOSE + " ?(?:is (?:the )?(?:correct|right|best|better)(?: (?:answer|option|choice|one))?"
                    + "|is the answer|fits (?:best|better)|を選(?:びます|択します)|[을를] 선택합니다|が(?:正解|正しい|正答|最も適切)(?:です)?|(?:选项)?是?正确的?(?:答案|选项)?|[이가] ?정답(?:입니다|이다)?)"
                    + "(?=[.。!,:\\n]|$| because| since)";
    private static final String IS_ALSO_RIGHT =
            CLOSE + " ?(?:(?:is|are|(?:could|may|might|would)) (?:also|equally) (?:be )?"
                    + "(?:correct|right|valid|true|possible|acceptable)|is (?:correct|right) (?:too|as well)|も正|也(?:正确|对|是正确)|도 ?(?:정답|맞))";

    private static final Pattern MARKUP = Pattern.compile(
            "\\\\(?:(?:text|math|box|fbox|mbox|bold|bf|bm|rm|underline|q?quad|left|right|display|[lL]arge)[a-z]*+"
                    + "|[ ,;!()\\[\\]]|(?![a-zA-Z]))|</?[a-zA-Z_]{2,12}>|</[a-z]>|<[biu]>(?=\\S)"
                    + "|[*`\"“”‘$(\\[{<「【}]|(?<![\\p{L}\\p{N}])[_']++|[_']++(?![\\p{L}\\p{N}])");
    /** The bracket that opens an aside, as in "B (the capital)". It parts the words as a comma does. */
    private static final Pattern ASIDE = Pattern.compile("(?<=\\p{Alnum}) ?\\((?=\\p{Ll}{2}|[" + CJK + "])");

    private static final CharMatcher CLOSERS = CharMatcher.anyOf(")]>」】’.。!: \t\r\n");
    private static final Pattern ORDINARY_WORD =
            Pattern.compile("(?:[ai] +(?=" + SPACED + ")|[AI] +(?=(?:\\d++-)?\\p{Ll}))"
                    + "(?!(?:because|since|as|is|which|given|for|with|based|due|and|or)\\b)");

    /** Well-known species, before which a letter is the genus, as in "E. coli". Only a list tells them from "B. decreases". */
    private static final String SPECIES =
            "coli|subtilis|cereus|anthracis|fragilis|pertussis|burgdorferi|elegans|albicans"
                    + "|difficile|botulinum|perfringens|tetani|trachomatis|jejuni|neoformans|diphtheriae|melanogaster|faecalis"
                    + "|faecium|histolytica|lamblia|pylori|influenzae|sapiens|thaliana|fumigatus|baumannii";

    /** A word that makes a choice the start of a phrase, as in "B cells" and "B fails". The usual links are excepted. */
    private static final Pattern RUNS_ON =
            Pattern.compile(" ++(?!(?:because|since|as|which|given|for|with|based|due|and|or|here|in|it|they)\\b"
                    + "|is (?:the )?(?:correct|right|best|answer|most)|fits be)\\p{Ll}"
                    + "|\\. ?(?:" + SPECIES + ")\\b"
                    + "|(?!" + COPULA + "|[がとかのを番项項번이가을를예임]|でした|选项|選項|是?正确|因为|解析)[" + CJK + "]");

    private static final Pattern ENDS_LINE = compile(CLOSE + COPULA + "?[.。!: \\r]*+(?:\\n|$)");
    private static final Pattern ENDS_LABEL = compile("(?:[)\\].:、】]++| [-–—]) *+[^\\s]");
    private static final Pattern ENDS_CLAUSE = compile("[,.!:、。] ?[^\\s]");
    private static final Pattern DENIAL = compile(IS_WRONG + "|" + CLOSE + "(?:\\?|以外|吗|" + COPULA + "か(?!ら)|とは)");

    /** A next sentence that takes the answer back, and names no other. */
    private static final Pattern RETRACTION = compile(
            "[^.\\n]{1,80}+[.\\n]\\s*+(?:(?:wait|no|actually|hmm|oops),? )++(?:that|this)(?: is|'s| was) (?:wrong|incorrect|not right)\\W*+$");

    private final Pattern choice;
    private final Pattern knownChoice;
    private final Pattern leading;
    private final Pattern another;
    private final Pattern laterDoubt;
    private final Pattern rejection;
    private final Pattern declaration;

    /**
     * @param regex what may be chosen
     * @param rivals what is surely another choice, rather than a word of the explanation
     */
    private ChoiceSyntax(String regex, String rivals) {
        String any = OPTION + "(" + regex + ")" + END;
        String rival = "(?<!" + SPACED + ")" + OPTION + "(" + rivals + ")" + END + "(?!" + IS_WRONG + ")";
        String listed = rival + "(?:(?! " + SPACED + ")|(?<=(?-i:[B-HJ]))|(?= (?:and|or|too|are|as well)\\b))";
        choice = compile(regex);
        knownChoice = compile(rivals);
        leading = compile(
                "[\\s#:、,>]*+(?:- )?(?:(?:therefore|thus|clearly|indeed|definitely|probably|most likely),? )?" + any);
        another = compile(CLOSE + "[ ,]*+" + OR + " *+" + PERHAPS + OPTION + "(none|neither|both|all|" + regex + ")"
                + END // B or D
                + "|(?:" + CLOSE + "(?: *+" + AND + "){1,2}+\\s*+" + PERHAPS + "| ++)" + listed // B; D
                + "|" + CLOSE + "[ ,]++(?:but )?(?:maybe|perhaps|possibly) " + listed // B, maybe D
                + "|(?![^\\n]{0,4}(?:both|either|neither))(?:(?!because|since|\\bnot\\b|[^\\n]{3}[.。]\\s)[^\\n]){0,200}?"
                + "(?:(?:" + OR + "|" + AND + ") *+" + rival + "(?:[):]|\\. " + "\\S)" // B) Oslo and D) Bern
                + "|\\bor " + PERHAPS + listed + ")" // B) Oslo or D
                + "|[^\\n]{0,200}+\\n[- ]*+" + rival
                + "(?:[ \\r]*+(?:\\n|$)|[).](?![^\\n]{0,200}\\b(?:is|not|wrong|incorrect)\\b))");
        String asserted = "(?<!not )" + rival + "(?=" + CLOSE + "(?:[.。!,\\n]|$|" + COPULA + ")|" + IS_RIGHT + ")";
        laterDoubt = compile(rival + IS_ALSO_RIGHT + "|" + AnswerMarker.CORRECTION + "[^\\n]{0,40}?" + asserted
                + "|\\b(?:could|might|may) (?:also )?be\\b[^.。\\n]{0,40}?" + asserted
                + "|(?:\\b(?:but|however),? (?:it is |it's )?|(?:which is|,) (?=option)|が、|但(?:其实)?是?|하지만 )"
                + asserted);
        rejection = compile("(?<!" + SPACED + ")(" + rivals + ")" + END + IS_WRONG + "|answer is(?: not|n't) " + any);
        declaration = compile("(?:^|[.。\\n]|\\b(?:so|thus|therefore|hence),?|(?:因此|所以|したがって|よって|따라서)[,、]?) *+(?:"
                + OPTION + "(" + rivals + ")" + END + IS_RIGHT
                + "|I(?:'ll|'d| will| would)? (?:choose|pick|select|go with) " + any
                + "|(?:(?:I think )?it(?:'s| is)|the (?:correct|best|most \\w++) \\w++ is|(?<=, )) *+" + rival
                + "(?![^.。):\\n])"
                + "|(?:this|that) (?:corresponds to|matches) (?=option|choice)" + any
                + "|(?:the )?(?:sentiment|label|category|class|classification|intent|verdict)(?::| is) " + any + ")"
                + "|(?:^|故|[应應]该?|所以|因此|本题|我),?[选選][择擇]?:? *+" + any);
    }

    static ChoiceSyntax letters() {
        return new ChoiceSyntax("\\p{L}", "(?-i:III?|IV)|[a-zア-オ]|[가나다라마](?!\\p{L})");
    }

    static ChoiceSyntax words() {
        return new ChoiceSyntax("-?" + SPACED + "++|[" + CJK + "]{1,20}?", "[a-z]|\\d++|yes|no|true|false");
    }

    static ChoiceSyntax among(List<String> choices) {
        String longestFirst = choices.stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(Pattern::quote)
                .collect(joining("|"));
        return new ChoiceSyntax(longestFirst, longestFirst);
    }

    static String withoutMarkup(String text) {
        return MARKUP.matcher(ASIDE.matcher(text).replaceAll(", "))
                .replaceAll("")
                .strip();
    }

    /** Without markup and closing punctuation. */
    static String bare(String text) {
        return CLOSERS.trimTrailingFrom(withoutMarkup(Texts.normalized(text, Normalizer.Form.NFKC)));
    }

    boolean isChoice(String text) {
        return choice.matcher(text).matches();
    }

    /** True for what is surely a choice, unlike a first word such as "Sure". */
    boolean isKnownChoice(String text) {
        return text.length() == 1 || knownChoice.matcher(text).matches();
    }

    /** The choice that the text begins with, unless it goes on to deny it or to name another. */
    Optional<String> atStart(String text) {
        Matcher found = leading.matcher(text);
        return found.lookingAt() && isSettled(text, found.start(1), found.end())
                ? Optional.of(found.group(1))
                : Optional.empty();
    }

    /** Whether the first line is a choice alone, or a choice and its text, as in "B) Paris" and "Yes, it is". */
    boolean startsWithLabel(String text) {
        Matcher found = leading.matcher(text);
        return found.lookingAt()
                && (follows(ENDS_LINE, text, found.end())
                        || (found.group(1).length() == 1
                                ? follows(ENDS_LABEL, text, found.end())
                                : isKnownChoice(found.group(1)) && follows(ENDS_CLAUSE, text, found.end())));
    }

    /** The choice of each sentence such as "B is correct" or "I choose B", or nothing for one that hedges. */
    List<Optional<String>> declared(String text) {
        return declaration
                .matcher(text)
                .results()
                .map(found -> Optional.of(found.group(group(found)))
                        .filter(unused -> isSettled(text, found.start(group(found)), found.end(group(found)))))
                .toList();
    }

    /** Whether the text after a conclusion calls its choice wrong, or puts another one beside it. */
    boolean retracts(String chosen, String text) {
        return RETRACTION.matcher(text).lookingAt()
                || laterDoubt
                        .matcher(text)
                        .results()
                        .anyMatch(found -> !chosen.equalsIgnoreCase(found.group(group(found))))
                || rejection.matcher(text).results().anyMatch(found -> chosen.equals(found.group(group(found))));
    }

    private boolean isSettled(String text, int start, int end) {
        Matcher other = another.matcher(text).useTransparentBounds(true).region(end, text.length());
        return !follows(ORDINARY_WORD, text, start)
                && !follows(RUNS_ON, text, end)
                && !follows(DENIAL, text, end)
                && (!other.lookingAt() || other.group(group(other)).equalsIgnoreCase(text.substring(start, end)));
    }

    /** The group that holds the choice: each alternative of a pattern has its own. */
    private static int group(MatchResult found) {
        int group = 1;
        while (found.start(group) < 0) {
            group++;
        }
        return group;
    }

    private static boolean follows(Pattern pattern, String text, int at) {
        return pattern.matcher(text).region(at, text.length()).lookingAt();
    }

    private static Pattern compile(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }
}
