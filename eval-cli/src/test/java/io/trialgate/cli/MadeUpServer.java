package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JsonParser;

/**
 * An MCP server over standard input and output, which lists one tool a page. Its state is its JSON fixture, with the
 * arguments of each {@code pay} added. Its tool {@code act} misbehaves as it is told, as a fixture can at the start, and its arguments name more tools.
 */
public final class MadeUpServer {
    private final PrintStream out = new PrintStream(System.out, true, UTF_8);
    private final List<String> tools = new ArrayList<>(List.of("dump", "look", "pay", "cancel", "act"));
    private final List<Value> paid = new ArrayList<>();
    private final Value fixture;

    private MadeUpServer(String[] moreTools) throws Exception {
        String file = System.getenv("TRIALGATE_FIXTURE");
        fixture = file != null && file.endsWith(".json") ? Json.parse(Files.readString(Path.of(file))) : Value.MISSING;
        Stream.concat(
                        Stream.of(moreTools),
                        fixture.get("tools").items().stream().map(Value::text))
                .filter(name -> !tools.contains(name))
                .forEach(tools::add);
    }

    public static List<String> command() {
        String classPath = Stream.of(MadeUpServer.class, Json.class, Value.class, JsonParser.class, ImmutableList.class)
                .map(MadeUpServer::sourceOf)
                .collect(Collectors.joining(File.pathSeparator));
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                classPath,
                MadeUpServer.class.getName());
    }

    /** The command as a line of a shell script. */
    static String script() {
        return "exec '" + String.join("' '", command()) + "'";
    }

    public static void main(String[] arguments) throws Exception {
        MadeUpServer server = new MadeUpServer(arguments);
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            Value request = Json.parse(line);
            if (!request.get("id").isMissing() && request.get("method").isText()) {
                String answer = server.answer(request.get("method").text(), request.get("params"));
                server.out.println("{\"jsonrpc\": \"2.0\", \"id\": " + request.get("id") + ", " + answer + "}");
            }
        }
    }

    private static String sourceOf(Class<?> type) {
        try {
            return Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString();
        } catch (URISyntaxException e) {
            throw new AssertionError(e);
        }
    }

    private String answer(String method, Value params) throws Exception {
        if (method.equals("initialize")) {
            var unused = act(fixture);
            return result(Map.of(
                    "protocolVersion",
                    params.get("protocolVersion"),
                    "capabilities",
                    Map.of("tools", Map.of()),
                    "serverInfo",
                    Map.of("name", "made-up", "version", "1")));
        } else if (method.equals("tools/list")) {
            int page = params.get("cursor").isText()
                    ? Integer.parseInt(params.get("cursor").text())
                    : 0;
            String name = tools.get(page);
            return result(Map.of(
                    "tools",
                    List.of(Map.of(
                            "name",
                            name,
                            "inputSchema",
                            Map.of("type", "object"),
                            "annotations",
                            name.equals("look") ? Map.of("readOnlyHint", true) : Map.of())),
                    "nextCursor",
                    page + 1 < tools.size() ? Value.of(String.valueOf(page + 1)) : Value.MISSING));
        }
        Value arguments = params.get("arguments");
        switch (params.get("name").text()) {
            case "dump" -> {
                return text(Json.write(
                        fixture.toBuilder().put("paid", Value.list(paid)).build()));
            }
            case "pay" -> paid.add(arguments);
            case "cancel" -> paid.remove(arguments);
            case "act" -> {
                return act(arguments);
            }
            default -> {}
        }
        return text(Json.write(arguments));
    }

    private String act(Value how) throws Exception {
        if (how.get("child").isText()) {
            Process child = new ProcessBuilder("sleep", "600").inheritIO().start();
            Path pids = Path.of(how.get("child").text());
            Files.move(
                    Files.writeString(
                            Path.of(pids + ".new"), ProcessHandle.current().pid() + "\n" + child.pid()),
                    pids);
        }
        how.get("print").oneOrMany().forEach(line -> out.println(line.text()));
        if (how.get("add").isText()) {
            tools.add(how.get("add").text());
        }
        switch (how.get("then").text()) {
            case "die" -> {
                System.err.println("out of order");
                System.exit(3);
            }
            case "hang" -> Thread.sleep(600_000);
            case "flood" -> System.err.println("log ".repeat(1 << 20));
            case "huge" -> {
                return text("x".repeat(17 << 20));
            }
            default -> {}
        }
        return how.get("answer").isText() ? how.get("answer").text().replace('\'', '"') : text("ok");
    }

    private static String text(String text) {
        return result(Map.of("content", List.of(Map.of("type", "text", "text", text))));
    }

    private static String result(Map<String, ?> result) {
        return "\"result\": " + Json.write(Value.from(result));
    }
}
