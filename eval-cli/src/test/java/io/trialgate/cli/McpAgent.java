package io.trialgate.cli;

import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A program that refunds the orders in its input through the official MCP client, and prints what it was told. */
public final class McpAgent {
    private McpAgent() {}

    static List<String> command() {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Dlogback.statusListenerClass=ch.qos.logback.core.status.NopStatusListener",
                "-cp",
                System.getProperty("java.class.path"),
                McpAgent.class.getName());
    }

    public static void main(String[] arguments) throws Exception {
        PrintStream answer = System.out;
        System.setOut(System.err);
        Value request = Json.parse(System.in.readAllBytes());
        URI url = URI.create(request.get("tools_url").text());
        try (McpSyncClient client = McpClient.sync(HttpClientStreamableHttpTransport.builder(
                                url.resolve("/").toString())
                        .endpoint(url.getPath())
                        .build())
                .build()) {
            client.initialize();
            client.ping();
            String tool = client.listTools().tools().get(0).name();
            answer.print(tool);
            for (Value order : request.at("/input/orders").items()) {
                McpSchema.CallToolResult result = client.callTool(McpSchema.CallToolRequest.builder(tool)
                        .arguments(Map.of("order", order.number().intValue()))
                        .build());
                answer.print(result.isError() ? " refused" : " done");
            }
        }
        answer.flush();
    }
}
