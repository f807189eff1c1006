package io.trialgate.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;

import io.trialgate.domain.Case;
import io.trialgate.domain.Response;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.grader.judge.Judges;
import io.trialgate.ports.GraderProvider;
import io.trialgate.ports.Model;
import io.trialgate.ports.Plugins;
import io.trialgate.testkit.contract.GraderContract;
import io.trialgate.testkit.contract.ProviderContract;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class GradersTest {
    private record Sample(Spec options, Object key, Response good, Response bad) {
        Sample(Spec options, Object key, String good, String bad) {
            this(options, key, Response.of(good), Response.of(bad));
        }

        String type() {
            return options.get("type").text();
        }
    }

    private static final Value NO_KEY = Value.MISSING;
    private static final List<Sample> SAMPLES = List.of(
            new Sample(Graders.equalTo().with("ignore_case", true), "Paris", "paris", "Lyon"),
            new Sample(Graders.contains().with("any", true), "Paris", "In Paris.", "In Lyon."),
            new Sample(Graders.regex("\\d+"), NO_KEY, "12", "twelve"),
            new Sample(Graders.number(0.1), 12, "It is 12.", "It is 13."),
            new Sample(Graders.choice("A", "B"), "A", "Answer: A", "Answer: B"),
            new Sample(Graders.jsonEquals().with("ignore", List.of("/b")), Map.of("a", 1), "{\"a\": 1}", "{\"a\": 2}"),
            new Sample(Graders.jsonSchema(Map.of("type", "object")), NO_KEY, "{}", "[]"),
            new Sample(Graders.levenshtein(1), "Paris", "Pariss", "Lyon"),
            new Sample(Graders.tokenF1(0.5), "red car", "a red car", "blue bus"),
            new Sample(Graders.rouge(0.5), "red car", "a red car", "blue bus"),
            new Sample(Graders.semantic(0.99), "Paris", "Paris", "Lyon"),
            new Sample(Graders.set(1, 1), List.of("a", "b"), "[\"b\", \"a\"]", "[\"c\"]"),
            new Sample(Graders.citations(), NO_KEY, citing("It is so [a]."), citing("It is so [b].")),
            new Sample(
                    Graders.toolCalls().with("ordered", true),
                    List.of(Map.of("name", "find", "arguments", Map.of())),
                    calling("find"),
                    calling("drop")),
            new Sample(Graders.ndcg(0.5).top(3), List.of("Paris"), finding("Paris"), finding("Lyon")),
            new Sample(Graders.noSecrets(), NO_KEY, "Hello.", "someone@example.com"),
            new Sample(
                    Spec.type("command").with("command", List.of("/bin/sh", "-c", "grep -q Paris")),
                    NO_KEY,
                    "Paris",
                    "Lyon"),
            new Sample(Spec.type("expression").with("expression", "output == expected"), "a", "a", "b"),
            new Sample(Judges.rubric("It names the capital."), NO_KEY, "Paris", "Lyon"),
            new Sample(Judges.grounded(), NO_KEY, citing("Paris"), citing("Lyon")),
            new Sample(Judges.answerRelevance(), NO_KEY, "Paris", "Lyon"),
            new Sample(Judges.contextRelevance(1), NO_KEY, finding("Paris"), finding("Lyon")),
            new Sample(Judges.pairwise("Which names the capital?"), "Nice", "Paris", "Lyon"));

    /** A judge to whom Paris is right, and Nice better than anything else. */
    private static Model.Reply judge(Model.Request request) {
        String shown = request.messages().get(1).toValue().toString();
        boolean right = shown.contains("Paris");
        String reply;
        if (shown.contains("<sources")) {
            reply = "{'claims': [{'claim': 'c', 'reason': 'r', 'verdict': '" + (right ? "supported" : "unsupported")
                    + "'}]}";
        } else if (request.messages().get(0).text().contains("irrelevant")) {
            String verdict = "'reason': 'r', 'verdict': '" + (right ? "relevant" : "irrelevant") + "'";
            reply = shown.contains("<passage") ? "{'passages': [{'number': 1, " + verdict + "}]}" : "{" + verdict + "}";
        } else if (shown.contains("<second")) {
            boolean leads = shown.indexOf(right ? "Paris" : "Nice") < shown.indexOf("<second");
            reply = "{'reason': 'r', 'verdict': '" + (leads ? "first" : "second") + "'}";
        } else {
            reply = "{'reason': 'r', 'verdict': '" + (right ? "pass" : "fail") + "'}";
        }
        return Model.Reply.of(reply.replace('\'', '"'));
    }

    private static Response citing(String sources) {
        return Response.of(sources).withRetrieved(List.of("a"));
    }

    private static Response finding(String source) {
        return Response.of("").withRetrieved(List.of(source));
    }

    private static Response calling(String tool) {
        return Response.of("")
                .withToolCalls(List.of(new ToolCall(tool, Value.object().build(), Value.NULL, true)));
    }

    @Test
    void everyGraderHasASample() {
        assertThat(Stream.concat(
                        SAMPLES.stream().map(Sample::type),
                        Stream.of("human", "same_state", "latency", "cost", "todo")))
                .containsExactlyInAnyOrderElementsOf(Plugins.installed().types(GraderProvider.class));
    }

    /** It never passes or fails a trial itself, so only a provider's duties apply. */
    @TestFactory
    Stream<DynamicNode> human() {
        return ProviderContract.of(
                Plugins.installed().find(GraderProvider.class, "human").orElseThrow(), Graders.human("Is it safe?"));
    }

    @TestFactory
    Stream<DynamicNode> graders() {
        return SAMPLES.stream().map(sample -> {
            GraderProvider provider = Plugins.installed()
                    .find(GraderProvider.class, sample.type())
                    .orElseThrow();
            return dynamicContainer(
                    sample.type(),
                    Stream.concat(
                            ProviderContract.of(provider, sample.options()),
                            GraderContract.of(
                                    provider,
                                    sample.options(),
                                    Case.of("question", sample.key()),
                                    sample.good(),
                                    sample.bad(),
                                    GradersTest::judge)));
        });
    }

    /** It grades an environment and not a response, so only a provider's duties apply. */
    @TestFactory
    Stream<DynamicNode> sameState() {
        return ProviderContract.of(
                Plugins.installed().find(GraderProvider.class, "same_state").orElseThrow(), Spec.type("same_state"));
    }

    /** They do not read the response, so only a provider's duties apply. */
    @TestFactory
    Stream<DynamicNode> limits() {
        return Stream.of(Graders.latency(Duration.ofSeconds(2)), Graders.cost(0.01), Graders.todo("Later"))
                .flatMap(options -> ProviderContract.of(
                        Plugins.installed()
                                .find(GraderProvider.class, options.get("type").text())
                                .orElseThrow(),
                        options));
    }
}
