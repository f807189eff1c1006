package io.trialgate.cli.fuzz;

import static io.trialgate.cli.fuzz.Fuzz.grade;
import static io.trialgate.cli.fuzz.Fuzz.json;
import static io.trialgate.cli.fuzz.Fuzz.require;
import static io.trialgate.cli.fuzz.Fuzz.text;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Response;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.FinalState;
import io.trialgate.ports.Judge;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Model;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.grading.GradingContext;
import io.trialgate.support.grading.GradingInput;
import java.util.List;
import java.util.Map;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A judge says the input. A grade may follow only if another reader finds that very verdict in it. */
final class VerdictFuzz implements Fuzz.Parser, Judge, GradingContext {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private final ConfiguredGrader rubric = judged(Spec.type("rubric").with("rubric", "Polite."));
    private final ConfiguredGrader pairwise = judged(Spec.type("pairwise").with("rubric", "Polite."));
    private final ConfiguredGrader grounded = judged(Spec.type("grounded"));
    private final ConfiguredGrader dimensions = judged(
            Spec.type("rubric").with("dimensions", List.of(Map.of("name", "tone", "rubric", "Polite.", "min", 3))));
    private String reply = "";

    @Override
    public List<String> seeds() {
        return json(
                "{'reason':'r','verdict':'pass'}",
                "```json\n{'reason':'r','verdict':'fail'}\n```",
                "```js\n{'reason':'r','verdict':'pass'}\n```",
                "{'reason':'r','verdict':'tie'}",
                "{'reason':'r','verdict':'First'}",
                "{'tone':{'reason':'r','score':4}}",
                "{'claims':[{'claim':'c','reason':'r','verdict':'supported'}]}");
    }

    @Override
    public void check(byte[] input) throws InterruptedException {
        reply = text(input);
        Grade grade = ask(rubric);
        if (grade.isResolved()) {
            require(read().size() == 2 && read().path("reason").isString(), "a grade from another shape");
            require(
                    read().path("verdict").asString().equalsIgnoreCase(grade.passed() ? "pass" : "fail"),
                    "another verdict");
        }
        require(
                !ask(pairwise).passed() || read().path("verdict").asString().equalsIgnoreCase("tie"),
                "one slot won twice");
        require(!ask(dimensions).passed() || read().at("/tone/score").asInt() >= 3, "a low score passed");
        require(!ask(grounded).passed() || read().path("claims").isArray(), "grounded with no list of claims");
    }

    @Override
    public Model.Reply ask(Judge judge, Model.Request request) {
        return Model.Reply.of(reply);
    }

    @Override
    public Value description() {
        return Value.of("fuzz");
    }

    private JsonNode read() {
        return MAPPER.readTree(reply.strip().replaceAll("(?is)^```+(?:[\\w+#-]+\\s|json[c5]?)?(.*?)```+$", "$1"));
    }

    private ConfiguredGrader judged(Spec spec) {
        return Loading.defaults().withJudges(options -> this).require(spec, ConfiguredGrader::read);
    }

    private Grade ask(ConfiguredGrader grader) throws InterruptedException {
        return grader.grade(new GradingInput(Case.of("Input.", "Key."), Response.of("Output."), FinalState.NONE, this));
    }
}
