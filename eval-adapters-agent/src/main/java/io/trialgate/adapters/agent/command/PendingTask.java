package io.trialgate.adapters.agent.command;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Utf8;
import io.trialgate.adapters.agent.ReplyMapping;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.support.http.HttpReply;
import io.trialgate.support.json.Json;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A task for a program that stays up, and the line that answers it. Thread-safe. */
final class PendingTask {
    private static final String ID = "id";
    private static final String ERROR = "error";
    private static final String OUTAGE = "outage";

    /** It is random, so no late answer to another task can have it. */
    private final String id = UUID.randomUUID().toString();

    private final Value request;
    private final Predicate<Value> holdsAnswer;
    private final @Nullable Duration limit;
    private final long startedNanos = System.nanoTime();
    private final CompletableFuture<String> answer = new CompletableFuture<>();
    private volatile @Nullable String nearMiss;

    /**
     * Gives the task an id.
     *
     * @param holdsAnswer tells an answer from a log that has that id too
     * @param limit null where the caller is interrupted when its time is up
     */
    PendingTask(Value task, Predicate<Value> holdsAnswer, @Nullable Duration limit) {
        Value.Builder fields = Value.object().put(ID, id);
        task.fields().forEach(fields::put);
        this.request = fields.build();
        this.holdsAnswer = holdsAnswer;
        this.limit = limit;
    }

    byte[] line() {
        return (Json.write(request) + "\n").getBytes(StandardCharsets.UTF_8);
    }

    /** Takes a line of standard output, which is a log unless it is the first to answer this task. */
    void offer(byte[] printed) {
        String line = new String(printed, StandardCharsets.UTF_8);
        if (line.contains(id) && isAnswer(line)) {
            if (!Utf8.isWellFormed(printed)) {
                answer.completeExceptionally(Failure.target(ProgramResult.NOT_UTF_8));
            }
            answer.complete(line);
        } else if (!line.isBlank()) {
            nearMiss = line;
        }
    }

    private boolean isAnswer(String line) {
        try {
            Value json = Json.parse(line.getBytes(StandardCharsets.UTF_8));
            return json.get(ID).text().equals(id)
                    && !json.equals(request)
                    && (holdsAnswer.test(json) || states(json, ERROR) || states(json, OUTAGE));
        } catch (Json.MalformedException e) {
            // An answer that holds NaN, say, fails at once and not when its time is up.
            return line.startsWith("{") && line.stripTrailing().endsWith("}") && line.contains('"' + id + '"');
        }
    }

    /** Waits a while for the answer. */
    Optional<String> await(long millis) throws Failure, InterruptedException {
        try {
            return Optional.of(answer.get(millis, TimeUnit.MILLISECONDS));
        } catch (TimeoutException notYet) {
            return Optional.empty();
        } catch (ExecutionException e) {
            throw (Failure) requireNonNull(e.getCause());
        }
    }

    /** What the program's author needs to know if no answer came. */
    String hint() {
        String line = nearMiss;
        return "no line of JSON had the task's id and an answer"
                + (line == null
                        ? " (is standard output flushed?)"
                        : ", and the last line was " + HttpReply.excerpt(line));
    }

    /** Throws if the task has a time limit of its own, and is past it. */
    void requireInTime(Supplier<String> log) throws Failure {
        if (limit != null && System.nanoTime() - startedNanos > limit.toNanos()) {
            throw Failure.grader("the program gave no answer within its timeout of " + Words.time(limit) + ": " + hint()
                    + log.get());
        }
    }

    /** The outage or error that an answer reports, if any. */
    static Optional<Failure> failureIn(Value answer) {
        if (states(answer, OUTAGE)) {
            return Optional.of(Failure.environment("the program reported an outage: "
                    + HttpReply.excerpt(answer.get(OUTAGE).text())));
        }
        return states(answer, ERROR)
                ? Optional.of(Failure.target("the program reported an error: "
                        + HttpReply.excerpt(answer.get(ERROR).text())))
                : Optional.empty();
    }

    private static boolean states(Value json, String key) {
        return ReplyMapping.isStated(json.get(key));
    }
}
