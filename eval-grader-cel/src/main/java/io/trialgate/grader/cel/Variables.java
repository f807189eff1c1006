package io.trialgate.grader.cel;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelMutableAst;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.ast.CelMutableExpr;
import dev.cel.common.navigation.CelNavigableMutableAst;
import dev.cel.common.navigation.CelNavigableMutableExpr;
import io.trialgate.ports.TrialView;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The parts of a trial that an expression names.
 *
 * @param tree the expression, with each part renamed for the form in which it is used
 * @param used those of the case first, so that a broken answer key is an error whatever the output is
 */
record Variables(CelAbstractSyntaxTree tree, List<Variable> used) {
    static Variables in(CelAbstractSyntaxTree parsed) {
        CelMutableAst tree = CelMutableAst.fromCelAst(parsed);
        Set<Variable> used = new LinkedHashSet<>();
        List<CelNavigableMutableExpr> nodes =
                CelNavigableMutableAst.fromAst(tree).getRoot().allNodes().toList();
        Set<String> loopedOver = nodes.stream()
                .filter(node -> node.getKind() == Kind.COMPREHENSION)
                .map(node -> node.expr().comprehension().iterRange())
                .filter(range -> range.getKind() == Kind.IDENT)
                .map(range -> range.ident().name())
                .collect(Collectors.toSet());
        for (CelNavigableMutableExpr node : nodes) {
            if (node.getKind() == Kind.CALL && node.expr().call().function().equals("_/_")) {
                node.expr().call().setFunction(CelSetup.DIVIDE);
            }
            if (node.getKind() == Kind.COMPREHENSION
                    && TrialView.PARTS.contains(node.expr().comprehension().iterVar())) {
                throw new IllegalArgumentException(
                        "'" + node.expr().comprehension().iterVar()
                                + "' is a part of the trial; give the loop's variable another name");
            }
            if (node.getKind() == Kind.IDENT
                    && TrialView.PARTS.contains(node.expr().ident().name())) {
                boolean entered = node.parent()
                        .filter(parent -> enters(parent.expr(), node.id())
                                || (isSize(parent.expr())
                                        && loopedOver.contains(
                                                node.expr().ident().name())))
                        .isPresent();
                Variable variable = new Variable(node.expr().ident().name(), entered);
                node.expr().ident().setName(variable.name());
                used.add(variable);
            }
        }
        return new Variables(
                tree.toParsedAst(),
                used.stream()
                        .sorted(Comparator.comparing(variable -> !variable.isOfTheCase()))
                        .toList());
    }

    private static boolean isSize(CelMutableExpr parent) {
        return parent.getKind() == Kind.CALL && parent.call().function().equals("size");
    }

    /** Whether the parent takes a field or an item of this child, or loops over it. */
    private static boolean enters(CelMutableExpr parent, long child) {
        return switch (parent.getKind()) {
            case SELECT -> true;
            case COMPREHENSION -> parent.comprehension().iterRange().id() == child;
            case CALL ->
                switch (parent.call().function()) {
                    case "_[_]" -> parent.call().args().get(0).id() == child;
                    case "@in" -> parent.call().args().get(1).id() == child;
                    default -> false;
                };
            default -> false;
        };
    }
}
