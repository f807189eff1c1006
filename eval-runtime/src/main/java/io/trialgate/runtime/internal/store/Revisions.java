package io.trialgate.runtime.internal.store;

import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The models that providers said were answering, sorted. {@code unknown} stands for replies that did not say. */
public record Revisions(List<String> target, List<String> judges) {
    public static final Revisions NONE = new Revisions(List.of(), List.of());

    public Revisions {
        target = List.copyOf(new TreeSet<>(target));
        judges = List.copyOf(new TreeSet<>(judges));
    }

    public Revisions and(Revisions more) {
        return new Revisions(
                Stream.concat(target.stream(), more.target.stream()).toList(),
                Stream.concat(judges.stream(), more.judges.stream()).toList());
    }
}
