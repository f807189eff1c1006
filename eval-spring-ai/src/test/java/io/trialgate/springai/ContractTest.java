package io.trialgate.springai;

import io.trialgate.domain.value.Value;
import io.trialgate.testkit.contract.EmbeddingModelContract;
import io.trialgate.testkit.contract.HttpStandIn;
import io.trialgate.testkit.contract.ModelContract;
import io.trialgate.testkit.contract.ScriptedReply;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

class ContractTest {
    private static final Object OVERFLOW =
            Map.of("error", Map.of("code", "context_length_exceeded", "message", "too long"));

    @TestFactory
    Stream<DynamicNode> model() {
        return ModelContract.of(backend -> SpringAi.model(OpenAi.chat(HttpStandIn.start(
                backend, reply -> Completions.whole(message(reply), reason(reply), usage(reply)), OVERFLOW))));
    }

    @TestFactory
    Stream<DynamicNode> streamingModel() {
        return ModelContract.of(backend -> SpringAi.streamingModel(OpenAi.chat(HttpStandIn.startStreaming(
                backend, reply -> Completions.chunks(message(reply), reason(reply), usage(reply)), OVERFLOW))));
    }

    @TestFactory
    Stream<DynamicNode> embedding() {
        return EmbeddingModelContract.of(backend -> SpringAi.embedding(
                OpenAi.embedding(HttpStandIn.startEmbedding(backend, ContractTest::vectors, OVERFLOW))));
    }

    /** Only the OpenAI model of 2.0 keeps a call's signature. */
    private static Map<String, ?> message(ScriptedReply reply) {
        List<Object> calls = new ArrayList<>();
        for (ScriptedReply.Call call : reply.calls()) {
            Map<String, Object> written = new HashMap<>(Completions.call(
                    calls.size(), call.id(), call.name(), call.arguments().toString()));
            if (!OpenAi.IS_1_1) {
                written.put("extra_content", Map.of("signature", reply.signature()));
            }
            calls.add(written);
        }
        return Map.of(
                "role",
                "assistant",
                "content",
                reply.text(),
                "reasoning_content",
                reply.reasoning(),
                "tool_calls",
                calls);
    }

    private static String reason(ScriptedReply reply) {
        return reply.stopReason("stop", "tool_calls", "length");
    }

    private static Object usage(ScriptedReply reply) {
        Map<String, Object> usage = new HashMap<>(Completions.usage(reply.inputTokens(), reply.outputTokens()));
        if (!OpenAi.IS_1_1) {
            usage.put("prompt_tokens_details", Map.of("cached_tokens", reply.cachedInputTokens()));
        }
        return usage;
    }

    private static Object vectors(Value request) {
        List<Value> texts = request.get("input").oneOrMany();
        List<?> data = IntStream.range(0, texts.size())
                .mapToObj(i -> Map.of(
                        "object",
                        "embedding",
                        "index",
                        i,
                        "embedding",
                        EmbeddingModelContract.vectorOf(texts.get(i).text())))
                .toList();
        return Map.of(
                "object",
                "list",
                "model",
                "m",
                "data",
                data,
                "usage",
                Completions.usage(EmbeddingModelContract.TOKENS, 0));
    }
}
