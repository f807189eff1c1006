package io.trialgate.domain.gate;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.LinkedHashSet;
import java.util.List;

/** Kinds of suite that a run must have. */
record RequiredKinds(List<SuiteKind> kinds) implements Rule {
    public RequiredKinds {
        checkArgument(!kinds.isEmpty(), "'suites' needs at least one kind of suite, not []");
        kinds = List.copyOf(new LinkedHashSet<>(kinds));
    }

    @Override
    public Value toValue() {
        return Value.object()
                .put("suites", Value.from(kinds.stream().map(Words::of).toList()))
                .build();
    }
}
