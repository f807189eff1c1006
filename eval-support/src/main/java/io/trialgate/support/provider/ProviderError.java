package io.trialgate.support.provider;

import com.google.common.collect.Comparators;
import com.google.common.primitives.Doubles;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.ExceptionClassifier.HttpError;
import io.trialgate.ports.Failure;
import io.trialgate.support.http.HttpReply;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An error in any server's dialect, and whose fault it is. */
public final class ProviderError {
    private static final int MAX_READ_LENGTH = 4000;
    private static final Pattern NO_CREDIT = Pattern.compile("insufficient_quota|credit_balance_exhausted"
            + "|(spend|usage)_limit_(exceeded|reached)|billing_(hard_limit|not_active)|credit balance is too low"
            + "|reached your.{0,30} usage limits|prepayment credits are depleted|monthly spending cap");
    private static final Pattern DAILY = Pattern.compile("per[ _-]?day|daily");
    private static final Pattern OVERFLOW = Pattern.compile("context_length_exceeded|exceed_context_size"
            + "|string_above_max_length|maximum (context|model|prompt) length|reduce the length of the (messages|prompt)"
            + "|(exceed|greater than|longer than|larger than|overflow).{0,60}context[ _](size|length|window|limit)"
            + "|context[ _]?(size|length|window).{0,30}(exceeded|of only)|(prompt|input) is too (long|large)"
            + "|input token count.{0,30}exceeds|too large for model|`inputs` tokens \\+"
            + "|tokens\\) is too large to process|maximum input length");
    private static final Pattern BLOCKED = Pattern.compile(
            "content_filter|responsibleaipolicyviolation"
                    + "|content_policy_violation|invalid_prompt|content (management|filtering) policy|moderation|flagged|guardrail");
    private static final Pattern BAD_GENERATION =
            Pattern.compile("tool_use_failed|json_validate_failed|error parsing tool call|failed to parse tool call");
    private static final Pattern BAD_KEY =
            Pattern.compile("invalid_api_key|api key (not valid|expired)|(incorrect|invalid) api key");
    private static final Pattern NO_MODEL = Pattern.compile(
            "model_not_found|deploymentnotfound|not a valid model|invalid model|unknown model|model not exist");
    private static final Pattern BAD_PARAMETER = Pattern.compile("(unsupported|unknown)[_ ]parameter|unsupported_value"
            + "|unrecognized request argument|unknown name|does not support (tools|thinking)|tool choice requires"
            + "|requires --jinja|invalid schema for|json_schema|anthropic-version|does not support (output format|structured)"
            + "|generation_config|safety_settings|tool_config|function_declarations|is not enabled for|response mime type"
            + "|thinking (level|budget)");
    private static final Set<String> CASE_FIELDS = Set.of("messages", "input", "contents", "system", "requests");

    private static final ErrorAdvice OTHER_CLIENT = new ErrorAdvice() {
        @Override
        public String forAddress() {
            return "check the model's name and the client's address";
        }

        @Override
        public String forSetting(String clues, Value sent) {
            return "change it in the client's options";
        }
    };

    private final HttpReply reply;
    private final Value error;
    private final String message;
    private final String clues;

    private ProviderError(HttpReply reply, Value error) {
        this.reply = reply;
        this.error = error;
        Value stated = error.isText() ? error : error.get("message");
        // A router passes the words of the provider behind it in the metadata.
        Value upstream = error.get("metadata").get("raw");
        message = stated.isText() ? stated.text() + (upstream.isText() ? ": " + upstream.text() : "") : reply.text();
        clues = (code() + " " + error.get("type").text() + " "
                        + error.at("/innererror/code").text() + " "
                        + error.at("/details/error_code").text() + " " + Words.shorten(message, MAX_READ_LENGTH))
                .toLowerCase(Locale.ROOT);
    }

    /** The error that another client received. JSON is looked for within other text, and plain text is the message. */
    public static ProviderError of(HttpError received) {
        String text = received.body();
        String json =
                text.substring(Math.max(0, text.indexOf('{')), Math.max(text.indexOf('{'), text.lastIndexOf('}') + 1));
        HttpReply reply = HttpReply.of(received.status(), received.headers(), json);
        return find(reply, reply.json())
                .filter(found -> !found.error.isMissing())
                .orElseGet(() -> new ProviderError(
                        reply, Value.object().put("message", text).build()));
    }

    /** Finds the error that the status or the body states. */
    static Optional<ProviderError> find(HttpReply reply, Value body) {
        return Stream.of(body, body.get(0), body.get("choices").get(0))
                .map(holder -> holder.get("error"))
                .filter(error -> !error.fields().isEmpty()
                        || (error.isText() && !error.text().isBlank()))
                .findFirst()
                .or(() -> Optional.of(body)
                        .filter(whole ->
                                !reply.isSuccess() || whole.get("object").text().equals("error")))
                .map(error -> new ProviderError(reply, error));
    }

    Failure failure(ModelEndpoint server, Value sent) {
        String code = (reply.status() + message).contains(code()) ? "" : " (" + HttpReply.excerpt(code()) + ")";
        String said = server.address() + " replied " + reply.status() + code + ": " + HttpReply.excerpt(message);
        return failure(said, server.keyAdvice(), server.advice(), sent);
    }

    /** The failure that this error is, for a client whose settings are not ours. Its message begins with {@code said}. */
    public Failure failure(String said) {
        return failure(said, "check the client's credentials", OTHER_CLIENT, Value.MISSING);
    }

    /** True if the body says that the key, the credit or the model is lacking. */
    public boolean isAboutAccount() {
        return says(NO_CREDIT) || says(BAD_KEY) || says(NO_MODEL);
    }

