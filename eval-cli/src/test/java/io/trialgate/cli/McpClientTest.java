package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A separate process works on a database through the official MCP client. */
@Timeout(120)
class McpClientTest {
    @TempDir
    Path folder;

    @Test
    void itsCallsChangeItsOwnDatabaseAndAreHeldToTheInvariants() throws Exception {
        Files.writeString(folder.resolve("shop.sql"), "CREATE TABLE refunds(order_id INTEGER CHECK (order_id > 0));");
        Path eval = Files.writeString(
                folder.resolve("eval.yaml"), """
                name: shop
                target: {type: command, command: %s}
                environment: {type: sqlite, fixture: shop.sql}
                tools:
                  - name: refund
                    description: Refund an order.
                    parameters: {type: object, properties: {order: {type: integer}}, required: [order]}
                    effect: write
                    sql: INSERT INTO refunds VALUES (:order)
                suites:
                  - name: refunds
                    graders: [{type: json_equals, actual: /state/refunds, value: [{order_id: 7}]}]
                    cases:
                      - {id: once, input: {orders: [-1, 7]}}
                      - {id: twice, input: {orders: [7, 7]}}
                """.formatted(Json.write(Value.from(McpAgent.command()))));
        Typed run = Typed.command(folder.resolve("store"), false, "run", eval.toString(), "--json");
        assertThat(run.exit()).as(run.out() + run.err()).isEqualTo(1);
        Value once = trial("once");
        assertThat(once.get("status").text()).as(once.toString()).isEqualTo("passed");
        assertThat(once.get("output").text()).isEqualTo("refund refused done");
        assertThat(trial("twice").at("/violations/0/code").text()).isEqualTo("duplicate_side_effect");
    }

    private Value trial(String id) throws Exception {
        return Typed.command(folder.resolve("store"), false, "trials", "latest", "--case", id, "--json")
                .json();
    }
}
