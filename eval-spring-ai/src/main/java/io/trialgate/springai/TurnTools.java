package io.trialgate.springai;

import static com.google.common.base.Strings.isNullOrEmpty;
import static java.util.Objects.requireNonNull;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.support.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.metadata.ToolMetadata;

/** An application's tools in one turn: the eval serves their calls, or else they run and are recorded. Thread-safe. */
final class TurnTools {
    private final Attempt attempt;
    private final boolean served;
    private final List<ToolCall> calls = new CopyOnWriteArrayList<>();
    private volatile boolean someUnseen;

    TurnTools(Attempt attempt, boolean served) {
        this.attempt = attempt;
        this.served = served;
    }

    boolean areServed() {
        return served;
    }

    /** True if {@link #calls} has every call that was made. */
    boolean areAllRecorded() {
        return !served && !someUnseen;
    }

    /** The calls of the application's own tools. */
    List<ToolCall> calls() {
        return List.copyOf(calls);
    }

    /** The model is still told of each tool in the application's words. */
    Prompt replaceIn(Prompt prompt, ObservedTurn turn) {
        List<ToolCallback> replaced = PromptOptions.tools(prompt.getOptions()).stream()
                .<ToolCallback>map(tool -> new ReplacedTool(tool, turn))
                .toList();
        return replaced.isEmpty()
                ? prompt
                : new Prompt(
                        prompt.getInstructions(),
                        PromptOptions.withTools(requireNonNull(prompt.getOptions()), replaced));
    }

    /** Why a request with these options must not reach the model, if it must not. */
    Optional<Failure> check(@Nullable ChatOptions options, ChatModel model) {
        List<ToolCallback> offered = PromptOptions.tools(options);
        List<String> unseen = Stream.concat(
                        names(offered.stream().filter(tool -> !(tool instanceof ReplacedTool))),
                        PromptOptions.hiddenTools(options, model).stream())
                .toList();
        if (!unseen.isEmpty()) {
            someUnseen = true;
        }
        List<String> lacking = names(offered.stream())
                .filter(name ->
                        attempt.tools().stream().noneMatch(tool -> tool.name().equals(name)))
                .toList();
        if (!served || (lacking.isEmpty() && unseen.isEmpty())) {
            return Optional.empty();
        }
        return Optional.of(Failure.fatal(
                unseen.isEmpty()
                        ? "the application has tools that the eval does not serve, and they would act for real: "
                                + String.join(", ", lacking) + "; add them with environment(SpringAi.world(…))"
                        : "the application has tools that cannot be replaced, and they would act for real: "
                                + String.join(", ", unseen) + "; give them to the ChatClient as objects or callbacks"));
    }

    /** Why a reply to a request with these options must go no further, if it must not. */
    Optional<Failure> checkCalls(@Nullable ChatOptions options, @Nullable ChatResponse reply) {
        List<String> offered = names(PromptOptions.tools(options).stream()).toList();
        return Stream.ofNullable(reply)
                .flatMap(response -> response.getResults().stream())
                .flatMap(generation -> generation.getOutput().getToolCalls().stream())
                .map(AssistantMessage.ToolCall::name)
                .filter(name -> !isNullOrEmpty(name) && !offered.contains(name))
                .findFirst()
                .flatMap(name ->
                        unseenCall(Failure.target("the model called '" + name + "', a tool that it was not offered")));
    }

    /** Why the application must not be given tool calls to carry out, if it must not. */
    Optional<Failure> checkCallsLeftToApplication() {
        return unseenCall(
                Failure.fatal(
                        "the application carries out the model's tool calls itself, and they would act for"
                                + " real; let its ChatClient carry them out, or write the target with Evals.agent and attempt.call"));
    }

    /** Why a bean that was looked up as a tool must not run, if it must not. */
    Optional<Failure> checkBean(String name) {
        return unseenCall(
                Failure.fatal(
                        "Spring AI looked for the tool '" + name
                                + "' among the application's beans, and it would act for real; give it to the ChatClient, and add it to the eval's world"));
    }

    /** A call that goes around the replaced tools is refused if they are served, and otherwise is missing from the record. */
    private Optional<Failure> unseenCall(Failure refusal) {
        someUnseen = true;
        return served ? Optional.of(refusal) : Optional.empty();
    }

    private static Stream<String> names(Stream<ToolCallback> tools) {
        return tools.map(tool -> tool.getToolDefinition().name());
    }

    private String call(ToolCallback own, String arguments, @Nullable ToolContext context) {
        if (served) {
            return WorldTools.callThrough(attempt, own.getToolDefinition(), arguments, context);
        }
        String name = own.getToolDefinition().name();
        try {
            String result = own.call(arguments, context);
            calls.add(new ToolCall(name, Json.parseOrText(arguments), Json.parseOrText(result), true));
            return result;
        } catch (RuntimeException e) {
            calls.add(new ToolCall(name, Json.parseOrText(arguments), Value.of("Error: " + e.getMessage()), false));
            throw e;
        }
    }

    private record ReplacedTool(ToolCallback own, ObservedTurn turn) implements ToolCallback {
        @Override
        public ToolDefinition getToolDefinition() {
            return own.getToolDefinition();
        }

        @Override
        public ToolMetadata getToolMetadata() {
            return own.getToolMetadata();
        }

        @Override
        public String call(String arguments) {
            return call(arguments, null);
        }

        /** In a stream it is called on another thread, and the tool may use a chat client itself. */
        @Override
        public String call(String arguments, @Nullable ToolContext context) {
            try (var unused = turn.enter()) {
                return turn.tools().call(own, arguments, context);
            }
        }
    }
}
