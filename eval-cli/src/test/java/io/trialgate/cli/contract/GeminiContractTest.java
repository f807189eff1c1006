package io.trialgate.cli.contract;

import io.trialgate.adapters.gemini.GeminiProvider;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Model;
import io.trialgate.testkit.contract.Adapters;
import io.trialgate.testkit.contract.HttpStandIn;
import io.trialgate.testkit.contract.ModelContract;
import io.trialgate.testkit.contract.ProviderContract;
import io.trialgate.testkit.contract.ScriptedReply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

class GeminiContractTest {
    private static final Spec GEMINI = Spec.type("gemini").with("model", "m");
    private static final Object OVERFLOW =
            Map.of("error", Map.of("code", 400, "message", "The input token count exceeds the maximum."));

    @TestFactory
    Stream<DynamicNode> provider() {
        return ProviderContract.of(
                new GeminiProvider(),
                GEMINI.with("base_url", "http://127.0.0.1:1/v1beta")
                        .with("api_key_env", "KEY")
                        .with("parameters", Map.of("seed", 1)),
                Map.of("KEY", "made-up-secret-0123"));
    }

    @TestFactory
    Stream<DynamicNode> plain() {
        return ModelContract.of(backend ->
                model(GEMINI, HttpStandIn.start(backend, reply -> whole(reply, parts(reply)), OVERFLOW)));
    }

    @TestFactory
    Stream<DynamicNode> streamed() {
        return ModelContract.of(backend -> model(
                GEMINI.with("stream", true),
                HttpStandIn.startStreaming(backend, GeminiContractTest::chunks, OVERFLOW)));
    }

    private static Model model(Spec options, String address) {
        return Adapters.create(new GeminiProvider(), options.with("base_url", address), Map.of());
    }

    private static List<Object> parts(ScriptedReply reply) {
        List<Object> parts = new ArrayList<>(List.of(
                Map.of("text", reply.reasoning(), "thought", true),
                Map.of("text", reply.text(), "thoughtSignature", reply.signature())));
        reply.calls()
                .forEach(call -> parts.add(Map.of(
                        "functionCall", Map.of("id", call.id(), "name", call.name(), "args", call.arguments()))));
        return parts;
    }

    private static Object whole(ScriptedReply reply, List<Object> parts) {
        Object candidate = Map.of(
                "content", Map.of("parts", parts), "finishReason", reply.stopReason("STOP", "STOP", "MAX_TOKENS"));
        Object usage = Map.of(
                "promptTokenCount",
                reply.inputTokens(),
                "cachedContentTokenCount",
                reply.cachedInputTokens(),
                "candidatesTokenCount",
                reply.outputTokens() - 7,
                "thoughtsTokenCount",
                7);
        return Map.of("candidates", List.of(candidate), "usageMetadata", usage);
    }

    private static List<?> chunks(ScriptedReply reply) {
        List<Object> chunks = new ArrayList<>();
        parts(reply)
                .forEach(part ->
                        chunks.add(Map.of("candidates", List.of(Map.of("content", Map.of("parts", List.of(part)))))));
        chunks.add(whole(reply, List.of()));
        return chunks;
    }
}
