package io.trialgate.support.failure;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.trialgate.support.http.HttpReply;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** An exception and its causes, outermost first. */
public record CauseChain(List<Throwable> links) {
    private static final int MOST_LINKS = 50;
    private static final int MOST_DESCRIBED = 4;
    private static final Pattern COLLECTS_TRIES = Pattern.compile("Retry|Retries|Composite");

    /** Follows causes until they end or repeat. */
    public static CauseChain of(Throwable thrown) {
        List<Throwable> links = new ArrayList<>();
        Set<Throwable> seen = Sets.newIdentityHashSet();
        for (Throwable link = thrown; link != null && links.size() < MOST_LINKS && seen.add(link); ) {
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
            if (i < MOST_DESCRIBED - 1 || i == told.size() - 1) {
                parts.add(summary(told.get(i), told.subList(i + 1, told.size())));
            }
        }
        return parts.stream().collect(Collectors.joining("; caused by ", "", place()));
    }

    /** Such as {@code " (at com.acme.Bot.ask(Bot.java:12))"}; empty if the user's own code is in no stack trace. */
    public String place() {
        return UserFrames.first(links).map(frame -> " (at " + frame + ")").orElse("");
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
        return thrown.getClass().getName() + (message.isBlank() || repeated ? "" : ": " + HttpReply.excerpt(message));
    }

    private boolean onlyWraps(Throwable link) {
        return (link instanceof UndeclaredThrowableException || link instanceof InvocationTargetException)
                && links.indexOf(link) < links.size() - 1;
    }
}
