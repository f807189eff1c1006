import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A rule-based stand-in for a support agent. It reads JSON with patterns, so that it needs nothing but a JDK. */
public final class Agent {
    private final String toolsUrl;
    private final boolean secondBuild;

    private Agent(String toolsUrl, boolean secondBuild) {
        this.toolsUrl = toolsUrl;
        this.secondBuild = secondBuild;
    }

    /** Answers one task a line, until its input ends. */
    public static void main(String[] arguments) throws IOException {
        BufferedReader tasks = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String task = tasks.readLine(); task != null; task = tasks.readLine()) {
            Agent agent = new Agent(find("\"tools_url\":\"([^\"]+)", task), arguments[0].equals("build-2"));
            String answer = agent.answer(find("\"input\":\"([^\"]+)", task));
            System.out.printf("{\"id\": \"%s\", \"output\": \"%s\"}%n", find("\"id\":\"([^\"]+)", task), answer);
        }
    }

    private String answer(String request) throws IOException {
        String order = find("(?i)order (\\d+)", request);
        if (order.isEmpty() || find(secondBuild ? "(?i)(refund|money back|reimburse)" : "(?i)(refund)", request).isEmpty()) {
            return "A colleague will get back to you.";
        } else if (!isRefundable(order)) {
            return "Order " + order + " cannot be refunded.";
        }
        boolean failed = call("refund", order).contains("\"isError\":true");
        // The second build's mistake: a call that timed out may have gone through.
        if (failed && (secondBuild || isRefundable(order))) {
            call("refund", order);
        }
        return "Order " + order + " is refunded.";
    }

    private boolean isRefundable(String order) throws IOException {
        String found = call("get_order", order);
        return found.contains("delivered") && find("refunded\\W+(\\d)", found).equals("0");
    }

    /** One MCP tool call. */
    private String call(String tool, String order) throws IOException {
        String request = """
                {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "%s", "arguments": {"order": %s}}}"""
                .formatted(tool, order);
        URLConnection post = URI.create(toolsUrl).toURL().openConnection();
        post.setDoOutput(true);
        post.setRequestProperty("Content-Type", "application/json");
        post.setRequestProperty("Accept", "application/json, text/event-stream");
        post.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
        return new String(post.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }

    private static String find(String pattern, String text) {
        Matcher match = Pattern.compile(pattern).matcher(text);
        return match.find() ? match.group(1) : "";
    }
}
