package io.trialgate.runtime.internal.check;

import io.trialgate.domain.Case;
import io.trialgate.domain.Task;
import io.trialgate.domain.Turn;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.internal.load.CaseGraders;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * One reply of a case, with the graders that mark it. A control stands for one reply, so each is tested by itself.
 *
 * @param place how many replies come before it in a control
 * @param asked the case with that reply's input and answer key
 * @param where ends a finding's words, such as " at turn 2"; empty if the case is no conversation
 * @param alone whether it is all that the target says up to then
 */
record GradedReply(int place, Case asked, CaseGraders graders, String where, boolean alone) {
    /** The reply that the suite's graders grade, and that {@code reference} and {@code bad} stand for. */
    static GradedReply last(InspectedCase inspected) {
        Case testCase = inspected.testCase();
        if (testCase.script().isEmpty()) {
            return new GradedReply(0, testCase, inspected.caseGraders(), "", true);
        }
        List<Task> scripted = testCase.scriptedTasks();
        int place = lastPlace(testCase);
        return new GradedReply(
                place,
                testCase.withInputAndKey(
                        scripted.isEmpty()
                                ? Value.MISSING
                                : scripted.get(scripted.size() - 1).input(),
                        testCase.expected()),
                inspected.caseGraders().select(entry -> entry.turn().orElse(place) == place),
                " as the last reply",
                place == 0 && testCase.script().userInstructions() == null);
    }

    /** The replies before the last that have graders. */
    static List<GradedReply> earlier(InspectedCase inspected) {
        Case testCase = inspected.testCase();
        List<Turn> turns = testCase.script().turns();
        return IntStream.range(0, Math.min(turns.size(), lastPlace(testCase)))
                .filter(place -> !turns.get(place).graders().isEmpty())
                .mapToObj(place -> new GradedReply(
                        place,
                        testCase.atTurn(place),
                        inspected.caseGraders().select(entry -> entry.turn().equals(OptionalInt.of(place))),
                        " at turn " + (place + 1),
                        place == 0))
                .toList();
    }

    /** Whether the case asks anything of this very reply, beyond what the suite asks of all its cases. */
    boolean hasOwnDemands() {
        return !asked.expected().isAbsent()
                || graders.entries().stream()
                        .anyMatch(entry ->
                                entry.turn().isPresent() && entry.grader().isRequired());
    }

    /** A simulated user's part of a conversation counts as one more turn. */
    private static int lastPlace(Case testCase) {
        return testCase.scriptedTasks().size() - (testCase.script().userInstructions() == null ? 1 : 0);
    }
}
