package io.trialgate.support.grading;

import com.google.common.collect.Lists;
import io.trialgate.domain.Case;
import io.trialgate.domain.Response;
import io.trialgate.domain.Task;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.FinalState;
import io.trialgate.support.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A case and its evidence, as all the graders of one trial see them. It is used by one thread at a time. */
public final class GradingInput {

    private final Case testCase;
    private final Response response;
    private final FinalState state;
    private final GradingContext context;
    private final List<Parsed> parsed = new ArrayList<>(0);

    /** A text with its JSON, or with the reason why it is not JSON. A trial has few, so a list serves as the cache. */
    private record Parsed(String text, Value json, String mistake) {}

    public GradingInput(Case testCase, Response response) {
        this(testCase, response, FinalState.NONE);
    }

    public GradingInput(Case testCase, Response response, FinalState state) {
        this(testCase, response, state, GradingContext.NONE);
    }

    public GradingInput(Case testCase, Response response, FinalState state, GradingContext context) {
        this.context = context;
        this.state = state;
        this.testCase = testCase;
        this.response = response;
    }

    /** Follows a pointer, reading text as JSON where the pointer goes on into it. */
    Value at(Pointer pointer) {
        return at(pointer, false);
    }

    /** Like {@link #at(Pointer)}. With {@code unfence}, a part that is one Markdown code block stands for its content. */
    Value at(Pointer pointer, boolean unfence) {
        List<String> steps = pointer.steps();
        boolean intoState = steps.size() > 1 && steps.get(0).equals("state");
        Value found = intoState ? state.state(steps.get(1)) : steps.isEmpty() ? Value.MISSING : part(steps.get(0));
        if (unfence && found.isText()) {
            found = Value.of(Json.unfenced(found.text()));
        }
        for (int i = intoState ? 2 : 1; i < steps.size(); i++) {
            found = Pointer.step(found.isText() ? parse(found.text()).json : found, steps.get(i));
        }
        context.onRead(pointer);
        return found;
    }

    Task task() {
        return testCase.task();
    }

    GradingContext context() {
        return context;
    }

    FinalState state() {
        return state;
    }

    Optional<Path> workdir() {
        return state.workdir();
    }

    Value json(String text) throws Failure {
        Parsed read = parse(text);
        if (read.json.isMissing()) {
            throw Failure.unreadable("expected JSON, found " + Words.quote(text) + ": " + read.mistake);
        }
        return read.json;
    }

    boolean isNotJson(String text) {
        return parse(text).json.isMissing();
    }

    private Parsed parse(String text) {
        for (Parsed known : parsed) {
            if (known.text.equals(text)) {
                return known;
            }
        }
        try {
            parsed.add(new Parsed(text, Json.parse(text), ""));
        } catch (Json.MalformedException e) {
            parsed.add(new Parsed(text, Value.MISSING, String.valueOf(e.getMessage())));
        }
        return parsed.get(parsed.size() - 1);
    }

    private Value part(String name) {
        return switch (name) {
            case "output" -> response.output();
            case "input" -> testCase.task().input();
            case "expected" -> testCase.expected();
            case "context" -> testCase.context();
            case "metadata" -> testCase.metadata();
            case "details" -> response.details();
            case "messages" -> response.chatForm();
            case "retrieved" -> response.retrieved();
            case "tool_calls" -> toolCalls();
            case "state" -> state.state();
            default -> Value.MISSING;
        };
    }

    private Value toolCalls() {
        List<ToolCall> calls = response.toolCalls();
        return calls == null ? Value.MISSING : Value.list(Lists.transform(calls, ToolCall::toValue));
    }
}
