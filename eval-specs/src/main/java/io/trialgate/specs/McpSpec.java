package io.trialgate.specs;

import io.trialgate.domain.value.Spec;
import java.time.Duration;
import java.util.List;

/** The options of an MCP server as the environment. */
public final class McpSpec extends TypedSpec<McpSpec> {
    McpSpec(Spec keys) {
        super(keys, McpSpec::new);
    }

    /**
     * The path of a file or a folder, or JSON data. The variable {@code TRIALGATE_FIXTURE} names the server's private
     * copy.
     */
    public McpSpec fixture(Object fixture) {
        return with("fixture", fixture);
    }

    /** A tool of the server, hidden from the target, whose JSON graders see at {@code /state}. */
    public McpSpec stateTool(String name) {
        return with("state", name);
    }

    /** The files and folders that identify the server, beside the code that its command names. */
    public McpSpec files(String... paths) {
        return with("files", List.of(paths));
    }

    /** Gives the server these environment variables. */
    public McpSpec passingVariables(String... names) {
        return with("env", List.of(names));
    }

    /** How long the server may take to start, and to answer each request. By default, 30 seconds. */
    public McpSpec timeout(Duration timeout) {
        return withTime("timeout", timeout);
    }
}
