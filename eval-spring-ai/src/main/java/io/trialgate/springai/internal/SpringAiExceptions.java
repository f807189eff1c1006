package io.trialgate.springai.internal;

import io.trialgate.ports.ExceptionClassifier;
import io.trialgate.ports.Failure;
import io.trialgate.support.failure.CauseChain;
import io.trialgate.support.failure.Failures;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.ai.tool.execution.ToolExecutionException;

/** Reads the exceptions of {@code spring-ai-retry}. */
public final class SpringAiExceptions implements ExceptionClassifier {
    /** They are known by name, as not every provider brings that library. */
    private static final String TRANSIENT = "org.springframework.ai.retry.TransientAiException";

    private static final String NOT_TRANSIENT = "org.springframework.ai.retry.NonTransientAiException";

    /** Their message is all that they keep of the reply. Spring Boot's error handler puts "HTTP" before it. */
    private static final Pattern REPLY = Pattern.compile("(?s)(?:HTTP )?(\\d{3}) - (.*)");

    @Override
    public Optional<HttpError> httpError(Throwable exception) {
        return Optional.of(exception)
                .filter(each -> is(each, TRANSIENT) || is(each, NOT_TRANSIENT))
                .map(each -> REPLY.matcher(String.valueOf(each.getMessage())))
                .filter(Matcher::matches)
                .map(reply -> new HttpError(Integer.parseInt(reply.group(1)), reply.group(2)));
    }

    @Override
    public Optional<Failure> classify(Throwable exception) {
        return is(exception, TRANSIENT) ? Optional.of(Failure.environment(exception.toString())) : Optional.empty();
    }

    /** Like {@link Failures#outageOfModel}, since a model of Spring AI 1.1 also throws what its tools do. */
    public static Optional<Failure> outageOfModel(Throwable thrown) {
        return CauseChain.of(thrown).links().stream().anyMatch(ToolExecutionException.class::isInstance)
                ? Failures.ofApplication(thrown)
                        .filter(failure -> failure.kind().isOutage())
                : Failures.outageOfModel(thrown);
    }

    private static boolean is(Throwable exception, String type) {
        return exception.getClass().getName().equals(type);
    }
}
