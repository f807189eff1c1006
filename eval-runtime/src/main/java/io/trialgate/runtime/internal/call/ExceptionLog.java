package io.trialgate.runtime.internal.call;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.trialgate.support.failure.CauseChain;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Logs the stack traces of a user's code, each at most once in ten minutes. The logger gets text and never the exception,
 * whose messages may hold secrets or a holdout's text.
 */
public final class ExceptionLog {
    private static final Logger LOG = LoggerFactory.getLogger("io.trialgate.exceptions");
    private static final Cache<List<Object>, Boolean> LOGGED = CacheBuilder.newBuilder()
            .expireAfterWrite(Duration.ofMinutes(10))
            .maximumSize(1000)
            .build();

    private ExceptionLog() {}

    /** Logs a warning. {@code shown} gives what may be shown of each exception's message. */
    public static void warn(String heading, Throwable thrown, UnaryOperator<String> shown) {
        log(Level.WARN, heading, thrown, shown);
    }

    /** For an exception whose case is not known here, so that its messages are left out. */
    public static void withoutMessages(Level level, String heading, Throwable thrown) {
        log(level, heading, thrown, message -> "");
    }

    private static void log(Level level, String heading, Throwable thrown, UnaryOperator<String> shown) {
        if (LOG.isEnabledForLevel(level)) {
            CauseChain chain = CauseChain.of(thrown);
            if (LOGGED.asMap().putIfAbsent(chain.origin(), true) == null) {
                LOG.atLevel(level).log("{} (repeats are not logged):\n{}", heading, chain.stackTrace(shown));
            }
        }
    }
}
