package io.trialgate.ports;

import io.trialgate.domain.Spend;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** One trial, as one grader sees it. Read the answer key first: a broken key is an error whatever the output is. */
public interface TrialView {
    /** The names that a pointer into a trial can start with. */
    List<String> PARTS = List.of(
            "output",
            "input",
            "expected",
            "context",
            "metadata",
            "details",
            "messages",
            "retrieved",
            "tool_calls",
            "state",
            "replies",
            "ending");

    /**
     * The value to grade: the output, unless {@code actual} and {@code extract} say otherwise.
     *
     * @throws Failure unreadable, if it is not there
     */
    Value actual() throws Failure;

    /** The texts to search: each reply if the actual value is {@code /replies}, and otherwise the actual value's own text. */
    default List<String> actualTexts() throws Failure {
        return List.of(actual().text());
    }

    /**
     * The actual value as a record or another type of your own.
     *
     * @throws Failure unreadable, if it is not there or does not fit
     */
    default <T> T actual(Class<T> type) throws Failure {
        Value actual = actual();
        try {
            return actual.as(type);
        } catch (IllegalArgumentException e) {
            throw Failure.unreadable("the output cannot be read: " + e.getMessage());
        }
    }

    /**
     * The answer key as a record or another type of your own.
     *
     * @throws Failure the grader's, if it is missing or does not fit
     */
    default <T> T expected(Class<T> type) throws Failure {
        Value expected = expected();
        try {
            return expected.as(type);
        } catch (IllegalArgumentException e) {
            throw Failure.grader("the answer key cannot be read: " + e.getMessage());
        }
    }

    /** Whether the actual value is a field within the output. Text there is a JSON string, not JSON still to be read. */
    boolean isActualAField();

    /** Whether the actual value lies within any part of the trial, as a tool call's argument does. */
    boolean isActualWithinAPart();

    /**
     * The answer key: the case's {@code expected}, unless {@code expected} or {@code value} say otherwise. Whether an
     * empty list is a usable key is the grader's to say.
     *
     * @throws Failure the grader's, if it is missing, null or blank
     */
    Value expected() throws Failure;

    /** The answer key; missing if there is none. */
    Value expectedIfAny() throws Failure;

    /** Whether the answer key is the grader's own {@code value}. An empty one is then meant, and no gap in a case. */
    boolean isKeyALiteral();

    /** Any part of the trial, such as {@code /output/total}; text on the way is read as JSON. Missing if not there. */
    Value at(Pointer pointer);

    /**
     * Reads text as JSON, once for all the graders of this trial. Any other value is returned as it is.
     *
     * @throws Failure unreadable, if the text is not JSON
     */
    Value json(Value value) throws Failure;

    /** What the user and the target said before the reply that is graded; empty unless the case is a conversation. */
    default List<Message> earlierMessages() {
        return List.of();
    }

    /**
     * The images and PDFs that came with the input: the case's attachments or, if it has none, those that the user's opening in the
     * transcript holds. They are a part of {@code /input} for {@link Grader#reads}.
     */
    default List<Attachment> attachments() {
        return List.of();
    }

    /**
     * The target's own time in the whole trial. See {@link Grader#readsLatency}.
     *
     * @throws Failure the grader's, if it was not measured or a reply came from the cache
     */
    default Duration latency() throws Failure {
        throw Failure.grader("the trial was not timed");
    }

    /**
     * What the target and its tools spent on the whole trial, which says how many replies had no price. See {@link Grader#readsCost}.
     *
     * @throws Failure the grader's, if a reply came from the cache
     */
    default Spend targetSpend() throws Failure {
        return Spend.UNKNOWN;
    }

    /** The trial's folder as the target left it, if its environment has one. */
    Optional<Path> workdir();

    /**
     * Asks a judge, and adds what that costs to the grade.
     *
     * @throws Failure the grader's, if no reply came
     */
    Model.Reply ask(Judge judge, Model.Request request) throws Failure, InterruptedException;

    /**
     * The vectors of texts that are not blank, in their order and of equal dimensions. What they cost is added to the grade.
     *
     * @throws Failure the grader's, if any text got no usable vector
     */
    List<Embedding> embed(Judge model, List<String> texts) throws Failure, InterruptedException;

    /**
     * What the baseline said to the same case. Only a grader that is not deterministic is given it.
     *
     * @throws Failure the grader's, if there is no baseline or it has no such output
     */
    Value baselineOutput() throws Failure;

    /** The whole state that the target left, to be compared with {@link #referenceState}. */
    FinalState.Snapshot finalState();

    /**
     * The state of a fresh environment after the case's {@code reference} calls. See {@link Grader#readsReference}.
     *
     * @throws Failure the grader's, if the reference could not be played
     */
    FinalState.Snapshot referenceState() throws Failure, InterruptedException;
}
