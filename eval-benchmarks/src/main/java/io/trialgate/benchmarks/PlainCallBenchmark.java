package io.trialgate.benchmarks;

import com.networknt.schema.OutputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.commons.text.similarity.LongestCommonSubsequence;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The JDK or library call that does a grader's job, on the samples of {@link GraderBenchmark}. It gives no reason. */
@SuppressWarnings("NullAway.Init")
public class PlainCallBenchmark extends Measured {
    @Param({"equals", "contains", "regex", "json_equals", "json_schema", "levenshtein", "rouge"})
    public String type;

    @Param({"50", "500", "10000"})
    public int length;

    @Param({"true", "false"})
    public boolean passing;

    private String output;
    private Function<String, Object> call;

    @Setup
    public void prepare() {
        Sample sample = Sample.of(type, length, passing);
        output = sample.response().output().text();
        call = plainCall(sample.testCase().expected().text());
    }

    private Function<String, Object> plainCall(String key) {
        return switch (type) {
            case "equals" -> text -> text.strip().equals(key);
            case "contains" -> text -> text.contains(key);
            case "regex" -> Pattern.compile(Sample.ORDER).asPredicate()::test;
            case "json_equals" -> {
                JsonNode expected = JsonMapper.shared().readTree(key);
                yield text -> JsonMapper.shared().readTree(text).equals(expected);
            }
            case "json_schema" -> {
                Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                        .getSchema(JsonMapper.shared().readTree(Sample.SCHEMA));
                yield text -> schema.validate(JsonMapper.shared().readTree(text), OutputFormat.BOOLEAN);
            }
            case "levenshtein" ->
                text -> LevenshteinDistance.getDefaultInstance().apply(key, text);
            // Commons Text works on characters, and so fills a larger table than ROUGE-L's of words.
            case "rouge" -> text -> new LongestCommonSubsequence().apply(key, text);
            default -> throw new IllegalArgumentException("there is no plain call for " + type);
        };
    }

    @Benchmark
    public Object call() {
        return call.apply(output);
    }
}
