package io.trialgate.support.grading;

import com.google.common.collect.Lists;
import io.trialgate.domain.Case;
import io.trialgate.domain.Ending;
import io.trialgate.domain.Response;
import io.trialgate.domain.Task;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Turn;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.FinalState;
import io.trialgate.support.json.Json;
import io.trialgate.support.transcript.Replies;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A case and its evidence, as all the graders of one trial see them. It is used by one thread at a time. */
public final class GradingInput {

    private final Case testCase;

    /** The case with the input and the answer key of the turn that is graded. */
    private final Case graded;

    private final Response response;
    private final FinalState state;
    private final GradingContext context;
    private final TrialMeasurements effort;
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
        this(testCase, response, state, context, TrialMeasurements.UNKNOWN);
    }

    public GradingInput(
            Case testCase, Response response, FinalState state, GradingContext context, TrialMeasurements effort) {
        this(testCase, atLastTurn(testCase, response), response, state, context, effort);
    }

    /** The suite's graders see the input of the last scripted turn that was answered. */
    private static Case atLastTurn(Case testCase, Response response) {
        List<Turn> turns = testCase.script().turns();
        int answered = Math.min(turns.size(), response.conversation().replies().size());
        return answered == 0
                ? testCase
                : testCase.withInputAndKey(turns.get(answered - 1).input(), testCase.expected());
    }

    private GradingInput(
            Case testCase,
            Case graded,
            Response response,
            FinalState state,
            GradingContext context,
            TrialMeasurements effort) {
        this.effort = effort;
        this.graded = graded;
        this.context = context;
        this.state = state;
        this.testCase = testCase;
        this.response = response;
    }

    /** The input for the graders of one turn, by its place from 0; empty if that turn was not answered. */
    public Optional<GradingInput> atTurn(int place, FinalState stateThen) {
        return place < response.conversation().replies().size()
                ? Optional.of(new GradingInput(
                        testCase,
                        testCase.atTurn(place),
                        response.atTurn(place),
                        stateThen,
                        context,
                        TrialMeasurements.UNKNOWN))
                : Optional.empty();
    }

    public int scriptedTurns() {
        return testCase.script().turns().size();
    }

    /** True if the answer key is that of the last scripted turn, and a tool ended the conversation before that. */
    public boolean lacksReplyToKey() {
        List<Turn> turns = testCase.script().turns();
        return response.conversation().ending() == Ending.TOOL
                && response.conversation().replies().size() < turns.size()
                && !turns.get(turns.size() - 1).expected().isMissing();
    }

    /** The same, with all the replies of a conversation as its output. */
    GradingInput withAllReplies() {
        return testCase.script().isEmpty()
                ? this
                : new GradingInput(
                        testCase,
                        graded,
                        response.withOutput(String.join("\n\n", Replies.of(testCase.task(), response))),
                        state,
                        context,
                        effort);
    }

    List<Attachment> attachments() {
        List<Message> messages = response.messages();
        return messages == null || !testCase.task().attachments().isEmpty()
                ? testCase.task().attachments()
                : Replies.imagesIn(messages.stream()
                        .takeWhile(message -> message.role() != Role.ASSISTANT)
                        .toList());
    }

    List<Message> earlierMessages() {
        return Replies.before(response);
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
        return graded.task();
    }

    TrialMeasurements effort() {
        return effort;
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
            case "input" -> graded.task().input();
            case "expected" -> graded.expected();
            case "context" -> testCase.context();
            case "metadata" -> testCase.metadata();
            case "details" -> response.details();
            case "messages" -> response.chatForm();
            case "retrieved" -> response.retrieved();
            case "tool_calls" -> toolCalls();
            case "state" -> state.state();
            case "replies" -> Value.from(Replies.of(testCase.task(), response));
            case "ending" -> response.conversation().endingValue();
            default -> Value.MISSING;
        };
    }

    private Value toolCalls() {
        List<ToolCall> calls = response.toolCalls();
        return calls == null ? Value.MISSING : Value.list(Lists.transform(calls, ToolCall::toValue));
    }
}
