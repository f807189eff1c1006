package io.trialgate.support.transcript;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.Set;

/** A row of the results of OpenAI's or Anthropic's batch API. */
public final class BatchRow {
    private static final Set<String> ANTHROPIC_TYPES = Set.of("succeeded", "errored", "canceled", "expired");
    private static final KeyAliases RESULT = KeyAliases.of("response", "result");

    private BatchRow() {}

    /** True if the value is a row of a batch's results. */
    public static boolean isRow(Value row) {
        return !row.get("custom_id").isAbsent()
                && (RESULT.in(row).get("status_code").isNumber()
                        || ANTHROPIC_TYPES.contains(RESULT.in(row).get("type").text())
                        || row.get("error").isObject());
    }

    /** Throws a {@link NoAnswerException} if the row's request failed. */
    public static void requireSuccess(Value row) {
        if (!CallReader.isEmpty(row.get("error"))) {
            throw NoAnswerException.failed("the request failed", row.get("error"));
        }
        Value result = RESULT.in(row);
        Value status = result.get("status_code");
        if (status.isNumber() && !status.equals(Value.of(200))) {
            throw NoAnswerException.failed("the request failed with status " + status, result.get("body"));
        } else if (!status.isNumber() && !result.get("type").text().equals("succeeded")) {
            throw NoAnswerException.failed(
                    "the request's result is " + Words.quote(result.get("type").text()), result.get("error"));
        }
    }

    /** The provider's reply in a row whose request succeeded. */
    static Value reply(Value row) {
        requireSuccess(row);
        return KeyAliases.of("body", "message").in(RESULT.in(row));
    }

    /** The row around a value that is a row's {@code response} or {@code result}; else the value itself. */
    static Value completed(Value value) {
        boolean openAi = value.get("status_code").isNumber()
                && (!value.get("request_id").isMissing() || MessageLocator.isChat(value.get("body")));
        boolean anthropic = value.get("type").isText()
                && ANTHROPIC_TYPES.contains(value.get("type").text())
                && (value.get("message").get("role").isText()
                        || value.get("error").isObject());
        return openAi || anthropic
                ? Value.object().put("custom_id", "").put("result", value).build()
                : value;
    }
}
