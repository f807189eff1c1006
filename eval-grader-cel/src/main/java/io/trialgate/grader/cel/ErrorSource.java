package io.trialgate.grader.cel;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds whether an expression failed on the target's evidence or on the case, by running it again to see which step
 * never finishes.
 */
final class ErrorSource {
    private ErrorSource() {}

    static boolean isTargetsEvidence(
            CelAbstractSyntaxTree tree,
            CelRuntime.Program program,
            Map<String, Object> bindings,
            List<Variable> variables) {
        Set<String> evidence = variables.stream()
                .filter(variable -> !variable.isOfTheCase())
                .map(Variable::name)
                .collect(Collectors.toSet());
        if (evidence.isEmpty() || evidence.size() == variables.size()) {
            return !evidence.isEmpty();
        }
        Set<Long> finished = new HashSet<>();
        try {
            program.trace(bindings, (step, result) -> finished.add(step.id()));
            return false;
        } catch (CelEvaluationException expected) {
            return CelNavigableAst.fromAst(tree)
                    .getRoot()
                    .allNodes()
                    .filter(step -> isStuck(step, finished))
                    .allMatch(step -> readsEvidence(step, evidence));
        }
    }

    /** True if the step had all its operands and still gave no result. */
    private static boolean isStuck(CelNavigableExpr step, Set<Long> finished) {
        return !finished.contains(step.id())
                && step.children().findAny().isPresent()
                && step.children().allMatch(operand -> finished.contains(operand.id()));
    }

    private static boolean readsEvidence(CelNavigableExpr step, Set<String> evidence) {
        return step.allNodes()
                .filter(node -> node.getKind() == Kind.IDENT)
                .anyMatch(name -> isEvidence(name, evidence));
    }

    /** A loop's variable is whatever the loop runs over. */
    private static boolean isEvidence(CelNavigableExpr variable, Set<String> evidence) {
        String name = variable.expr().ident().name();
        for (var outer = variable.parent();
                outer.isPresent();
                outer = outer.get().parent()) {
            CelExpr loop = outer.get().expr();
            if (loop.getKind() == Kind.COMPREHENSION
                    && loop.comprehension().iterVar().equals(name)) {
                return readsEvidence(
                        CelNavigableExpr.fromExpr(loop.comprehension().iterRange()), evidence);
            }
        }
        return evidence.contains(name);
    }
}
