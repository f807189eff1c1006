package io.trialgate.domain;

import com.google.common.collect.Maps;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A part of a case that graders can read. */
public enum CasePart {
    INPUT,
    EXPECTED,
    CONTEXT,
    METADATA;

    private static final Map<String, CasePart> BY_NAME = Maps.uniqueIndex(List.of(values()), Words::of);

    /** The part that a pointer into a trial leads to; empty if it leads to evidence. */
    public static Optional<CasePart> at(Pointer pointer) {
        return pointer.steps().isEmpty()
                ? Optional.empty()
                : Optional.ofNullable(BY_NAME.get(pointer.steps().get(0)));
    }
}
