package io.trialgate.adapters.agent.command;

import io.trialgate.adapters.agent.ReplyMapping;
import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.support.json.Json;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The verdict that a grading program prints as JSON: {@code pass}, {@code score} or both, and perhaps {@code reason}. */
final class CommandVerdict {
    private static final int MAX_REASON_LENGTH = 2000;
    private static final String FORM =
            "; print one JSON object such as {\"pass\": false, \"reason\": \"…\"}, and logs on standard error";

    /** Matches a verdict among logs or in another notation, but not a test runner's counts, such as {@code Passed: 12}. */
    private static final Pattern LOOKALIKE = Pattern.compile(
            String.join(
                    "|",
                    "[\"'](?:pass|score)\\\\?[\"']\\s*+(?::|=>)",
                    "\\{\\s*+:?(?:pass|score)\\s*+[:=]",
                    "\\b(?:pass|passed|verdict)\\\\?[\"']?\\h*+[:=]\\W{0,4}(?:false|fail|failed|no)\\b",
                    "^\\h*+score\\h*+[:=]\\h*+[\\d.]++\\h*+$",
                    "\\A\\s*+(?:false|fail|failed)\\s*+\\z"),
            Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);

    /** A key of the printed object, with its value, that states a failure in other words than ours. */
    private static final Pattern OTHER_FAILURE = Pattern.compile(
            "(?i)(?:pass(?:ed|es)?|success|ok|valid|correct|verdict|result|status)=(?:false|fail(?:ed|ure)?|error)");

    private final ProgramResult result;
    private final Value printed;

    CommandVerdict(ProgramResult result) {
        this.result = result;
        this.printed = parse(result.output());
    }

    /**
     * The stated grade; empty if the program stated none, so that its exit code decides.
     *
     * @param min the least score that passes; null if there is none
     * @throws Failure if a program that exited with 0 stated a verdict that is only half understood
     */
    Optional<Grade> grade(@Nullable BigDecimal min) throws Failure {
        Value pass = printed.get("pass");
        Value score = printed.get("score");
        boolean scored = score.isNumber()
                && score.number().signum() >= 0
                && score.number().compareTo(BigDecimal.ONE) <= 0;
        double share = scored ? score.number().doubleValue() : 0;
        if (pass.equals(Value.FALSE)) {
            return Optional.of(Grade.fail(share, reason().orElse("the program stated a fail")));
        } else if (scored && min != null && score.number().compareTo(min) < 0) {
            return Optional.of(Grade.fail(
                    share,
                    "expected a score of at least " + Words.decimal(min) + ", found " + score
                            + reason().map(reason -> ": " + reason).orElse("")));
        } else if (result.code() != 0) {
            return Optional.empty();
        }
        requireNoOtherVerdict();
        if (!pass.isMissing() && !pass.isTrue()) {
            throw unclear("'pass' is " + Words.shorten(pass.toString(), 60) + ", not true or false");
        } else if (!scored && (pass.isMissing() ? !score.isMissing() : !score.isAbsent())) {
            throw unclear("'score' is " + Words.shorten(score.toString(), 60) + ", not a number from 0 to 1");
        } else if (scored && pass.isMissing() && min == null) {
            throw unclear("it gave a score, and the grader has no 'min' to hold it to");
        } else if (!scored && min != null) {
            throw unclear("the grader has a 'min', and the program gave no score");
        }
        return isStated()
                ? Optional.of(Grade.pass(scored ? share : 1).withReason(reason().orElse("")))
                : Optional.empty();
    }

    boolean isStated() {
        return !printed.get("pass").isMissing() || !printed.get("score").isMissing();
    }

    private void requireNoOtherVerdict() throws Failure {
        for (String key : printed.fields().keySet()) {
            Value value = printed.get(key);
            boolean isError = key.equals("error") && ReplyMapping.isStated(value);
            if (isError
                    || (!key.equals("pass")
                            && OTHER_FAILURE.matcher(key + "=" + value.text()).matches())) {
                throw unclear(Words.quote(key) + " is " + Words.shorten(value.toString(), MAX_REASON_LENGTH) + FORM);
            }
        }
        if (!isStated()) {
            for (String stream : List.of(result.output(), result.errors())) {
                Matcher found = LOOKALIKE.matcher(stream);
                if (found.find()) {
                    throw unclear("its output has " + Words.quote(found.group().strip()) + FORM);
                }
            }
        }
    }

    private Optional<String> reason() {
        return Optional.of(printed.get("reason"))
                .filter(reason -> !reason.isAbsent() && !reason.text().isBlank())
                .map(reason -> Words.shorten(reason.text().strip(), MAX_REASON_LENGTH));
    }

    private static Failure unclear(String why) {
        return Failure.grader("the program gave no clear verdict: " + why);
    }

    private static Value parse(String output) {
        try {
            return Json.parse(output);
        } catch (Json.MalformedException e) {
            return Value.MISSING;
        }
    }
}
