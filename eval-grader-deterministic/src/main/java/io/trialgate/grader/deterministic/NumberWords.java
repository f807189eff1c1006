package io.trialgate.grader.deterministic;

import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * The words and symbols that bear on a number near them. Each kind has one character, so that a row of tokens is a
 * short string, its shape, which {@link Numeral} and {@link NumberContext} match with patterns.
 *
 * <p>Besides the kinds in the table, {@code 9} is a number in digits, {@code N} a name that holds digits, {@code v} a
 * variable, {@code w} any other word, {@code n} a line break and {@code ?} any other symbol.
 */
final class NumberWords {
    /** No word of a language that is written without spaces is longer than this in the tables. */
    static final int MAX_UNSPACED_LENGTH = 4;

    private static final Map<String, Character> KINDS = new HashMap<>();
    private static final Map<String, Long> VALUES = new HashMap<>();

    static {
        // Digits and powers of ten in Chinese, Japanese and Korean.
        values('k', "〇零=0 一壱壹=1 二两兩弐贰=2 三叁=3 四肆=4 五伍=5 六=6 七柒=7 八捌=8 九玖=9");
        values('K', "十拾십=10 百佰백=100 千仟천=1000 万萬만=10000 億亿억=100000000 兆조=1000000000000");
        scale(12, "dozen");
        scale(100, "hundred hundreds");
        scale(1_000, "thousand thousands grand tausend тыс");
        scale(100_000, "lakh lakhs lac lacs");
        scale(1_000_000, "million millions mn mln mio millionen millón millones milhões milioni млн");
        scale(10_000_000, "crore crores cr");
        scale(1_000_000_000, "billion billions bn bln milliard milliards milliarde milliarden miliardi mrd млрд");
        scale(1_000_000_000_000L, "trillion trillions tn trn");
        scale(1_000_000_000_000_000L, "quadrillion");
        // Signs: minus as a symbol, minus as a word, and dashes that may or may not be one.
        kind('-', "- − – ‐ ‒ ˗ ➖");
        kind('m', "negative neg minus マイナス ▲ △ 负 負 负的 负数 零下 氷点下 마이너스 영하");
        kind('_', "— ― ─ ー ▼");
        // Operators: as symbols, and as words that also have other uses.
        kind('+', "+");
        kind('*', "× · ⋅ ∙ ∗ ✕ \\times \\cdot");
        kind('/', "/ ⁄ ∕");
        kind('^', "^");
        kind('<', "< > ≤ ≥ ≦ ≧ ≠ ± ∓ ÷ \\div \\pm \\mp");
        kind('x', "plus times by divided multiplied mod modulo choose point remainder あまり 余 余り 加 减 乘 乘以 除以");
        kind('=', "= ≈ ≒ ≃ → ⇒ ∴ \\approx \\to \\rightarrow \\Rightarrow \\implies \\therefore");
        // A fraction in LaTeX, and one that names its denominator first.
        kind('F', "\\frac");
        kind('P', "分の 分之 분의");
        // Functions and constants. Any LaTeX command that is not in this table is one too.
        kind('f', "√ ∛ π ∞ _ ∪ ∫ ∑ sqrt root pi log ln exp sin cos tan power version ルート 根号 루트");
        // What changes the value of the number before it in a way that is not read.
        kind(
                'q',
                "squared cubed factorial half halves third thirds fourth fourths fifth fifths sixths sevenths eighths"
                        + " ninths tenths hundredths thousandths millionths billionths trillionths twice mil mill mille"
                        + " bil tril thou MM zillion quintillion billionen pm a.m p.m AM"
                        + " ‰ ‱ 半 割 厘 折 次方 乗 の二乗 的平方 的立方 的一半 的倒数 的相反数 の半分 の平方根 の逆数 제곱 절반 京");
        // Units, and the units of amounts that come in parts, such as 2 hours 30 minutes.
        kind(
                'u',
                "% g l A C F J K L N V W Ω mm km dm nm μm um yd mi kg kgs kms mg μg ml dl cc mol ms ns μs hz khz mhz ghz kw kwh"
                        + " mw kj kpa pa mph kph kmh kb mb gb tb px ppm cal kcal rad deg st nd rd th unit units percent pct pcs"
                        + " 千米 千克 千瓦 千卡 千焦 千帕 千赫 兆瓦 兆帕 兆赫 兆字节 百分点 百分比 조각");
        kind(
                't',
                "° h m s cm in ft lb lbs oz hr hrs min mins sec secs year years month months week weeks day days hour"
                        + " hours minute minutes second seconds foot feet inch inches meter meters metre metres pound pounds"
                        + " ounce ounces degree degrees dollar dollars cent cents 年 月 日 時 時間 时 小时 点 分 秒 元 角 년 월 일 시 시간 분 초");
        kind(
                'M',
                "January February March April May June July August September October November December Jan Feb Mar"
                        + " Apr Jun Jul Aug Sep Sept Oct Nov Dec");
        kind(
                'z',
                "quarter quarters zero one two three four five six seven eight nine ten eleven twelve twenty freezing");
        // What introduces a value.
        kind(
                'i',
                "is are was were be equal equals get gets got gives about around approximately approx roughly exactly"
                        + " maybe perhaps possibly therefore は 是 为 為 約 约 약 百分之");
        // What joins two values.
        kind('&', "and & と 和 及 와 과");
        kind('|', "or または か 或 或者 或是 还是 또는 혹은");
        kind('~', "to ~ 〜 から 到 至 比 対");
        kind('r', "from");
        // What is numbered, so that "pages 1-3" names things and is no estimate.
        kind(
                'L',
                "pages lines rows columns steps items questions chapters sections parts verses slides levels grades ages rooms numbers");
        // What is referred to by its number, so that "see Figure 18" gives no answer.
        kind('R', "figure fig Table equation Eq exhibit appendix footnote theorem lemma");
        kind('o', "of out with");
        // What says that the value is some other than the number after it.
        kind(
                '!',
                "not isn't aren't wasn't can't cannot never longer than over under above below instead vs versus compared"
                        + " double reciprocal opposite 不是 大于 小于 超过 不到 不等于 多于 少于");
        // Currencies that are written before an amount. The symbols are known by their Unicode category.
        kind('$', "USD EUR GBP JPY CNY RMB INR CHF CAD AUD KRW Rs US");
        // Words that begin with, or look like, one of the above.
        kind('w', "I 만큼 만들 만에 만점 조건 조항 十分 割引 割合 半径 折扣 厘米 乗り 京都");
        kind('.', ". ! ? 。");
        kind(',', ", ; 、");
        for (char itself : ":()[]{}".toCharArray()) {
            kind(itself, String.valueOf(itself));
        }
    }

    private NumberWords() {}

    /** An entry in lower case stands for the word in any case, unless it is one letter. */
    static char kind(String word, char otherwise) {
        Character kind = KINDS.get(word);
        if (kind != null) {
            return kind;
        }
        return word.length() == 1 ? otherwise : KINDS.getOrDefault(word.toLowerCase(Locale.ROOT), otherwise);
    }

    /** The value of a word of the kind k, K or S. */
    static long value(String word) {
        return VALUES.getOrDefault(word.toLowerCase(Locale.ROOT), 0L);
    }

    private static void kind(char kind, String words) {
        Splitter.on(' ').split(words).forEach(word -> KINDS.put(word, kind));
    }

    private static void scale(long value, String words) {
        kind('S', words);
        Splitter.on(' ').split(words).forEach(word -> VALUES.put(word, value));
    }

    private static void values(char kind, String entries) {
        Splitter.on(' ').withKeyValueSeparator('=').split(entries).forEach((characters, value) -> {
            for (String word : Splitter.fixedLength(1).split(characters)) {
                KINDS.put(word, kind);
                VALUES.put(word, Long.valueOf(value));
            }
        });
    }
}
