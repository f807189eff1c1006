package io.trialgate.domain.value;

import java.math.BigDecimal;

/** Lays a number out as ECMAScript does (RFC 8785, section 3.2.2.3), without first rounding it to a double. */
final class CanonicalNumbers {
    private static final int MAX_WHOLE_DIGITS = 21;
    private static final int MAX_LEADING_ZEROS = 5;

    private CanonicalNumbers() {}

    static String spell(BigDecimal number) {
        BigDecimal shortest = number.stripTrailingZeros();
        long point = (long) shortest.precision() - shortest.scale();
        if (point >= -MAX_LEADING_ZEROS && point <= MAX_WHOLE_DIGITS) {
            return shortest.toPlainString();
        }
        String mantissa = new BigDecimal(shortest.unscaledValue(), shortest.precision() - 1).toPlainString();
        return mantissa + (point > 0 ? "e+" : "e") + (point - 1);
    }
}
