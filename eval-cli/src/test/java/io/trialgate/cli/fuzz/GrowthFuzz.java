package io.trialgate.cli.fuzz;

import static io.trialgate.cli.fuzz.Fuzz.grade;
import static io.trialgate.cli.fuzz.Fuzz.require;
import static io.trialgate.cli.fuzz.Fuzz.text;

import io.trialgate.domain.privacy.Secrets;
import io.trialgate.domain.value.Spec;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.json.Json;
import java.util.List;

/** Repeats the second of up to three parts. Quadratic work then takes so long that the fuzzer reports a timeout. */
final class GrowthFuzz implements Fuzz.Parser {
    private static final int LENGTH = 200_000;

    private final List<ConfiguredGrader> graders = List.of(
            ConfiguredGrader.of(Spec.type("number")),
            ConfiguredGrader.of(Spec.type("choice")),
            ConfiguredGrader.of(Spec.type("equals").with("normalize", true)));

    @Override
    public List<String> seeds() {
        return List.of(
                "1|,000|",
                "answer|: a |",
                "a|_|a",
                "a|\u0301\u0316|",
                "sk-|a-|",
                "a|@a.|",
                "|://a:|",
                "|eyJ-|",
                "2027| |x",
                "|`|",
                "|1億|");
    }

    @Override
    public void check(byte[] input) throws Exception {
        String[] parts = (text(input) + "||").split("\\|", -1);
        String text = parts[0] + parts[1].repeat(LENGTH / Math.max(1, parts[1].length())) + parts[2];
        for (ConfiguredGrader grader : graders) {
            require(grade(grader, "1", text).isResolved(), "a long output is passed or failed");
            grade(grader, text, "1");
        }
        require(Secrets.find(text).size() <= text.length(), "more secrets than characters");
        require(Json.unfenced(text).length() <= text.length(), "a text grew");
        new DateFuzz().check(text.getBytes(java.nio.charset.StandardCharsets.UTF_8));
    }
}
