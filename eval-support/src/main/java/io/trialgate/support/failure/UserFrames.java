package io.trialgate.support.failure;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the user's own code in stack traces. */
final class UserFrames {
    private static final Pattern LIBRARY = Pattern.compile("(javax?|jakarta|jdk|sun|com\\.sun|kotlinx?|scala|groovy"
            + "|io\\.(trialgate|grpc|netty|micrometer|github\\.resilience4j)|reactor|feign|okhttp3|okio|retrofit2|tools\\.jackson"
            + "|org\\.(springframework|apache|junit|opentest4j|assertj|hamcrest|mockito)|dev\\.(langchain4j|failsafe)"
            + "|com\\.(openai|anthropic|azure|google|fasterxml)|software\\.amazon)\\..*|.*\\$\\$.*");

    private UserFrames() {}

    /** The innermost frame of the user's code, in the deepest cause that has one. */
    static Optional<String> first(List<Throwable> chain) {
        List<StackTraceElement> frames = Lists.reverse(chain).stream()
                .flatMap(CauseChain::framesOf)
                .filter(frame -> !LIBRARY.matcher(frame.getClassName()).matches())
                .toList();
        // The outermost frame is the code that we called. Its package tells the user's code from unlisted libraries.
        return frames.stream()
                .filter(frame -> owner(frame).equals(owner(frames.get(frames.size() - 1))))
                .findFirst()
                .map(frame -> new StackTraceElement(
                                frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber())
                        .toString());
    }

    /** The first two names of the frame's package, such as {@code com.acme}. */
    private static List<String> owner(StackTraceElement frame) {
        List<String> names = List.of(frame.getClassName().split("\\.", -1));
        return names.subList(0, Math.min(2, names.size() - 1));
    }
}
