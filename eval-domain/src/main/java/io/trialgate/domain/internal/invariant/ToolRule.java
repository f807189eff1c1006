package io.trialgate.domain.internal.invariant;

import io.trialgate.domain.Effect;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What invariants need to know of a tool.
 *
 * @param permission what a caller must be allowed
 * @param requires tools of which a successful call must come first
 * @param repeatable whether it may succeed twice with equal arguments
 * @param undoneBy tools of which a successful call takes one call of this tool back
 */
public record ToolRule(
        Effect effect, @Nullable String permission, List<String> requires, boolean repeatable, List<String> undoneBy) {
    public ToolRule {
        requires = List.copyOf(requires);
        undoneBy = List.copyOf(undoneBy);
    }

    public Value toValue() {
        return Value.object()
                .put("effect", Words.of(effect))
                .put("permission", permission)
                .put("requires", Value.from(requires))
                .put("repeatable", repeatable)
                .put("undone_by", undoneBy.isEmpty() ? Value.MISSING : Value.from(undoneBy))
                .build();
    }
}
