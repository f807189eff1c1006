package io.trialgate.ports;

import static com.google.common.base.Preconditions.checkState;

import io.trialgate.domain.CasePart;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Usage;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** One trial, as one grader sees it. Read the answer key first: a broken key is an error whatever the output is. */
public final class TrialView {
    private final Subject subject;
    private final Focus focus;
    private final Set<CasePart> declared;
    private Spend spend = Spend.NONE;

    TrialView(Subject subject, Focus focus, Set<CasePart> declared) {
        this.declared = declared;
        this.subject = subject;
        this.focus = focus;
    }

    /** A stored trial as a grader with these options saw it, without building the grader. */
    public static TrialView of(Subject subject, GraderProvider provider, Value options) {
        return new TrialView(
                subject,
                Focus.read(new Options(Spec.of(options, Location.NONE), Loading.defaults()), provider),
                EnumSet.allOf(CasePart.class));
    }

    /**
     * The value to grade: the output, unless {@code actual} and {@code extract} say otherwise.
     *
     * @throws Failure unreadable, if it is not there
     */
    public Value actual() throws Failure {
        return focus.actual(subject);
    }

    /** Whether the actual value is a field within the output. Text there is a JSON string, not JSON still to be read. */
    public boolean isActualAField() {
        return focus.isOnOutputField();
    }

    /** Whether the actual value lies within any part of the trial, as a tool call's argument does. */
    public boolean isActualWithinAPart() {
        return focus.isWithinAPart();
    }

    /**
     * The answer key: the case's {@code expected}, unless {@code expected} or {@code value} say otherwise. Whether an
     * empty list is a usable key is the grader's to say.
     *
     * @throws Failure the grader's, if it is missing, null or blank
     */
    public Value expected() throws Failure {
        return focus.expected(subject);
    }

    /** The answer key; missing if there is none. */
    public Value expectedIfAny() throws Failure {
        return isKeyALiteral() ? focus.expected(subject) : subject.at(focus.expectedAt());
    }

    /** Whether the answer key is the grader's own {@code value}. An empty one is then meant, and no gap in a case. */
    public boolean isKeyALiteral() {
        return !focus.literal().isMissing();
    }

    /** Any part of the trial, such as {@code /output/total}; text on the way is read as JSON. Missing if not there. */
    public Value at(Pointer pointer) {
        CasePart.at(pointer)
                .ifPresent(part -> checkState(
                        declared.contains(part), "it reads %s, which its reads() does not declare", pointer));
        return subject.at(pointer);
    }

    /**
     * Fills a template in from the case's input.
     *
     * @throws Failure the grader's, if the template names what the input does not have
     */
    public String fill(Template template) throws Failure {
        return subject.fill(template);
    }

    /**
     * Reads text as JSON, once for all the graders of this trial. Any other value is returned as it is.
     *
     * @throws Failure unreadable, if the text is not JSON
     */
    public Value json(Value value) throws Failure {
        return value.isText() ? subject.json(value.text()) : value;
    }

    /** The trial's folder as the target left it, if its environment has one. */
    public Optional<Path> workdir() {
        return subject.workdir();
    }

    /**
     * Asks a judge, and adds what that costs to the grade.
     *
     * @throws Failure the grader's, if no reply came
     */
    public Model.Reply ask(Judge judge, Model.Request request) throws Failure, InterruptedException {
        try {
            Model.Reply reply = subject.counsel().ask(judge, request);
            Usage usage = reply.usage();
            spend = spend.plus(usage == null ? Spend.UNKNOWN : Spend.of(usage.tokens(), usage.cost()));
            return reply;
        } catch (Failure failure) {
            throw Failure.grader("the judge did not answer: " + failure.getMessage());
        }
    }

    /**
     * What the baseline said to the same case. Only a grader that is not deterministic is given it.
     *
     * @throws Failure the grader's, if there is no baseline or it has no such output
     */
    public Value baselineOutput() throws Failure {
        return subject.counsel().baselineOutput();
    }

    Spend spend() {
        return spend;
    }
}
