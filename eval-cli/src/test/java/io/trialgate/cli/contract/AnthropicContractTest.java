package io.trialgate.cli.contract;

import io.trialgate.adapters.anthropic.AnthropicProvider;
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

class AnthropicContractTest {
    private static final Spec OPTIONS = Spec.type("anthropic").with("model", "m");
    private static final Object OVERFLOW =
            Map.of("error", Map.of("message", "prompt is too long: 9 tokens > 8 maximum"));

    @TestFactory
    Stream<DynamicNode> provider() {
        return ProviderContract.of(
                new AnthropicProvider(),
                OPTIONS.with("base_url", "https://example.com/v1")
                        .with("api_key_env", "KEY")
                        .with("prompt_cache", true),
                Map.of("KEY", "made-up-secret-0123"));
    }

    @TestFactory
    Stream<DynamicNode> plain() {
        return ModelContract.of(
                backend -> model(HttpStandIn.start(backend, AnthropicContractTest::message, OVERFLOW), false));
    }

    @TestFactory
    Stream<DynamicNode> streamed() {
        return ModelContract.of(
                backend -> model(HttpStandIn.startStreaming(backend, AnthropicContractTest::events, OVERFLOW), true));
    }

    private static Model model(String address, boolean stream) {
        return Adapters.create(
                new AnthropicProvider(), OPTIONS.with("base_url", address).with("stream", stream), Map.of());
    }

    private static Object message(ScriptedReply reply) {
        return Map.of("content", blocks(reply), "stop_reason", stopReason(reply), "usage", usage(reply));
    }

    private static List<?> events(ScriptedReply reply) {
        List<Object> events =
                new ArrayList<>(List.of(Map.of("type", "message_start", "message", Map.of("usage", usage(reply)))));
        List<Object> blocks = blocks(reply);
        for (int i = 0; i < blocks.size(); i++) {
            events.add(Map.of("type", "content_block_start", "index", i, "content_block", blocks.get(i)));
        }
        events.add(Map.of("type", "message_delta", "delta", Map.of("stop_reason", stopReason(reply))));
        events.add(Map.of("type", "message_stop"));
        return events;
    }

    private static List<Object> blocks(ScriptedReply reply) {
        List<Object> blocks = new ArrayList<>();
        blocks.add(Map.of("type", "thinking", "thinking", reply.reasoning(), "signature", reply.signature()));
        blocks.add(Map.of("type", "text", "text", reply.text()));
        reply.calls()
                .forEach(call -> blocks.add(
                        Map.of("type", "tool_use", "id", call.id(), "name", call.name(), "input", call.arguments())));
        return blocks;
    }

    private static String stopReason(ScriptedReply reply) {
        return reply.stopReason("end_turn", "tool_use", "max_tokens");
    }

    private static Object usage(ScriptedReply reply) {
        int cached = reply.cachedInputTokens();
        return Map.of(
                "input_tokens",
                reply.inputTokens() - cached,
                "cache_read_input_tokens",
                cached,
                "output_tokens",
                reply.outputTokens());
    }
}
