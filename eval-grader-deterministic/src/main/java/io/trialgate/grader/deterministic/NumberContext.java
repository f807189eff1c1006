package io.trialgate.grader.deterministic;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Decides whether a number stands for itself, or is a part of something that is not read, such as a formula, a list or
 * a date. The patterns match shapes (see {@link NumberWords}), in which {@code #} is the number without its sign.
 */
final class NumberContext {
    private static final int REACH = 14;
    private static final String OPERAND = "[9kKSvf)}\\]](?: ?[ut])?";
    private static final String SIGNED = "(?:[-+m] ?)?#";

    private static final Pattern PART_OF_WHAT_PRECEDES = anyOf(
            OPERAND + "(?: ?|[w ]w? ?(?=m)|w)[-+m] ?#", // 5 - 3, 5 apples minus 3
            "[9S][ ?:]?" + SIGNED, // 1 250, 5'10, 3:45
            "9(?: : |\\.?[(\\[]|\\.)" + SIGNED, // 3 : 4, 2(3), 0.(3)
            "[*/^<{}F!][( ]*+" + SIGNED, // x^2, x < 5, not 5
            "(?:!(?:\\.| [io~]| i i)?|[qr]) " + SIGNED, // cannot be 5, instead of 5, twice 5, up from 5
            "[SK]w?\\):? ?" + SIGNED + "|-[i~]#", // (in millions): 5, -~5
            "[-+m] ?(?:[-+m] ?|\\( ?[-+m]?)#", // --5, -(5)
            "[^=i] \\+ #", // the width + 5
            "(?<!w)_#|_ #", // —5
            "f ?(?:o )?[(\\[]?" + SIGNED, // √5, root of 5
            "[v)][(\\[]" + SIGNED + "|\\)#", // f(5)
            "(?:" + OPERAND + "|q) ?(?:(?:[xo] ?)++|v )" + SIGNED, // 3 times 4, 3 out of 4, half of 4
            "x \\| " + SIGNED, // plus or minus 5
            "(?<!r )" + OPERAND + ",? ?[&~] ?" + SIGNED, // 3 and 4, 3 to 4
            OPERAND + "(?: ?w)?,? ?\\(?\\| ?(?:i )?(?:v ?= ?)?" + SIGNED, // 3 or maybe 4
            "(?<!9)v ?= ?-?9,? & v ?= ?" + SIGNED, // x = 3 and x = 4
            OPERAND + ", ?" + SIGNED + "(?! ?[wuti])", // (3, 4)
            "9 ?t(?: ?#|,? (?:& )?# ?t)", // 2 hours 30 minutes
            "(?<!^|[i:] )R\\.? ?\\(?#", // see Figure 18
            "M\\.?,? (?:9u?,? )?#"); // May 5, 2020

    private static final Pattern PART_OF_WHAT_FOLLOWS = anyOf(
            "[)}]*+ ?[fFq^vM+*<]", // 2π, 5 squared, 2x, 5 May
            "N|[(\\[{](?![wut])|\\?{2}9", // 2x4, 2(x + 1)
            " ?[-/x!] ?[vfF(9]|-(?![wut])", // 5/x, 5-
            "[^.n]{0,6}S|[)\\] ]?w?K", // 5 (in millions)
            " ?tq|(?: [wut])? & [wz][- ][qz]", // 2時間半, 2 and a half
            "(?: ?[wut]){0,2} [!x] z(?! ?[wut])|w q", // 5 degrees below zero
            " ?[,|&] ?-?[fF]|, ?v\\)| \\| z", // (5, ∞), 5 or six
            ".*[=i] ?-?(?:[fF]|z(?! o))"); // a later result that has no digits

    /** The words after a number that deny it, ask about it or leave it open. */
    private static final Pattern DENIAL = Pattern.compile(" is (?:wrong|incorrect|not (?:the answer|correct|right))"
            + "| or (?:more|less|fewer)|-ish|\\?|[^\\p{P}\\s]{0,2}(?:では(?:な|あり)|じゃな|未満|吗| ?미만| ?초과|[이가] ?아[니닙닌])");

    /** A dash that a space parts from the number is a sign only where nothing else makes sense. */
    private static final Pattern SPACED_SIGN = Pattern.compile("[=i(] ?- #");

    private static final Pattern BULLET = Pattern.compile("n- # [wut]");

    /** A shape with no other value: at most a variable or a sum that equals the number, and words such as its unit. */
    private static final Pattern ALONE = Pattern.compile(
            "(?:.*n)?(?:\\(v\\))?(?:[^9kKvNf=#]*+|(?:[vN](?:\\([^()#]*+\\))? ?=(?:[^,=#]*+=)*+|(?:[^vN=#]*+=)++) ?)"
                    + SIGNED + "[^9v]*+");

    private final NumberTokens tokens;
    private final Numeral number;
    private final String before;
    private final String after;

    NumberContext(NumberTokens tokens, Numeral number) {
        this.tokens = tokens;
        this.number = number;
        before = tokens.shape().substring(0, number.unsignedStart());
        after = tokens.shape().substring(number.end());
    }

    /** The value with its sign, or nothing if either is in doubt. */
    Optional<BigDecimal> value() {
        if (PART_OF_WHAT_FOLLOWS.matcher(after).lookingAt()
                || DENIAL.matcher(tokens.textAfter(number.end() - 1)).lookingAt()) {
            return Optional.empty();
        } else if (endsRange()) {
            return number.magnitude();
        } else if (!before.endsWith("w ") && isNear(PART_OF_WHAT_PRECEDES)) {
            return Optional.empty();
        } else if (before.endsWith("(") && after.matches("u?\\).*")) {
            return number.magnitude().filter(value -> !mayBeNegativeAmount());
        } else if (before.endsWith("- ") && !tokens.text(number.start()).equals("−") && !isNear(SPACED_SIGN)) {
            return number.magnitude().filter(value -> isNear(BULLET));
        }
        boolean isNegative = number.start() < before.length() && before.charAt(number.start()) != '+';
        return number.magnitude().map(value -> isNegative ? value.negate() : value);
    }

    boolean endsRange() {
        return before.endsWith("L 9-");
    }

    boolean isAlone() {
        return ALONE.matcher(before + '#' + after).matches();
    }

    /** In accounts, ($1,200) and (1,200) are negative; elsewhere they are an aside or a pair. */
    private boolean mayBeNegativeAmount() {
        int digits = number.start();
        return tokens.isAfterCurrency(digits - 1)
                || tokens.isAfterCurrency(digits)
                || tokens.text(digits).contains(",");
    }

    private boolean isNear(Pattern pattern) {
        return pattern.matcher(before.substring(Math.max(0, before.length() - REACH)) + '#' + after)
                .find();
    }

    private static Pattern anyOf(String... shapes) {
        return Pattern.compile(String.join("|", shapes));
    }
}
