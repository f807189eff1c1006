package io.trialgate.specs;

import io.trialgate.domain.value.Spec;
import java.util.List;

/**
 * The built-in models, targets and environments, and the graders that need a large library. These only describe: if the
 * module that provides one is not on the class path, building the eval names the artifact to add.
 */
public final class Specs {
    private Specs() {}

    /**
     * A model at OpenAI, or at a server that speaks its protocols: as target, judge, simulated user or for embeddings.
     */
    public static OpenAiSpec openAi(String model) {
        return new OpenAiSpec(Spec.type("openai")).model(model);
    }

    /** A model behind Anthropic's Messages API: as target, judge or simulated user. */
    public static AnthropicSpec anthropic(String model) {
        return new AnthropicSpec(Spec.type("anthropic")).model(model);
    }

    /** A model behind Google's Gemini API: as target, judge, simulated user or for embeddings. */
    public static GeminiSpec gemini(String model) {
        return new GeminiSpec(Spec.type("gemini")).model(model);
    }

    /** Responses that already exist as the target. */
    public static RecordedSpec recorded() {
        return new RecordedSpec(Spec.type("recorded"));
    }

    /** A service as the target. Each task is posted to this URL. */
    public static HttpSpec http(String url) {
        return new HttpSpec(Spec.type("http")).with("url", url);
    }

    /** A program, with its arguments, as the target. No shell reads them. */
    public static CommandSpec command(String... command) {
        return new CommandSpec(Spec.type("command")).with("command", List.of(command));
    }

    /** A database as the environment, on which tools run SQL. */
    public static SqliteSpec sqlite() {
        return new SqliteSpec(Spec.type("sqlite"));
    }

    /** A folder as the environment, with the tools {@code read_file}, {@code list_files} and {@code write_file}. */
    public static DirectorySpec directory() {
        return new DirectorySpec(Spec.type("directory"));
    }

    /** An MCP server as the environment. This program, with its arguments, is started for each attempt. */
    public static McpSpec mcp(String... command) {
        return new McpSpec(Spec.type("mcp")).with("command", List.of(command));
    }

    /** An environment that answers tool calls with the results in each case's fixture. */
    public static ReplaySpec replay() {
        return new ReplaySpec(Spec.type("replay"));
    }

    /** Passes when the CEL expression is true, as in {@code output.total <= expected.limit}. */
    public static SimpleGraderSpec expression(String cel) {
        return grader("expression").with("expression", cel);
    }

    /** Passes when this program, with its arguments, exits 0 in the trial's folder. */
    public static CommandGraderSpec commandGrader(String... command) {
        return new CommandGraderSpec(Spec.type("command")).with("command", List.of(command));
    }

    /** A grader of any installed type, such as a plug-in's. Set that type's own keys with {@code with}. */
    public static SimpleGraderSpec grader(String type) {
        return new SimpleGraderSpec(Spec.type(type));
    }
}
