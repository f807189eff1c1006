package io.trialgate.cli.contract;

import io.trialgate.cli.MadeUpServer;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.EnvironmentProvider;
import io.trialgate.ports.Plugins;
import io.trialgate.testkit.contract.EnvironmentContract;
import io.trialgate.testkit.contract.ProviderContract;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

class EnvironmentsTest {
    @TestFactory
    Stream<DynamicNode> sqlite() {
        String table = "CREATE TABLE refunds(order_id INTEGER);";
        return contracts(
                Spec.type("sqlite").with("fixture", table),
                Map.of(
                        "name",
                        "refund",
                        "sql",
                        "INSERT INTO refunds VALUES (:order)",
                        "parameters",
                        Map.of("properties", Map.of("order", Map.of()))),
                Map.of("order", 7),
                table + "INSERT INTO refunds VALUES (1);");
    }

    @TestFactory
    Stream<DynamicNode> directory() {
        return contracts(
                Spec.type("directory").with("fixture", Map.of("notes.txt", "one")),
                Map.of("name", "write_file"),
                Map.of("path", "src/app.py", "content", "print(1)"),
                Map.of("notes.txt", "two"));
    }

    @TestFactory
    Stream<DynamicNode> mcp() {
        return contracts(
                Spec.type("mcp")
                        .with("command", MadeUpServer.command())
                        .with("state", "dump")
                        .with("fixture", Map.of("orders", List.of(7))),
                Map.of("name", "pay"),
                Map.of("order", 7),
                Map.of("orders", List.of(8)));
    }

    private static Stream<DynamicNode> contracts(
            Spec options, Map<String, ?> tool, Map<String, ?> arguments, Object fixture) {
        EnvironmentProvider provider = Plugins.installed()
                .find(EnvironmentProvider.class, options.get("type").text())
                .orElseThrow();
        return Stream.of(
                        ProviderContract.of(provider, options),
                        EnvironmentContract.of(provider, options, tool, arguments, fixture),
                        EnvironmentContract.ofUnusable(provider, options, "no-such-fixture"))
                .flatMap(Function.identity());
    }
}
