package io.trialgate.ports;

import com.google.common.collect.Lists;
import io.trialgate.domain.Case;
import io.trialgate.domain.Response;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A case and its evidence, as all the graders of one trial see them. It is used by one thread at a time. */
public final class Subject {
    /** The names that a pointer into a trial can start with. */
    public static final List<String> PARTS = List.of(
            "output",
            "input",
            "expected",
            "context",
            "metadata",
            "details",
            "messages",
            "retrieved",
            "tool_calls",
            "state");

    private final Case testCase;
    private final Response response;
    private final FinalState state;
    private final Counsel counsel;
    private @Nullable Parsed parsed;

    /** A text and its reading, in a chain: a trial has few texts that are read as JSON. */
    private record Parsed(
            String text,
            Value json,
            String mistake,
            @Nullable Parsed earlier) {}

    public Subject(Case testCase, Response response) {
        this(testCase, response, FinalState.NONE);
    }

    public Subject(Case testCase, Response response, FinalState state) {
        this(testCase, response, state, Counsel.NONE);
    }

    public Subject(Case testCase, Response response, FinalState state, Counsel counsel) {
        this.counsel = counsel;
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
        counsel.looked(pointer);
        return found;
    }

    String fill(Template template) throws Failure {
        try {
            return template.render(testCase.task());
        } catch (IllegalArgumentException e) {
            throw Failure.grader(String.valueOf(e.getMessage()));
        }
    }

    Counsel counsel() {
        return counsel;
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
        for (Parsed known = parsed; known != null; known = known.earlier) {
            if (known.text.equals(text)) {
                return known;
            }
        }
        try {
            parsed = new Parsed(text, Json.parse(text), "", parsed);
        } catch (Json.MalformedException e) {
            parsed = new Parsed(text, Value.MISSING, String.valueOf(e.getMessage()), parsed);
        }
        return parsed;
    }

    private Value part(String name) {
        return switch (name) {
            case "output" -> response.output();
            case "input" -> testCase.task().input();
            case "expected" -> testCase.expected();
            case "context" -> testCase.context();
            case "metadata" -> testCase.metadata();
            case "details" -> response.details();
            case "messages" -> response.messages();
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
