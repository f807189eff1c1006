package com.acme;

import io.trialgate.domain.value.Spec;
import io.trialgate.testkit.contract.Adapters;
import io.trialgate.testkit.contract.HttpStandIn;
import io.trialgate.testkit.contract.ModelContract;
import io.trialgate.testkit.contract.ProviderContract;
import io.trialgate.testkit.contract.ScriptedReply;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

class AcmeModelTest {
    private static final Spec ACME = Spec.type("acme").with("model", "anvil-1");
    private static final Object OVERFLOW = Map.of("error", "the prompt is too long");

    @TestFactory
    Stream<DynamicNode> provider() {
        Spec options = ACME.with("base_url", "http://127.0.0.1:8790").with("api_key_env", "KEY");
        return ProviderContract.of(new AcmeModelProvider(), options, Map.of("KEY", "made-up-secret"));
    }

    @TestFactory
    Stream<DynamicNode> model() {
        return ModelContract.of(backend -> {
            String address = HttpStandIn.start(backend, AcmeModelTest::write, OVERFLOW);
            return Adapters.create(new AcmeModelProvider(), ACME.with("base_url", address));
        });
    }

    /** The contract's reply, as Acme's service would write it. */
    private static Object write(ScriptedReply reply) {
        List<?> calls = reply.calls().stream()
                .map(call -> Map.of("id", call.id(), "name", call.name(), "arguments", call.arguments()))
                .toList();
        return Map.of(
                "text", reply.text(),
                "calls", calls,
                "seal", reply.signature(),
                "stop", reply.stopReason("done", "calls", "limit"),
                "usage", Map.of("input_tokens", reply.inputTokens(), "output_tokens", reply.outputTokens()));
    }
}
