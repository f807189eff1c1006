package io.trialgate.grader.cel;

import com.google.common.base.Ascii;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.navigation.CelNavigableAst;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The places where an expression compares the whole answer key with something. A key from a table or an eval file is text even if it was
 * typed as 5 or true, and CEL would call it unequal to every number.
 */
final class KeyComparisons {
    static final String KEY = "expected";
    private static final Set<String> OPERATORS = Set.of("_==_", "_!=_", "_<_", "_<=_", "_>_", "_>=_");

    private final Set<Long> otherOperands = new HashSet<>();

    KeyComparisons(CelAbstractSyntaxTree tree) {
        CelNavigableAst.fromAst(tree)
                .getRoot()
                .allNodes()
                .filter(node -> node.getKind() == Kind.CALL
                        && OPERATORS.contains(node.expr().call().function()))
                .map(node -> node.expr().call().args())
                .filter(operands -> operands.stream().anyMatch(KeyComparisons::isKey))
                .flatMap(List::stream)
                .filter(operand -> !isKey(operand))
                .forEach(operand -> otherOperands.add(operand.id()));
    }

    /** True if this step gave a number or a boolean that the key is compared with. */
    boolean needsTypedKey(CelExpr step, Object value) {
        return (value instanceof Number || value instanceof Boolean) && otherOperands.contains(step.id());
    }

    /** The number or boolean that a key of text spells. */
    static Optional<Object> typed(@Nullable Object key) {
        try {
            Value json = key instanceof String text ? Json.parse(Ascii.toLowerCase(text)) : Value.MISSING;
            return json.isNumber() || json.kind() == Value.Kind.BOOLEAN
                    ? Optional.of(CelSetup.valueOf(json))
                    : Optional.empty();
        } catch (Json.MalformedException otherText) {
            return Optional.empty();
        }
    }

    private static boolean isKey(CelExpr operand) {
        return operand.identOrDefault().name().equals(KEY);
    }
}
