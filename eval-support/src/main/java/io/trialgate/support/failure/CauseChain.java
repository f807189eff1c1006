package io.trialgate.support.failure;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.trialgate.domain.privacy.SecretMask;
import io.trialgate.domain.privacy.Secrets;
import io.trialgate.domain.value.Words;
import io.trialgate.support.http.HttpReply;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.UndeclaredThrowableException;
import java.nio.channels.ClosedByInterruptException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An exception and its causes, outermost first. */
public record CauseChain(List<Throwable> links) {
    private static final int MAX_LINKS = 50;
    private static final int MAX_FRAMES = 200;
    private static final int MAX_MESSAGE_LENGTH = 2000;
    private static final int MAX_DESCRIBED = 4;
    private static final Pattern COLLECTS_TRIES = Pattern.compile("Retry|Retries|Composite");

    /** Follows causes until they end or repeat. */
    public static CauseChain of(Throwable thrown) {
        List<Throwable> links = new ArrayList<>();
        Set<Throwable> seen = Sets.newIdentityHashSet();
        for (Throwable link = thrown; link != null && links.size() < MAX_LINKS && seen.add(link); ) {
            links.add(link);
            link = link.getCause() == null ? lastTry(link).orElse(null) : link.getCause();
        }
        return new CauseChain(List.copyOf(links));
    }

    /**
     * Some retry libraries keep their tries as suppressed exceptions, and name no cause. Elsewhere a suppressed exception is
     * a side issue, such as a socket that could not be closed after a bug.
     */
    private static Optional<Throwable> lastTry(Throwable thrown) {
        Throwable[] tries = thrown.getSuppressed();
        return COLLECTS_TRIES.matcher(thrown.getClass().getName()).find()
                ? Lists.reverse(List.of(tries)).stream()
                        // Reactor adds notes of where a stream was assembled and where it was waited for.
                        .filter(each -> !each.getClass().getName().startsWith("reactor.core.publisher.")
                                && !messageOf(each).startsWith("#block"))
                        .findFirst()
                : Optional.empty();
    }

    /** One line with each exception's class and message, and the place in the user's own code. */
    public String describe() {
        List<Throwable> told = links.stream().filter(link -> !onlyWraps(link)).toList();
        List<String> parts = new ArrayList<>();
        for (int i = 0; i < told.size(); i++) {
            if (i < MAX_DESCRIBED - 1 || i == told.size() - 1) {
                parts.add(summary(told.get(i), told.subList(i + 1, told.size())));
            }
        }
        return parts.stream().collect(Collectors.joining("; caused by ", "", place()));
    }

    /** Such as {@code " (at com.acme.Bot.ask(Bot.java:12))"}; empty if the user's own code is in no stack trace. */
    public String place() {
        return UserFrames.first(links).map(frame -> " (at " + frame + ")").orElse("");
    }

    /** True if the thread was interrupted, which frameworks report by wrapping the exception. */
    public boolean showsInterrupt() {
        return links.stream()
                .anyMatch(link -> link instanceof InterruptedException || link instanceof ClosedByInterruptException);
    }

    /** A key that groups exceptions by their class and where they were thrown. */
    public List<Object> origin() {
        return Stream.<Object>concat(
                        links.stream()
                                .map(link -> link.getClass().getName()
                                        + framesOf(link).limit(1).toList()),
                        Stream.of(place()))
                .toList();
    }

    /** The stack traces of the chain. {@code shown} gives what may be shown of each message. */
    public String stackTrace(UnaryOperator<String> shown) {
        return links.stream()
                .map(link -> {
                    String message =
                            Words.shorten(withoutCredentials(shown.apply(messageOf(link))), MAX_MESSAGE_LENGTH);
                    return link.getClass().getName()
                            + (message.isEmpty() ? "" : ": " + message)
                            + framesOf(link)
                                    .limit(MAX_FRAMES)
                                    .map(frame -> "\n\tat " + frame)
                                    .collect(Collectors.joining());
                })
                .collect(Collectors.joining("\nCaused by: "));
    }

    /** An exception's frames, down to where the runtime called the code that threw it. */
    static Stream<StackTraceElement> framesOf(Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace())
                .takeWhile(frame -> !frame.getClassName().startsWith("io.trialgate.runtime.internal."));
    }

    /** An application reads its own keys, so they can be known only by their form. */
    private static String withoutCredentials(String message) {
        SecretMask mask = new SecretMask(SecretMask.PIECE_OF_EVIDENCE);
        String start = Words.shorten(message, 4 * MAX_MESSAGE_LENGTH);
        mask.add(
                start,
                Secrets.find(start).stream()
                        .filter(match -> match.kind().isCredential())
                        .toList());
        return mask.apply(start);
    }

    /** Empty if it has none, or if asking for it throws. */
    public static String messageOf(Throwable thrown) {
        try {
            String message = thrown.getMessage();
            return message == null ? "" : message;
        } catch (RuntimeException e) {
            return "";
        }
    }

    /** A message that a later exception repeats is given once, there. */
    private static String summary(Throwable thrown, List<Throwable> causes) {
        String message = messageOf(thrown);
        boolean repeated = causes.stream()
                .anyMatch(cause -> message.equals(messageOf(cause))
                        || message.equals(cause.getClass().getName())
                        || message.equals(cause.getClass().getName() + ": " + messageOf(cause)));
        return thrown.getClass().getName()
                + (message.isBlank() || repeated ? "" : ": " + HttpReply.excerpt(withoutCredentials(message)));
    }

    private boolean onlyWraps(Throwable link) {
        return (link instanceof UndeclaredThrowableException || link instanceof InvocationTargetException)
                && links.indexOf(link) < links.size() - 1;
    }
}
