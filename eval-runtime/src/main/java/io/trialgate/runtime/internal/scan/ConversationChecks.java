package io.trialgate.runtime.internal.scan;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.Case;
import io.trialgate.domain.Turn;
import io.trialgate.domain.value.Location;
import io.trialgate.ports.Problems;
import io.trialgate.ports.Target;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import java.util.List;

/** Finds conversations that could not test what their author meant. */
final class ConversationChecks {
    private ConversationChecks() {}

    /** Throws an {@link IllegalArgumentException} if only turns have graders, and none of them is given the case's key. */
    static void requireKeyIsChecked(Case testCase, CaseGraders graders) {
        List<Turn> turns = testCase.script().turns();
        if (turns.isEmpty()
                || testCase.expected().isAbsent()
                || graders.entries().stream().anyMatch(each -> each.turn().isEmpty())) {
            return;
        }
        int last = turns.size() - 1;
        checkArgument(
                !turns.get(last).graders().isEmpty()
                        && testCase.atTurn(last).expected().equals(testCase.expected()),
                "nothing would check its last 'expected'; add 'graders' to the suite, the case or that turn");
    }

    static void warnOfSuite(LoadedEval eval, LoadedSuite suite, ScanCounts found, Problems problems) {
        Target callable = eval.target().callable();
        if (found.conversations > 0 && callable != null && !callable.isToldOfConversations()) {
            problems.warn(
                    suite.location(),
                    "suite '" + suite.name()
                            + "' has conversations, and the target's 'body' names neither {{session}} nor {{messages}}, so the service may not know which turns belong together");
        }
    }

    static void warnOfEval(LoadedEval eval, ScanCounts whole, Problems problems) {
        if (eval.user() != null && whole.simulated == 0) {
            problems.warn(Location.NONE, "no case has 'user_instructions', so the simulated_user never speaks");
        }
    }
}
