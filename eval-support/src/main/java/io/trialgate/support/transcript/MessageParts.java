package io.trialgate.support.transcript;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.message.Part;
import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the parts of one message from the several keys that may state them, counting a repeated call once. */
final class MessageParts {
    /** Each part under one key is compared with each call under the others. */
    private static final int MOST_COMPARISONS = 2000 * 2000;

    private final List<Part> parts = new ArrayList<>();

    List<Part> all() {
        return parts;
    }

    boolean hasText() {
        return parts.stream()
                .anyMatch(part -> part instanceof Part.Text text && !text.text().isBlank());
    }

    /** Adds what one key states. Two equal calls under one key are two calls. */
    void add(List<Part> stated) {
        List<Integer> earlier = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            if (parts.get(i) instanceof Part.ToolCall || parts.get(i) instanceof Part.ToolResult) {
                earlier.add(i);
            }
        }
        checkArgument(
                (long) earlier.size() * stated.size() <= MOST_COMPARISONS,
                "it repeats more than the limit of 2,000 calls; state them under one key");
        for (Part part : stated) {
            if (!mergeWithEarlier(part, earlier)) {
                parts.add(part);
            }
        }
    }

    private boolean mergeWithEarlier(Part part, List<Integer> earlier) {
        for (Iterator<Integer> places = earlier.iterator(); places.hasNext(); ) {
            int place = places.next();
            Part merged = parts.get(place) instanceof Part.ToolCall one && part instanceof Part.ToolCall other
                    ? merge(one, other)
                    : parts.get(place).equals(part) ? part : null;
            if (merged != null) {
                parts.set(place, merged);
                places.remove();
                return true;
            }
        }
        return false;
    }

    /** Null if they are two calls. A streamed call may be stated once with its arguments and once without. */
    private static Part.@Nullable ToolCall merge(Part.ToolCall one, Part.ToolCall other) {
        boolean identified = !one.id().isEmpty() && !other.id().isEmpty();
        if (!one.name().equals(other.name()) || (identified && !one.id().equals(other.id()))) {
            return null;
        }
        Value first = CallReader.parsedArguments(one);
        Value second = CallReader.parsedArguments(other);
        if (!first.equals(second) && !(identified && (CallReader.isEmpty(first) || CallReader.isEmpty(second)))) {
            return null;
        }
        return new Part.ToolCall(
                one.id().isEmpty() ? other.id() : one.id(),
                one.name(),
                (CallReader.isEmpty(first) ? other : one).arguments(),
                one.failed() || other.failed());
    }
}
