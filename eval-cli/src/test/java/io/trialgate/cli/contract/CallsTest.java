package io.trialgate.cli.contract;

import io.trialgate.adapters.agent.command.CommandTargetProvider;
import io.trialgate.adapters.agent.http.HttpTargetProvider;
import io.trialgate.adapters.openai.OpenAiProvider;
import io.trialgate.domain.value.Spec;
import io.trialgate.testkit.contract.Adapters;
import io.trialgate.testkit.contract.Backend.State;
import io.trialgate.testkit.contract.HttpStandIn;
import io.trialgate.testkit.contract.ProviderContract;
import io.trialgate.testkit.contract.TargetContract;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

class CallsTest {
    private static final Map<String, String> SECRETS = Map.of("KEY", "made-up-secret-0123");

    @TestFactory
    Stream<DynamicNode> providers() {
        return Stream.of(
                        ProviderContract.of(
                                new OpenAiProvider(),
                                model("https://example.com", "chat")
                                        .with("api_key_env", "KEY")
                                        .with("parameters", Map.of("seed", 1)),
                                SECRETS),
                        ProviderContract.of(
                                new HttpTargetProvider(),
                                service("https://example.com").with("headers_env", Map.of("X-Key", "KEY")),
                                SECRETS),
                        ProviderContract.of(
                                new CommandTargetProvider(), program("cat").with("env", List.of("KEY")), SECRETS))
                .flatMap(Function.identity());
    }

    @TestFactory
    Stream<DynamicNode> httpTarget() {
        return TargetContract.of(backend -> Adapters.create(
                new HttpTargetProvider(),
                service(HttpStandIn.start(backend, reply -> Map.of("input", reply.text()), Map.of()))));
    }

    @TestFactory
    Stream<DynamicNode> commandTarget() {
        Map<State, String> scripts = Map.of(
                State.ECHOING, "cat", State.HANGING, "sleep 60", State.UNAVAILABLE, "exit 75", State.FAILING, "exit 1");
        return TargetContract.of(
                backend -> Adapters.create(new CommandTargetProvider(), program(scripts.get(backend.state()))),
                State.UNREACHABLE,
                State.THROTTLING,
                State.REFUSING_KEY);
    }

    private static Spec model(String address, String api) {
        return Spec.type("openai")
                .with("model", "m")
                .with("base_url", address + "/v1")
                .with("api", api);
    }

    private static Spec service(String address) {
        return Spec.type("http").with("url", address + "/ask").with("output", "/input");
    }

    private static Spec program(String script) {
        return Spec.type("command").with("command", List.of("sh", "-c", script)).with("output", "/input");
    }
}
