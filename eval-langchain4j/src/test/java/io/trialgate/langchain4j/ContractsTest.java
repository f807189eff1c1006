package io.trialgate.langchain4j;

import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiEmbeddingModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import io.trialgate.domain.value.Value;
import io.trialgate.testkit.contract.EmbeddingModelContract;
import io.trialgate.testkit.contract.HttpStandIn;
import io.trialgate.testkit.contract.ModelContract;
import io.trialgate.testkit.contract.ScriptedReply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** The contracts, with LangChain4j's own OpenAI client between the adapter and a stand-in. */
class ContractsTest {
    private static final Object OVERFLOW =
            Map.of("error", Map.of("code", "context_length_exceeded", "message", "too long"));

    @TestFactory
    Stream<DynamicNode> chat() {
        return ModelContract.of(backend -> LangChain4j.model(OpenAiChatModel.builder()
                .baseUrl(HttpStandIn.start(backend, ContractsTest::completion, OVERFLOW))
                .modelName("m")
                .maxRetries(0)
                .returnThinking(true)
                .sendThinking(true)
                .supportedCapabilities(Capability.RESPONSE_FORMAT_JSON_SCHEMA)
                .build()));
    }

    @TestFactory
    Stream<DynamicNode> streaming() {
        return ModelContract.of(backend -> LangChain4j.streamingModel(OpenAiStreamingChatModel.builder()
                .baseUrl(HttpStandIn.startStreaming(backend, ContractsTest::chunks, OVERFLOW))
                .modelName("m")
                .returnThinking(true)
                .build()));
    }

    @TestFactory
    Stream<DynamicNode> embedding() {
        Function<Value, Object> writer = request -> Map.of(
                "data",
                request.get("input").items().stream()
                        .map(text -> Map.of("embedding", EmbeddingModelContract.vectorOf(text.text())))
                        .toList(),
                "usage",
                Map.of("prompt_tokens", EmbeddingModelContract.TOKENS));
        return EmbeddingModelContract.of(backend -> LangChain4j.embedding(OpenAiEmbeddingModel.builder()
                .baseUrl(HttpStandIn.startEmbedding(backend, writer, OVERFLOW))
                .modelName("m")
                .maxRetries(0)
                .build()));
    }

    private static Object completion(ScriptedReply reply) {
        return body(reply, "message", calls(reply));
    }

    /** As OpenAI does, it sends each call in a chunk of its own. */
    private static List<?> chunks(ScriptedReply reply) {
        List<Object> chunks = new ArrayList<>();
        calls(reply)
                .forEach(call ->
                        chunks.add(Map.of("choices", List.of(Map.of("delta", Map.of("tool_calls", List.of(call)))))));
        chunks.addAll(List.of(body(reply, "delta", List.of()), "[DONE]"));
        return chunks;
    }

    private static List<?> calls(ScriptedReply reply) {
        return reply.calls().stream()
                .map(call -> Map.of(
                        "index",
                        reply.calls().indexOf(call),
                        "id",
                        call.id(),
                        "type",
                        "function",
                        "function",
                        Map.of(
                                "name",
                                call.name(),
                                "arguments",
                                call.arguments().toString())))
                .toList();
    }

    private static Object body(ScriptedReply reply, String key, List<?> calls) {
        Object message = Map.of(
                "role",
                "assistant",
                "content",
                reply.text(),
                "tool_calls",
                calls,
                "reasoning_content",
                reply.reasoning());
        Object choice = Map.of(key, message, "finish_reason", reply.stopReason("stop", "tool_calls", "length"));
        Object usage = Map.of(
                "prompt_tokens",
                reply.inputTokens(),
                "completion_tokens",
                reply.outputTokens(),
                "prompt_tokens_details",
                Map.of("cached_tokens", reply.cachedInputTokens()));
        return Map.of("choices", List.of(choice), "usage", usage);
    }
}
