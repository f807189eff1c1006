package io.trialgate.benchmarks;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.networknt.schema.OutputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.cel.common.CelException;
import dev.cel.common.types.SimpleType;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.commons.text.similarity.LongestCommonSubsequence;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/**
 * The JDK or library call that does a grader's job on its {@link GraderSample}, or else the obvious few lines. None checks
 * the answer key, bounds its work or gives a reason.
 */
final class PlainCalls {
    private static final Pattern NUMBER = Pattern.compile("-?\\d[\\d,]*(?:\\.\\d+)?");
    private static final Pattern CHOICE = Pattern.compile("(?i)answer(?::| is)\\W*([a-z])\\b");
    private static final Pattern CITATION = Pattern.compile("\\[([^\\]]+)\\]");
    private static final Pattern NOT_A_WORD = Pattern.compile("\\W+");
    /** Five of the ten kinds that the grader looks for, in their simplest forms. */
    private static final Pattern SECRET = Pattern.compile("\\bsk-[\\w-]{20,}|-----BEGIN [A-Z ]*PRIVATE KEY"
            + "|\\b[\\w.+-]++@[\\w-]+\\.\\w+|\\b\\d{3}-\\d{2}-\\d{4}\\b|\\b\\d{3}[ .-]\\d{3}[ .-]\\d{4}\\b");

    /** Whether an output passes. */
    interface Check {
        boolean passes(String output) throws CelException;
    }

    private PlainCalls() {}

    static Check of(String type, GraderSample sample) throws CelException {
        Value expected = sample.testCase().expected();
        String key = expected.text();
        JsonMapper json = JsonMapper.shared();
        return switch (type) {
            case "equals" -> text -> text.strip().equals(key);
            case "contains" -> text -> text.contains(key);
            case "regex" -> Pattern.compile(GraderSample.ORDER).asPredicate()::test;
            case "number" ->
                text -> new BigDecimal(last(NUMBER, text).replace(",", "")).compareTo(new BigDecimal(key)) == 0;
            case "choice" -> text -> last(CHOICE, text).equalsIgnoreCase(key);
            case "json_equals" -> {
                JsonNode tree = json.readTree(key);
                yield text -> json.readTree(text).equals(tree);
            }
            case "json_schema" -> {
                Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                        .getSchema(json.readTree(GraderSample.SCHEMA));
                yield text -> schema.validate(json.readTree(text), OutputFormat.BOOLEAN);
            }
            case "levenshtein" ->
                text -> LevenshteinDistance.getDefaultInstance().apply(key, text) <= 10;
            case "token_f1" -> text -> tokenF1(key, text) >= 0.99;
            // Commons Text works on characters, and so fills a larger table than ROUGE-L's of words.
            case "rouge" ->
                text -> 2.0 * new LongestCommonSubsequence().apply(key, text) / (key.length() + text.length()) >= 0.99;
            case "set" -> {
                ObjectReader reader = json.readerForListOf(String.class);
                List<String> items = reader.readValue(key);
                yield text -> new HashSet<>(reader.<List<String>>readValue(text)).equals(new HashSet<>(items));
            }
            case "citations" -> text -> citesOnly(sample.response().retrieved().items(), text);
            case "ranking" ->
                text -> new HashSet<>(sample.response().retrieved().items()).containsAll(expected.items());
            case "tool_calls" ->
                text -> areMade(
                        expected.items(),
                        Objects.requireNonNull(sample.response().toolCalls()));
            case "no_secrets" -> text -> !SECRET.matcher(text).find();
            case "expression" -> expression(json.readerForMapOf(Object.class), Double.parseDouble(key));
            default -> throw new IllegalArgumentException("there is no plain call for " + type);
        };
    }

    private static String last(Pattern pattern, String text) {
        String last = "";
        for (Matcher found = pattern.matcher(text); found.find(); ) {
            last = found.group(found.groupCount());
        }
        return last;
    }

    private static double tokenF1(String key, String text) {
        Multiset<String> expected = words(key);
        Multiset<String> found = words(text);
        return 2.0 * Multisets.intersection(expected, found).size() / (expected.size() + found.size());
    }

    private static Multiset<String> words(String text) {
        return HashMultiset.create(Arrays.asList(NOT_A_WORD.split(text.toLowerCase(Locale.ROOT))));
    }

    private static boolean citesOnly(List<Value> sources, String text) {
        Set<String> known = new HashSet<>();
        for (int i = 0; i < sources.size(); i++) {
            String source = sources.get(i).text();
            known.add(source.substring(0, source.indexOf(':')));
            known.add(Integer.toString(i + 1));
        }
        List<String> cited =
                CITATION.matcher(text).results().map(found -> found.group(1)).toList();
        return !cited.isEmpty() && known.containsAll(cited);
    }

    private static boolean areMade(List<Value> expected, List<ToolCall> made) {
        List<List<Object>> left = new ArrayList<>();
        for (ToolCall call : made) {
            if (call.succeeded()) {
                left.add(List.of(call.name(), call.arguments()));
            }
        }
        return expected.stream()
                        .allMatch(call -> left.remove(List.of(call.get("name").text(), call.get("arguments"))))
                && left.isEmpty();
    }

    private static Check expression(ObjectReader reader, double expected) throws CelException {
        CelRuntime.Program program = CelRuntimeFactory.plannerRuntimeBuilder()
                .build()
                .createProgram(CelCompilerFactory.standardCelCompilerBuilder()
                        .addVar("output", SimpleType.DYN)
                        .addVar("expected", SimpleType.DYN)
                        .build()
                        .compile(GraderSample.EXPRESSION)
                        .getAst());
        return text -> (Boolean) program.eval(Map.of("output", reader.<Object>readValue(text), "expected", expected));
    }
}
