package io.trialgate.testkit.contract;

import static io.trialgate.testkit.contract.Checks.contractTest;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.primitives.Floats;
import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Response;
import io.trialgate.domain.Spend;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Embedding;
import io.trialgate.ports.Failure;
import io.trialgate.ports.FinalState;
import io.trialgate.ports.Grader;
import io.trialgate.ports.GraderProvider;
import io.trialgate.ports.Judge;
import io.trialgate.ports.Model;
import io.trialgate.ports.Plugins;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.grading.GradingContext;
import io.trialgate.support.grading.GradingInput;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;

/** The duties of a {@link Grader}. */
public final class GraderContract {
    private static final int ROUNDS = 50;
    private static final Model NO_JUDGE = request -> {
        throw Failure.fatal("the test has no judge; give one to GraderContract.of");
    };

    private final GraderProvider provider;
    private final Spec options;
    private final Case testCase;
    private final Response good;
    private final Response bad;
    private final Model judge;

    private GraderContract(
            GraderProvider provider, Spec options, Case testCase, Response good, Response bad, Model judge) {
        this.provider = provider;
        this.options = options.with("type", provider.type());
        this.testCase = testCase;
        this.good = good;
        this.bad = bad;
        this.judge = judge;
    }

    /**
     * Tests the grader that a provider builds from these options. If it asks for embeddings, only equal texts get like ones.
     *
     * @param testCase with an {@code expected} only if the grader needs one
     * @param good a response to that case that passes
     * @param bad one that fails
     */
    public static Stream<DynamicNode> of(
            GraderProvider provider, Spec options, Case testCase, Response good, Response bad) {
        return of(provider, options, testCase, good, bad, NO_JUDGE);
    }

    /** The same for a grader that asks a model, with a judge that tells the good response from the bad. */
    public static Stream<DynamicNode> of(
            GraderProvider provider, Spec options, Case testCase, Response good, Response bad, Model judge) {
        GraderContract contract = new GraderContract(provider, options, testCase, good, bad, judge);
        Stream<DynamicNode> always = Stream.of(
                contractTest("passes the good response", contract::passes),
                contractTest("fails the bad response, and says why", contract::fails),
                contractTest("keeps nothing of one trial for the next, on any thread", contract::isStateless),
                contractTest("does not pass when there is nothing to grade", contract::needsAResponse),
                contractTest("grades any output without crashing", contract::survivesOddOutputs));
        return testCase.expected().isAbsent()
                ? always
                : Stream.concat(
                        always,
                        Stream.of(contractTest(
                                "makes a missing answer key an error, whatever the output", contract::needsAKey)));
    }

    private void passes() throws InterruptedException {
        expect(Grade.Verdict.PASS, grader(), testCase, good);
    }

    private void fails() throws InterruptedException {
        String reason = expect(Grade.Verdict.FAIL, grader(), testCase, bad).reason();
        assertFalse(reason.isBlank(), "a fail has no reason");
        assertTrue(
                provider.mayQuote() || !reason.contains(bad.output().text()),
                "it quotes the output, though mayQuote is false");
    }

    private void isStateless() throws InterruptedException {
        ConfiguredGrader grader = grader();
        Checks.runConcurrently(thread -> {
            for (int round = 0; round < (grader.isDeterministic() ? ROUNDS : 2); round++) {
                expect(Grade.Verdict.PASS, grader, testCase, good);
                expect(Grade.Verdict.FAIL, grader, testCase, bad);
            }
            return true;
        });
    }

    private void needsAResponse() throws InterruptedException {
        assertFalse(
                grader().grade(input(testCase, Response.of(Value.MISSING))).passed(), "it passed what it did not see");
    }

    private void survivesOddOutputs() throws InterruptedException {
        ConfiguredGrader grader = grader();
        for (Object output : List.of(
                "",
                " ",
                Checks.AWKWARD,
                "\0\ud800",
                "{",
                "x ".repeat(50_000),
                -1.5,
                true,
                List.of(),
                Map.of("a", List.of(1)))) {
            Grade grade = grader.grade(input(testCase, Response.of(output)));
            assertFalse(
                    grade.reason().startsWith("the grader threw"),
                    () -> "given " + Words.quote(output.toString()) + ", " + grade.reason());
        }
    }

    private void needsAKey() throws InterruptedException {
        Case keyless = Case.builder()
                .id(testCase.id())
                .input(testCase.task().input())
                .context(testCase.context())
                .metadata(testCase.metadata())
                .build();
        for (Response response : List.of(good, bad, Response.of(Value.MISSING))) {
            expect(Grade.Verdict.ERROR, grader(), keyless, response);
        }
    }

    private ConfiguredGrader grader() {
        Plugins plugins = Adapters.including(GraderProvider.class, provider);
        return Adapters.loading(plugins, System.getenv()).require(options, ConfiguredGrader::read);
    }

    private Grade expect(Grade.Verdict verdict, ConfiguredGrader grader, Case given, Response response)
            throws InterruptedException {
        Grade grade = grader.grade(input(given, response));
        assertEquals(verdict, grade.verdict(), grade.reason());
        return grade;
    }

    private GradingInput input(Case given, Response response) {
        return new GradingInput(given, response, FinalState.NONE, new GradingContext() {
            @Override
            public Model.Reply ask(Judge named, Model.Request request) throws Failure, InterruptedException {
                return judge.complete(request);
            }

            @Override
            public List<Embedding> embed(Judge named, List<String> texts, Consumer<Spend> charge) {
                return texts.stream()
                        .map(text -> new Embedding(Floats.toArray(EmbeddingModelContract.vectorOf(text))))
                        .toList();
            }
        });
    }
}
