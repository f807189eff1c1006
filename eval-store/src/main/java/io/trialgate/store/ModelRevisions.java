package io.trialgate.store;

import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The models that providers said were answering, sorted. {@code unknown} stands for replies that did not say. */
public record ModelRevisions(List<String> target, List<String> judges) {
    /** The approximate limit of each list, since a server could name a new model in every reply. */
    public static final int MAX_COUNT = 20;

    public static final ModelRevisions NONE = new ModelRevisions(List.of(), List.of());

    public ModelRevisions {
        target = List.copyOf(new TreeSet<>(target));
        judges = List.copyOf(new TreeSet<>(judges));
    }

    public ModelRevisions and(ModelRevisions more) {
        return new ModelRevisions(
                Stream.concat(target.stream(), more.target.stream()).toList(),
                Stream.concat(judges.stream(), more.judges.stream()).toList());
    }
}
