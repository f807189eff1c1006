package io.trialgate.runtime.internal.call;

import io.trialgate.domain.value.Value;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Gives one {@link RateLimiter} to all who call the same model or service at the same {@code requests_per_minute}. Thread-safe. */
public final class RateLimiters {
    private record Key(List<Value> callee, int requestsPerMinute) {}

    private final Map<Key, RateLimiter> paces = new ConcurrentHashMap<>();

    /** The pace of a model or a target, by its description in the manifest. Its prompts and parameters do not matter. */
    public RateLimiter of(Value description, CallPolicy policy) {
        List<Value> callee = Stream.of("type", "base_url", "url", "model")
                .map(description::get)
                .toList();
        return paces.computeIfAbsent(
                new Key(callee, policy.requestsPerMinute()), key -> new RateLimiter(key.requestsPerMinute));
    }
}
