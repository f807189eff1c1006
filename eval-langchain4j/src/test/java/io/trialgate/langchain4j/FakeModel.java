package io.trialgate.langchain4j;

import com.google.common.collect.Iterables;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A chat model that follows a script, and counts 10 and 2 tokens for each reply. */
record FakeModel(
        Function<ChatRequest, AiMessage> script, @Nullable FinishReason finish) implements ChatModel {
    static FakeModel of(Function<ChatRequest, AiMessage> script) {
        return new FakeModel(script, FinishReason.STOP);
    }

    static FakeModel saying(String text) {
        return of(request -> AiMessage.from(text));
    }

    /** Makes these calls, each as a name and its arguments, and then repeats the last result. */
    static FakeModel calling(String... calls) {
        return of(request -> {
            if (Iterables.getLast(request.messages()) instanceof ToolExecutionResultMessage result) {
                return AiMessage.from(result.text());
            }
            return AiMessage.from(IntStream.range(0, calls.length / 2)
                    .mapToObj(i -> ToolExecutionRequest.builder()
                            .id("call" + i)
                            .name(calls[2 * i])
                            .arguments(calls[2 * i + 1])
                            .build())
                    .toList());
        });
    }

    @Override
    public ChatResponse doChat(ChatRequest request) {
        return ChatResponse.builder()
                .aiMessage(script.apply(request))
                .finishReason(finish)
                .modelName("fake-1")
                .tokenUsage(new TokenUsage(10, 2))
                .build();
    }

    /** The same model, which streams its words from another thread. */
    StreamingChatModel streaming() {
        return new StreamingChatModel() {
            @Override
            public void doChat(ChatRequest request, StreamingChatResponseHandler handler) {
                ChatResponse response = FakeModel.this.doChat(request);
                new Thread(() -> {
                            Stream.ofNullable(response.aiMessage().text())
                                    .flatMap(text -> Stream.of(text.split("(?= )")))
                                    .forEach(handler::onPartialResponse);
                            List<ToolExecutionRequest> calls =
                                    response.aiMessage().toolExecutionRequests();
                            calls.forEach(call ->
                                    handler.onCompleteToolCall(new CompleteToolCall(calls.indexOf(call), call)));
                            handler.onCompleteResponse(response);
                        })
                        .start();
            }
        };
    }
}
