package io.trialgate.domain.gate;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.value.Value;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cases whose every trial must pass.
 *
 * @param suite null for every suite that has such a case
 */
public record RequiredCases(List<String> ids, @Nullable String suite) implements Rule {
    public RequiredCases {
        checkArgument(!ids.isEmpty(), "'require' needs at least one case id, not []");
        ids = List.copyOf(new LinkedHashSet<>(ids));
    }

    /** Only in this suite. */
    public RequiredCases suite(String name) {
        return new RequiredCases(ids, name);
    }

    @Override
    public Value toValue() {
        return Value.object().put("require", Value.from(ids)).put("suite", suite).build();
    }
}
