package io.trialgate.springai;

import static com.google.common.base.Strings.nullToEmpty;

import io.trialgate.domain.Finish;
import io.trialgate.domain.Usage;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.support.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.metadata.ChatGenerationMetadata;
import org.springframework.ai.chat.metadata.ChatResponseMetadata;
import org.springframework.ai.chat.metadata.DefaultUsage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.ai.tool.ToolCallback;
import reactor.core.publisher.Flux;

/** A scripted model as a {@link ChatModel}. The script sees texts, tools and their calls, and no media. */
record FakeChatModel(Model script) implements ChatModel {
    @Override
    public ChatOptions getOptions() {
        return ToolCallingChatOptions.builder().build();
    }

    /** The name of {@link #getOptions} in Spring AI 1.1. */
    @Override
    @SuppressWarnings("removal")
    public ChatOptions getDefaultOptions() {
        return getOptions();
    }

    @Override
    public ChatResponse call(Prompt prompt) {
        return call(prompt, Usage.of(0, 0));
    }

    private ChatResponse call(Prompt prompt, Usage before) {
        Model.Reply reply = ask(prompt);
        Usage usage = reply.usage() == null ? before : before.plus(reply.usage());
        ChatResponse response = new ChatResponse(List.of(generation(reply)), metadata(usage, reply.revision()));
        if (reply.toolCalls().isEmpty() || !PromptOptions.modelExecutesTools(prompt.getOptions())) {
            return response;
        }
        ToolExecutionResult result = ToolCallingManager.builder().build().executeToolCalls(prompt, response);
        return result.returnDirect()
                ? new ChatResponse(ToolExecutionResult.buildGenerations(result), response.getMetadata())
                : call(new Prompt(result.conversationHistory(), prompt.getOptions()), usage);
    }

    @Override
    public Flux<ChatResponse> stream(Prompt prompt) {
        return Flux.defer(() -> Flux.just(call(prompt)));
    }

    private Model.Reply ask(Prompt prompt) {
        List<Model.Tool> tools = PromptOptions.tools(prompt.getOptions()).stream()
                .map(ToolCallback::getToolDefinition)
                .map(tool -> new Model.Tool(tool.name(), tool.description(), Json.parseOrText(tool.inputSchema())))
                .toList();
        List<Message> messages =
                prompt.getInstructions().stream().flatMap(FakeChatModel::read).toList();
        try {
            return script.complete(new Model.Request(messages, tools, null));
        } catch (Failure e) {
            throw new IllegalStateException(e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the model's call was stopped");
        }
    }

    private static Stream<Message> read(org.springframework.ai.chat.messages.Message message) {
        if (message instanceof ToolResponseMessage results) {
            return results.getResponses().stream()
                    .map(result ->
                            new Part.ToolResult(result.id(), result.name(), Value.of(result.responseData()), false))
                    .map(result -> Message.of(Role.TOOL, result));
        }
        List<Part> parts = new ArrayList<>(List.of(new Part.Text(nullToEmpty(message.getText()))));
        if (message instanceof AssistantMessage reply) {
            reply.getToolCalls()
                    .forEach(call ->
                            parts.add(new Part.ToolCall(call.id(), call.name(), Value.of(call.arguments()), false)));
        }
        return Stream.of(new Message(Role.valueOf(message.getMessageType().name()), null, parts));
    }

    private static Generation generation(Model.Reply reply) {
        return new Generation(
                SpringMessages.assistant(reply.message()),
                ChatGenerationMetadata.builder()
                        .finishReason(reply.finish() == Finish.CUT_OFF ? "length" : "stop")
                        .build());
    }

    private static ChatResponseMetadata metadata(Usage usage, @Nullable String revision) {
        return ChatResponseMetadata.builder()
                .model(nullToEmpty(revision))
                .usage(new DefaultUsage(Math.toIntExact(usage.inputTokens()), Math.toIntExact(usage.outputTokens())))
                .build();
    }
}
