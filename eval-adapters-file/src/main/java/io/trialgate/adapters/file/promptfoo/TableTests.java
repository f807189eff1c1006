package io.trialgate.adapters.file.promptfoo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import io.trialgate.adapters.file.rows.Row;
import io.trialgate.adapters.file.rows.RowSource;
import io.trialgate.adapters.file.rows.Rows;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Problems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads tests from the rows of a table, whose columns are variables unless they start with {@code __}. */
final class TableTests {
    private static final Pattern TYPED = Pattern.compile(
            "(?s)((?:not-)?(?:i?contains(?:-(?:all|any|html|json|sql|xml))?|is-(?:json|html|refusal|sql|xml|valid-[a-z-]+)|equals|regex"
                    + "|starts-with|similar(?::(?:cosine|dot|euclidean))?|levenshtein|cost|latency|word-count|llm-rubric|g-eval|factuality"
                    + "|model-graded-[a-z]+|(?:answer|context|conversation)-relevance|context-(?:faithfulness|recall)|bleu|gleu|meteor"
                    + "|rouge-n|classifier|moderation|guardrails|finish-reason|perplexity(?:-score)?|pi|javascript|python|ruby|webhook"
                    + "|search-rubric|skill-used|tool-call-f1|trace-[a-z-]+|trajectory:[a-z-]+))(?:\\((\\d+(?:\\.\\d+)?)\\))?(?::(.*))?");
    private static final Pattern WITH_THRESHOLD =
            Pattern.compile("(?:not-)?(?:answer-relevance|context-.*|cost|latency|levenshtein)");
    private static final Pattern THRESHOLD_COLUMN = Pattern.compile("__config:__expected([1-9]\\d{0,3})?:threshold");

    private TableTests() {}

    static List<Row> rows(Path file) {
        return ConfigFiles.reading(() -> {
            List<Row> all = new ArrayList<>();
            Problems problems = new Problems();
            Location place = new Location(file.toString(), 1);
            try (Rows rows = RowSource.of(file, UTF_8, found -> {}).open(name -> true, problems)) {
                for (Rows.Chunk chunk = rows.next(); chunk != null; chunk = rows.next()) {
                    chunk.forEach(all::add);
                }
            } catch (IllegalArgumentException e) {
                problems.add(place, String.valueOf(e.getMessage()));
            }
            problems.warnings().forEach(warning -> problems.add(place, "not every line is a row: " + warning));
            problems.check();
            return all;
        });
    }

    static Spec spec(Row row) {
        return Spec.of(row.value(), row.location());
    }

    /** The row as a test would be written in YAML. An unknown {@code __} column stays as an unknown key. */
    static Spec test(Row row) {
        if (!row.cells()) {
            return spec(row);
        }
        Value.Builder test = Value.object();
        Value.Builder variables = Value.object();
        Value.Builder options = Value.object();
        Value.Builder metadata = Value.object();
        List<Value> assertions = new ArrayList<>();
        Map<Integer, String> thresholds = new HashMap<>();
        row.value().fields().forEach((heading, value) -> {
            String column = heading.strip();
            String cell = value.isAbsent() ? "" : value.text();
            Matcher threshold = THRESHOLD_COLUMN.matcher(column);
            if (!column.startsWith("__")) {
                variables.put(column, cell);
            } else if (cell.isBlank()) {
                return;
            } else if (column.startsWith("__expected")) {
                assertions.add(assertion(cell.strip()));
            } else if (column.equals("__prefix") || column.equals("__suffix")) {
                options.put(column.substring(2), cell);
            } else if (column.matches("__(description|providerOutput|threshold)")) {
                test.put(column.substring(2), cell);
            } else if (column.startsWith("__metadata:")) {
                String key = column.substring("__metadata:".length());
                metadata.put(key.replaceFirst("\\[]$", ""), key.endsWith("[]") ? commaSeparated(cell) : Value.of(cell));
            } else if (threshold.matches()) {
                thresholds.put(threshold.group(1) == null ? 0 : Integer.parseInt(threshold.group(1)) - 1, cell);
            } else if (!column.equals("__metric")) {
                test.put(column, cell);
            }
        });
        for (int i = 0; i < assertions.size(); i++) {
            Value.Builder assertion =
                    assertions.get(i).toBuilder().put("metric", row.value().get("__metric"));
            assertions.set(
                    i, (thresholds.containsKey(i) ? assertion.put("threshold", thresholds.get(i)) : assertion).build());
        }
        test.put("vars", variables.build()).put("options", options.build()).put("metadata", metadata.build());
        return Spec.of(test.put("assert", Value.list(assertions)).build(), row.location());
    }

    private static Value commaSeparated(String cell) {
        return Value.from(Splitter.onPattern("(?<!\\\\),")
                .trimResults()
                .splitToStream(cell)
                .map(item -> item.replace("\\,", ","))
                .toList());
    }

    /** Reads {@code type(threshold):value}. Any other text must equal the output. */
    private static Value assertion(String cell) {
        String spelt = cell.startsWith(ConfigFiles.SCHEME) && ConfigFiles.isScript(cell)
                ? (cell.contains(".py") ? "python:" : "javascript:") + cell
                : cell.replaceFirst("^(fn|eval):", "javascript:").replaceFirst("^grade:", "llm-rubric:");
        Matcher typed = TYPED.matcher(spelt);
        if (!typed.matches()) {
            return Value.object().put("type", "equals").put("value", cell).build();
        }
        String type = typed.group(1);
        Value.Builder assertion = Value.object().put("type", type);
        if (typed.group(3) != null) {
            String value = typed.group(3).strip();
            boolean isList = type.endsWith("-all") || type.endsWith("-any");
            assertion.put(
                    "value", isList ? Value.from(Splitter.on(',').trimResults().splitToList(value)) : Value.of(value));
        }
        if (typed.group(2) != null) {
            assertion.put("threshold", typed.group(2));
        } else if (type.matches("(not-)?similar")) {
            assertion.put("threshold", "0.8");
        } else if (WITH_THRESHOLD.matcher(type).matches()) {
            assertion.put("threshold", "0.75");
        }
        return assertion.build();
    }
}
