package io.trialgate.ports;

import java.util.List;
import java.util.stream.Stream;

/** Which of Trialgate's artifacts provides what, so that a message can say which one to add. */
final class Artifacts {
    /** The types of one port that an artifact provides. A port that has no providers lists none. */
    record Row(String artifact, Class<?> port, List<String> types) {}

    static final List<Row> TABLE = List.of(
            row(
                    "eval-grader-deterministic",
                    GraderProvider.class,
                    "equals contains regex number choice levenshtein token_f1 rouge semantic set"
                            + " json_equals json_schema citations ranking tool_calls same_state no_secrets human"
                            + " latency cost todo"),
            row(
                    "eval-grader-judge",
                    GraderProvider.class,
                    "rubric grounded pairwise answer_relevance context_relevance"),
            row("eval-grader-cel", GraderProvider.class, "expression"),
            row("eval-adapters-agent", GraderProvider.class, "command"),
            row("eval-adapters-agent", TargetProvider.class, "command http"),
            row("eval-adapters-agent", EnvironmentProvider.class, "directory sqlite mcp replay"),
            row("eval-adapters-openai", ModelProvider.class, "openai"),
            row("eval-adapters-openai", EmbeddingModelProvider.class, "openai"),
            row("eval-adapters-anthropic", ModelProvider.class, "anthropic"),
            row("eval-adapters-gemini", ModelProvider.class, "gemini"),
            row("eval-adapters-gemini", EmbeddingModelProvider.class, "gemini"),
            row("eval-adapters-file", EvalReaderProvider.class, "yaml"),
            row("eval-adapters-file", CaseSourceProvider.class, "file"),
            row("eval-adapters-file", RecordingProvider.class, "recorded"),
            row("eval-adapters-file", TraceReaderProvider.class, "otlp"),
            row("eval-adapters-file", StoreProvider.class, "directory"),
            new Row("eval-adapters-file", RowReader.class, List.of()),
            new Row("eval-adapters-file", EvalConverter.class, List.of()),
            new Row("eval-adapters-file", CaseEditor.class, List.of()),
            row("eval-adapters-postgres", StoreProvider.class, "postgresql postgres"),
            row("eval-adapters-temporal", TrialExecutorProvider.class, "temporal"),
            row("eval-adapters-report", ReporterProvider.class, "html markdown junit csv"));

    private Artifacts() {}

    /** The rows of one port. */
    static Stream<Row> of(Class<?> port) {
        return TABLE.stream().filter(row -> row.port().equals(port));
    }

    /** Says that something needs the artifact of the first of these rows, or a plug-in if there is none. */
    static String neededBy(String subject, Stream<Row> rows) {
        return subject + " needs "
                + rows.findFirst()
                        .map(row -> "io.trialgate:" + row.artifact() + " on the class path")
                        .orElse("the plug-in that provides it");
    }

    private static Row row(String artifact, Class<?> port, String types) {
        return new Row(artifact, port, List.of(types.split(" ", -1)));
    }
}
