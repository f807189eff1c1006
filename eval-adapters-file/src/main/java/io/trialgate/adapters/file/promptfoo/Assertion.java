package io.trialgate.adapters.file.promptfoo;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import java.math.BigDecimal;
import java.util.Optional;

/**
 * One assertion, for one case.
 *
 * @param written the assertion, with the content of any file that its value names
 * @param input the case's variables
 * @param options the test's options
 */
record Assertion(Spec written, Value input, Spec options) {
    /** Its type, without {@code not-}. */
    String type() {
        return written.get("type").text().replaceFirst("^not-", "");
    }

    boolean isNegated() {
        return written.get("type").text().startsWith("not-");
    }

    Spec value() {
        return written.get("value");
    }

    /** The value as one filled-in text, which is not empty. */
    String text() {
        return text(value());
    }

    String text(Spec item) {
        if (item.value().isAbsent() || item.value().isList() || item.value().isObject()) {
            throw unsupported("needs a text as its value");
        }
        if (Nunjucks.variables(Nunjucks.toMustache(item)).stream()
                .anyMatch(name ->
                        name.endsWith(".length") && Nunjucks.find(name, input).isMissing())) {
            throw unsupported("uses .length");
        }
        String text = item.value().isNumber()
                ? asInJavaScript(item.value())
                : Nunjucks.render(Nunjucks.toMustache(item), input, this::asInJavaScript);
        if (text.isEmpty()) {
            throw unsupported("has an empty value");
        }
        return text;
    }

    /** promptfoo compares with {@code 1.5} where 1.50 was typed, and with {@code a,b} for a list. */
    private String asInJavaScript(Value value) {
        if (value.isObject()) {
            throw unsupported("names a variable that holds an object");
        } else if (value.isList()) {
            return value.items().stream().map(this::asInJavaScript).collect(joining(","));
        }
        return value.isNumber()
                ? new BigDecimal(value.toString()).stripTrailingZeros().toPlainString()
                : value.text();
    }

    /** The value for a grader that fills templates in itself, so that cases can share it. */
    String template(Spec item) {
        String text = text(item);
        String mustache = Nunjucks.toMustache(item);
        boolean plain = item.value().isText()
                && Nunjucks.variables(mustache).stream()
                        .map(name -> Nunjucks.find(name, input))
                        .allMatch(value -> value.isText() && !value.text().isBlank());
        return plain ? mustache : text;
    }

    Optional<BigDecimal> threshold() {
        return written.get("threshold").value().isAbsent()
                ? Optional.empty()
                : Optional.of(Unsupported.unlessNumber(written, "threshold"));
    }

    /** The threshold, which must lie from 0 to 1. */
    BigDecimal share(String fallback) {
        BigDecimal share = threshold().orElse(new BigDecimal(fallback));
        if (share.signum() < 0 || share.compareTo(BigDecimal.ONE) > 0) {
            throw unsupported("has a threshold outside 0 to 1");
        }
        return share;
    }

    /** Starts the grader. */
    static Value.Builder grader(String type) {
        return Value.object().put("type", type);
    }

    /** Finishes a grader that can be negated. */
    Value negatable(Value.Builder grader) {
        return (isNegated() ? grader.put("negate", true) : grader).build();
    }

    /** Finishes a grader that cannot. */
    Value positive(Value.Builder grader) {
        if (isNegated()) {
            throw unsupported("has no equivalent");
        }
        return grader.build();
    }

    Unsupported unsupported(String reason) {
        return new Unsupported(written, "the assertion " + written.get("type").text() + " " + reason);
    }
}