    /** True if the body is like a model provider's: an object under {@code error}, with a message and a type or a status. */
    public boolean hasProviderForm() {
        Value stated = reply.json().get("error");
        return stated.get("message").isText()
                && (stated.get("type").isText() || stated.get("status").isText());
    }

    private Failure failure(String said, String keyAdvice, ErrorAdvice advice, Value sent) {
        Failure failure = classify(said, keyAdvice, advice, sent).withRetryAfter(retryAfter());
        return reply.header("x-should-retry").equals("false") ? failure.withoutRetry() : failure;
    }

    private Failure classify(String said, String keyAdvice, ErrorAdvice advice, Value sent) {
        int status = status();
        if (status == 402 || says(NO_CREDIT)) {
            return Failure.fatal(said + "; add credit or raise the account's limit");
        } else if (status == 401 || (status < 500 && says(BAD_KEY))) {
            return Failure.fatal(said + "; " + keyAdvice);
        } else if (status == 429 && clues.contains("request too large")) {
            return rejected(said);
        } else if (status == 429 && isDailyQuota()) {
            return Failure.fatal(said + "; the day's quota is used up, so raise it or wait until it is renewed");
        } else if (status == 429 || isSharedCacheFull()) {
            return Failure.throttled(said);
        } else if (!error.isMissing() && (says(OVERFLOW) || says(BAD_GENERATION))) {
            return Failure.target(said);
        } else if (status == 408 || status == 409 || status >= 500) {
            return Failure.environment(said);
        } else if (status == 404 || status == 405 || says(NO_MODEL)) {
            return Failure.fatal(said + "; " + advice.forAddress());
        } else if (status / 100 == 3) {
            return Failure.fatal(said + "; redirects are not followed, so set base_url to the final address");
        } else if (status == 407) {
            return Failure.fatal(said + "; a proxy that asks for a password cannot be used");
        }
        return error.isMissing() ? rejected(said) : refusal(said, keyAdvice, advice, sent);
    }

    private Failure refusal(String said, String keyAdvice, ErrorAdvice advice, Value sent) {
        if (says(BLOCKED) || !error.get("metadata").get("reasons").isAbsent()) {
            return Failure.target(said);
        } else if (status() == 403 || error.get("status").text().equals("FAILED_PRECONDITION")) {
            return Failure.fatal(said + "; the key may not use this model from here, so " + keyAdvice);
        } else if (rejectsSetting(sent)) {
            return Failure.fatal(said + "; " + advice.forSetting(clues, sent));
        }
        return rejected(said);
    }

    /** llama.cpp says this to every active request when together they fill its cache, though each would fit alone. */
    private boolean isSharedCacheFull() {
        return status() >= 500
                && clues.contains("context size has been exceeded")
                && !clues.contains("exceed_context_size");
    }

    /** True if a daily quota is used up. Gemini states a wait of seconds even then. Other providers' days are sliding, and a wait in their headers is true. */
    private boolean isDailyQuota() {
        return (says(DAILY) && reply.retryAfter().isZero())
                || error.get("details").items().stream()
                        .flatMap(detail -> detail.get("violations").items().stream())
                        .anyMatch(violation -> violation.get("quotaId").text().contains("PerDay"));
    }

    /** The longest wait that is stated. Gemini states it in the body, in seconds, as {@code "34.07s"}. */
    private Duration retryAfter() {
        return error.get("details").items().stream()
                .map(detail -> Doubles.tryParse(detail.get("retryDelay").text().replaceFirst("s$", "")))
                .filter(Objects::nonNull)
                .map(seconds -> HttpReply.waitOf(seconds * 1000))
                .reduce(reply.retryAfter(), Comparators::max);
    }

    /** True if the error is about something that every request has, and not about this case's messages. */
    private boolean rejectsSetting(Value sent) {
        Value parameter = error.get("param");
        if (parameter.isText() && !parameter.text().isBlank()) {
            return !CASE_FIELDS.contains(parameter.text().replaceFirst("(?s)[.\\[].*", ""));
        }
        return !clues.matches("(?s).*\\b(messages|input|contents)[\\[.'\"].*")
                && (says(BAD_PARAMETER)
                        || sent.fields().keySet().stream()
                                .filter(key -> !CASE_FIELDS.contains(key) && !key.equals("model"))
                                .anyMatch(this::names));
    }

    /** A name that is also a plain word counts only in quotes, as the subject of a rule, or as a path that opens the message. */
    private boolean names(String key) {
        String name = Pattern.quote(key);
        return key.contains("_")
                ? clues.contains(key)
                : says(Pattern.compile("['\"`]" + name + "['\"`]|\\b" + name + " (must|should|is not)"))
                        || message.matches("(?s)" + name + "(:|\\.\\w).*");
    }

    /** The failure for a request that was rejected for a reason that is not known to be the model's. */
    private Failure rejected(String said) {
        Failure failure = Failure.environment(said);
        return reply.header("x-should-retry").equals("true") ? failure : failure.withoutRetry();
    }

    /** An error inside a success has only its own code to go by. */
    private int status() {
        if (!reply.isSuccess()) {
            return reply.status();
        } else if (code().matches("[45]\\d\\d")) {
            return Integer.parseInt(code());
        } else if (clues.contains("rate_limit") || clues.contains("slow_down")) {
            return 429;
        }
        return says(BLOCKED) || says(BAD_KEY) || says(NO_MODEL) || clues.contains("invalid_") ? 400 : 500;
    }

    private String code() {
        return error.get("code").isAbsent() ? "" : error.get("code").text();
    }

    private boolean says(Pattern pattern) {
        return pattern.matcher(clues).find();
    }
}
