package io.trialgate;

import static io.trialgate.Evals.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.value.Spec;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class EvalsTest {
    private record Order(int items, LocalDate day) {}

    private record Quote(int cents, LocalDate arrives) {}

    @TestFactory
    Stream<DynamicNode> aTestNeedsNoOtherImport() {
        LocalDate day = LocalDate.of(2030, 5, 1);
        return tests(eval("quotes")
                .target(
                        target(
                                Order.class,
                                order -> new Quote(
                                        order.items() * 50, order.day().plusDays(2))),
                        identity("git", "1"))
                .targetOptions(options -> options.retries(1))
                .concurrency(2)
                .suite(regression("prices")
                        .cases(testCase(new Order(3, day), Map.of("cents", 150)))
                        .grader(jsonEquals().named("price").allowingExtraFields())
                        .grader(
                                "free",
                                "1",
                                trial -> trial.actual(Quote.class).cents() == 0 ? passed() : failed("it costs"),
                                options -> options.optional()))
                .rule(passRate().suite("prices").atLeast(1)));
    }

    @Test
    void bothSpellingsGiveOneManifest() {
        Suite suite = regression("faq").cases(testCase("Open?", "YES"));
        Eval.Builder typed = answering()
                .targetOptions(options -> options.price(2, 8).retries(1))
                .suite(suite.grader(contains().named("said").ignoringCase())
                        .stage(2)
                        .timeout(Duration.ofSeconds(5))
                        .provenance(facts -> facts.synthetic(true)));
        Eval.Builder keyed = answering()
                .targetOption("retries", 1)
                .targetOption("price", Map.of("output", 8, "input", 2))
                .suite(suite.with("provenance", Map.of("synthetic", true))
                        .with("timeout", "5s")
                        .with("stage", 2)
                        .grader(Spec.type("contains").with("ignore_case", true).with("name", "said")));
        try (Trialgate trialgate = trialgate().build()) {
            assertThat(trialgate.run(typed.build()).requirePass().manifest())
                    .isEqualTo(trialgate.run(keyed.build()).manifest());
        }
    }

    @Test
    void optionsComeInAnyOrderAndChangeNoOriginal() {
        var plain = contains();
        Spec first = plain.with("name", "n").ignoringCase().optional();
        assertThat(first).isEqualTo(plain.optional().ignoringCase().named("n"));
        assertThat((Spec) plain).isEqualTo(Spec.type("contains"));
        assertThat((Spec) openAi("m")
                        .cachedInputPrice(1)
                        .header("a", "1")
                        .price(2, 3)
                        .header("b", "2"))
                .isEqualTo(openAi("m")
                        .with("headers", Map.of("a", "1", "b", "2"))
                        .price(2, 3)
                        .cachedInputPrice(1));
        assertThat(passRate().confidence(0.9).tag("t").grader("g").suite("s").maxDrop(0.1))
                .isEqualTo(
                        passRate().maxDrop(0.1).suite("s").grader("g").tag("t").confidence(0.9));
    }

    @Test
    void aHostedModelTakesTheOptionsOfEachRoleAndNoOthers() {
        var model = openAi("m").baseUrl("http://127.0.0.1:9/v1").requestTimeout(Duration.ofSeconds(3));
        Eval.Builder eval = eval("roles")
                .target(model.system("Be brief.")
                        .prompt("{{input}}")
                        .streaming()
                        .temperature(0)
                        .price(1, 2))
                .judge(model)
                .embedding(model.batchSize(8).price(0.1))
                .simulatedUser(model.stopAt("BYE").maxTurns(3).grader(noSecrets()))
                .suite(regression("faq")
                        .cases(testCase("a", "b"))
                        .grader(semantic(0.5))
                        .grader(grounded().min(0.5)));
        assertThat(eval.build().name()).isEqualTo("roles");
        assertThatThrownBy(eval.judge(model.batchSize(8))::build).hasMessageContaining("batch_size");
    }

    @Test
    void noNameIsOneOfAssertJsOrJunits() {
        assertThat(names(Evals.class))
                .doesNotContainAnyElementsOf(names(org.assertj.core.api.Assertions.class))
                .doesNotContainAnyElementsOf(names(org.junit.jupiter.api.Assertions.class))
                .doesNotContainAnyElementsOf(names(org.junit.jupiter.api.DynamicTest.class));
    }

    @Test
    void theBomListsEveryLibraryAtThisVersion() throws IOException {
        List<String> libraries =
                matches("../pom.xml", "<module>(?!trialgate-bom|eval-cli|eval-benchmarks)(.*)</module>");
        assertThat(matches("../trialgate-bom/pom.xml", "<dependency>\\s*<groupId>.*\\s*<artifactId>(.*)</"))
                .containsExactlyInAnyOrderElementsOf(libraries);
        assertThat(matches("../trialgate-bom/pom.xml", "(?m)^  <version>(.*)</"))
                .containsExactly(Trialgate.version());
    }

    private static List<String> matches(String file, String pattern) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(Path.of(file)))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static List<String> names(Class<?> type) {
        return Stream.of(type.getMethods())
                .filter(method -> Modifier.isStatic(method.getModifiers()))
                .map(Method::getName)
                .toList();
    }

    private static Eval.Builder answering() {
        return eval("faq").target(target(task -> "yes"), identity("git", "1"));
    }
}
