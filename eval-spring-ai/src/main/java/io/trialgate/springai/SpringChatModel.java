package io.trialgate.springai;

import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.support.failure.BlockingCalls;
import io.trialgate.support.http.FirstToken;
import io.trialgate.support.json.Json;
import java.io.UncheckedIOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.StructuredOutputChatOptions;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;

/** A {@link ChatModel} behind the model port. Its own options, such as the temperature, go with every request. */
record SpringChatModel(ChatModel model, boolean mayStream) implements Model {
    @Override
    public Set<Feature> features() {
        ChatOptions options = PromptOptions.defaultsOf(model);
        Set<Feature> features = EnumSet.allOf(Feature.class);
        if (!(options instanceof ToolCallingChatOptions)) {
            features.remove(Feature.TOOLS);
        }
        if (!(options instanceof StructuredOutputChatOptions)) {
            features.remove(Feature.FORMAT);
        }
        return features;
    }

    @Override
    public Reply complete(Request request) throws Failure, InterruptedException {
        Prompt prompt = prompt(request);
        ReplyReader reader = new ReplyReader(mayStream);
        int turn = request.messages().size();
        if (!mayStream) {
            reader.add(BlockingCalls.run(() -> model.call(prompt)));
            return reader.reply(turn);
        }
        FirstToken firstToken = new FirstToken();
        var unused = BlockingCalls.run(() -> model.stream(prompt)
                .doOnNext(chunk -> firstToken.add(reader.add(chunk)))
                .count()
                .block());
        return reader.reply(turn).withFirstToken(firstToken.time());
    }

    private Prompt prompt(Request request) throws Failure {
        ChatOptions options = PromptOptions.withoutToolExecution(PromptOptions.defaultsOf(model));
        if (!request.tools().isEmpty()) {
            List<ToolCallback> offered =
                    request.tools().stream().<ToolCallback>map(OfferedTool::new).toList();
            options = PromptOptions.withTools(options, offered);
        }
        if (request.format() != null && options instanceof StructuredOutputChatOptions) {
            options = PromptOptions.withSchema(
                    options, Json.write(request.format().schema()));
        }
        try {
            return new Prompt(SpringMessages.of(request.messages()), options);
        } catch (IllegalArgumentException | UncheckedIOException e) {
            throw Failure.environment("the messages cannot be sent: " + e.getMessage())
                    .withoutRetry();
        }
    }

    /** A tool that the model is told of. Trialgate carries its calls out. */
    private record OfferedTool(Tool tool) implements ToolCallback {
        @Override
        public ToolDefinition getToolDefinition() {
            return ToolDefinition.builder()
                    .name(tool.name())
                    .description(tool.description())
                    .inputSchema(Json.write(tool.parameters()))
                    .build();
        }

        @Override
        public String call(String arguments) {
            throw new IllegalStateException("the ChatModel must return its call of " + tool.name() + ", not run it");
        }
    }
}
