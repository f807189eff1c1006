package io.trialgate.cli.contract;

import io.trialgate.adapters.openai.OpenAiProvider;
import io.trialgate.domain.value.Spec;
import io.trialgate.testkit.contract.Adapters;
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

class OpenAiContractTest {
    private static final Object OVERFLOW =
            Map.of("error", Map.of("code", "context_length_exceeded", "message", "too long"));

    @TestFactory
    Stream<DynamicNode> chatCompletions() {
        return contract("chat", OpenAiContractTest::completion);
    }

    @TestFactory
    Stream<DynamicNode> responses() {
        return contract("responses", OpenAiContractTest::response);
    }

    private static Stream<DynamicNode> contract(String api, Function<ScriptedReply, ?> writer) {
        Spec options = Spec.type("openai").with("model", "m").with("api", api);
        return ModelContract.of(backend -> Adapters.create(
                new OpenAiProvider(),
                options.with("base_url", HttpStandIn.start(backend, writer, OVERFLOW)),
                Map.of()));
    }

    private static Object completion(ScriptedReply reply) {
        List<?> calls = reply.calls().stream()
                .map(call -> Map.of(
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
        Object message = Map.of(
                "role",
                "assistant",
                "content",
                reply.text(),
                "tool_calls",
                calls,
                "reasoning_details",
                List.of(Map.of("text", reply.reasoning(), "signature", reply.signature())));
        Object choice = Map.of("message", message, "finish_reason", reply.stopReason("stop", "tool_calls", "length"));
        return Map.of("choices", List.of(choice), "usage", usage(reply, "prompt_tokens", "completion_tokens"));
    }

    private static Object response(ScriptedReply reply) {
        List<Object> output = new ArrayList<>();
        output.add(Map.of(
                "type",
                "reasoning",
                "encrypted_content",
                reply.signature(),
                "summary",
                List.of(Map.of("type", "summary_text", "text", reply.reasoning()))));
        output.add(Map.of("type", "message", "content", List.of(Map.of("type", "output_text", "text", reply.text()))));
        reply.calls()
                .forEach(call -> output.add(Map.of(
                        "type",
                        "function_call",
                        "call_id",
                        call.id(),
                        "name",
                        call.name(),
                        "arguments",
                        call.arguments().toString())));
        String reason = reply.stopReason("", "", "max_output_tokens");
        return Map.of(
                "status",
                reason.isEmpty() ? "completed" : "incomplete",
                "incomplete_details",
                Map.of("reason", reason),
                "output",
                output,
                "usage",
                usage(reply, "input_tokens", "output_tokens"));
    }

    private static Object usage(ScriptedReply reply, String input, String output) {
        return Map.of(
                input,
                reply.inputTokens(),
                output,
                reply.outputTokens(),
                input + "_details",
                Map.of("cached_tokens", reply.cachedInputTokens()));
    }
}
