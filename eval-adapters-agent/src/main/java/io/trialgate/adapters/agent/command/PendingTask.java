package io.trialgate.adapters.agent.command;

import io.trialgate.adapters.agent.ReplyMapping;
import io.trialgate.adapters.agent.TurnRequest;
import io.trialgate.domain.Response;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.support.http.HttpReply;
import io.trialgate.support.json.Json;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A task for a program that stays up, and the line that answers it. Thread-safe. */
final class PendingTask {
    private static final String ID = "id";
    private static final String ERROR = "error";
    private static final String OUTAGE = "outage";

    /** It is random, so no late answer to another task can have it. */
    private final String id = UUID.randomUUID().toString();

    private final Value request;
    private final ReplyMapping mapping;
    private final CompletableFuture<String> answer = new CompletableFuture<>();
    private volatile @Nullable String nearMiss;

    PendingTask(TurnRequest turn, ReplyMapping mapping) {
        Value.Builder fields = Value.object().put(ID, id);
        turn.toValue().fields().forEach(fields::put);
        this.request = fields.build();
        this.mapping = mapping;
    }

    byte[] line() {
        return (Json.write(request) + "\n").getBytes(StandardCharsets.UTF_8);
    }

    /** Takes a line of standard output, which is a log unless it is the first to answer this task. */
    void offer(String line) {
        if (line.contains(id) && isAnswer(line)) {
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
                    && (mapping.findsAnswer(json) || states(json, ERROR) || states(json, OUTAGE));
        } catch (Json.MalformedException e) {
            // An answer that holds NaN, say, fails at once and not when its time is up.
            return line.startsWith("{") && line.stripTrailing().endsWith("}") && line.contains('"' + id + '"');
        }
    }

    /** Waits a while for the answer. */
    Optional<String> await(long millis) throws InterruptedException {
        try {
            return Optional.of(answer.get(millis, TimeUnit.MILLISECONDS));
        } catch (TimeoutException | ExecutionException notYet) {
            return Optional.empty();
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

    Response response(String line) throws Failure {
        Value json = ReplyMapping.parse(line);
        if (!states(json, ERROR) && !states(json, OUTAGE)) {
            return mapping.response(line, (field, pointer) -> pointer.find(json));
        }
        Failure failure = states(json, OUTAGE)
                ? Failure.environment("the program reported an outage: "
                        + HttpReply.excerpt(json.get(OUTAGE).text()))
                : Failure.target("the program reported an error: "
                        + HttpReply.excerpt(json.get(ERROR).text()));
        throw failure.withToolCalls(mapping.readableCalls(line));
    }

    private static boolean states(Value json, String key) {
        Value value = json.get(key);
        return !value.isAbsent() && !value.equals(Value.FALSE) && !value.text().isEmpty();
    }
}
