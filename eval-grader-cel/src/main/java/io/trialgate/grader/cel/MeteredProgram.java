package io.trialgate.grader.cel;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelEvaluationListener;
import dev.cel.runtime.CelRuntime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Evaluates an expression within a {@link StepBudget}. CEL itself counts only the turns of loops. Thread-safe. */
final class MeteredProgram {
    /** The operators that do no work of their own, and may leave an operand unevaluated. */
    private static final Set<String> LOGICAL = Set.of("_&&_", "_||_", "!_", "_?_:_", "@not_strictly_false");

    private record Call(String function, List<Long> operands) {}

    private final CelRuntime.Program program;
    private final Map<Long, Call> callsByOperand = new HashMap<>();

    MeteredProgram(CelAbstractSyntaxTree tree, CelRuntime.Program program) {
        this.program = program;
        CelNavigableAst.fromAst(tree)
                .getRoot()
                .allNodes()
                .filter(node -> node.getKind() == Kind.CALL)
                .map(node -> node.expr().call())
                .filter(call -> !LOGICAL.contains(call.function()) && !addsToALoopsResult(call))
                .forEach(this::meter);
    }

    /**
     * True for the append that the macros map and filter make, which copies nothing. It is known by a variable name
     * that no user can write.
     */
    private static boolean addsToALoopsResult(CelExpr.CelCall call) {
        return call.function().equals("_+_")
                && call.args().get(0).identOrDefault().name().equals("@result");
    }

    private void meter(CelExpr.CelCall call) {
        List<Long> operands = Stream.concat(call.target().stream(), call.args().stream())
                .map(CelExpr::id)
                .toList();
        operands.forEach(operand -> callsByOperand.put(operand, new Call(call.function(), operands)));
    }

    /** Throws {@link StepBudget.Exceeded}. */
    Object eval(Map<String, Object> bindings, CelEvaluationListener listener) throws CelEvaluationException {
        StepBudget budget = new StepBudget();
        Map<Long, Object> values = new HashMap<>();
        Object result = program.trace(bindings, (step, value) -> {
            listener.callback(step, value);
            Call call = callsByOperand.get(step.id());
            if (call == null) {
                return;
            }
            values.put(step.id(), value);
            // Operands are evaluated in order, so the call comes straight after its last one.
            if (step.id() == call.operands.get(call.operands.size() - 1)) {
                budget.chargeFor(
                        call.function, call.operands.stream().map(values::get).toList());
            }
        });
        // A result that is not true or false is printed in the reason.
        budget.read(result);
        return result;
    }
}
