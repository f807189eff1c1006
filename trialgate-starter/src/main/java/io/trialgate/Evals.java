package io.trialgate;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Permissions;
import io.trialgate.domain.Response;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Turn;
import io.trialgate.domain.agreement.Figure;
import io.trialgate.domain.gate.ExposureBudget;
import io.trialgate.domain.gate.JudgeRule;
import io.trialgate.domain.gate.RequiredCases;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.grader.judge.Judges;
import io.trialgate.ports.Attachments;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Tool;
import io.trialgate.runtime.Trialgate;
import io.trialgate.runtime.World;
import io.trialgate.testkit.EvalTests;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicNode;

/**
 * The entry points of Trialgate, so that a test needs one import. Each method only calls the one that it stands for.
 *
 * <pre>{@code
 * import static io.trialgate.Evals.*;
 *
 * tests(eval("faq")
 *         .target(target(String.class, assistant::answer), identity("git", commit))
 *         .suite(regression("faq").casesFromResource("evals/faq.jsonl").grader(contains()))
 *         .rule(passRate().atLeast(0.9)));
 * }</pre>
 */
public final class Evals {
    private Evals() {}

    // Evals and their tests

    /** Starts an eval: a target, the suites that test it, and the rules that decide. */
    public static Eval.Builder eval(String name) {
        return Eval.builder(name);
    }

    /** Starts from an eval file on the class path, such as {@code evals/support.yaml}. */
    public static Eval.Builder evalFromResource(String name) {
        return Eval.fromResource(name);
    }

    /** Starts from an eval file on disk. */
    public static Eval.Builder evalFromFile(Path file) {
        return Eval.from(file);
    }

    /** Runs an eval, for a {@code @TestFactory}: a test for each case, and one for the gate. */
    public static Stream<DynamicNode> tests(Eval.Builder eval) {
        return EvalTests.of(eval.build());
    }

    /** Runs an eval with these {@link #runOptions}, for a {@code @TestFactory}. */
    public static Stream<DynamicNode> tests(Eval.Builder eval, RunOptions options) {
        return EvalTests.of(eval.build(), options);
    }

    /** Runs an eval that is already built, for a {@code @TestFactory}. */
    public static Stream<DynamicNode> tests(Eval eval) {
        return EvalTests.of(eval);
    }

    /** Shows a run that was already made, for a {@code @TestFactory}. */
    public static Stream<DynamicNode> tests(Run run) {
        return EvalTests.of(run);
    }

    /** Starts the options of a run, such as its concurrency or its baseline. */
    public static RunOptions runOptions() {
        return new RunOptions();
    }

    /** Starts what runs evals outside JUnit, and keeps their runs. */
    public static Trialgate.Builder trialgate() {
        return Trialgate.builder();
    }

    // Suites and cases

    /** A suite of accepted behaviour. Unless a rule says otherwise, every trial must pass. */
    public static Suite regression(String name) {
        return Suite.regression(name);
    }

    /** A suite of what the target cannot do yet. With no rule, it only reports. */
    public static Suite capability(String name) {
        return Suite.capability(name);
    }

    /** A suite on safety and permissions. One failing trial fails the gate. */
    public static Suite critical(String name) {
        return Suite.critical(name);
    }

    /** A suite that is kept unseen. It runs only with {@link RunOptions#holdout}. */
    public static Suite holdout(String name) {
        return Suite.of(SuiteKind.HOLDOUT, name);
    }

    /** A suite that is refreshed from production. */
    public static Suite representative(String name) {
        return Suite.of(SuiteKind.REPRESENTATIVE, name);
    }

    /** A suite of reproduced incidents. */
    public static Suite sentinel(String name) {
        return Suite.of(SuiteKind.SENTINEL, name);
    }

    /** A case with an input and an answer key. Each may be a text, a record or any other data. */
    public static Case testCase(Object input, Object expected) {
        return Case.of(input, expected);
    }

    /** A case with an id of your own, which names it in reports. */
    public static Case testCase(String id, Object input, Object expected) {
        return Case.of(id, input, expected);
    }

    /** Starts a case with more to it, such as turns, tags or attachments. */
    public static Case.Builder testCase() {
        return Case.builder();
    }

    /** One message from the user in a scripted conversation. */
    public static Turn turn(Object input) {
        return Turn.of(input);
    }

    /** An image or a PDF to go with a case's input. */
    public static Attachment attachment(Path file) {
        return Attachments.of(file);
    }

    /** Starts the limits on what a target may do with its tools. At first there are none. */
    public static Permissions permissions() {
        return Permissions.UNLIMITED;
    }

    // Targets

    /** What a build or a model is recognised by, such as {@code identity("git", commit)}. */
    public static Identity identity(String name, String value) {
        return Identity.of(name, value);
    }

    /** A function from a task to an output as the target. */
    public static Target target(Target.Answerer answerer) {
        return Target.of(answerer);
    }

    /** A function that takes the input as a record, or as another type of yours. */
    public static <I> Target target(Class<I> inputType, Target.TypedAnswerer<I> answerer) {
        return Target.of(inputType, answerer);
    }

    /** A function that reaches the eval's tools through its attempt. */
    public static Target agent(Target.Agent agent) {
        return Target.agent(agent);
    }

    /** An assistant with a memory. Each attempt gets a new function, which answers all its turns. */
    public static Target perSession(Function<Attempt, Target.Answerer> newAssistant) {
        return Target.perSession(newAssistant);
    }

    /** An output to which a target can add its sources, usage or tool calls. */
    public static Response response(@Nullable Object output) {
        return Response.of(output);
    }

    // Tools and environments

    /** Your own objects as the environment, fresh for each attempt. See {@link World#of}. */
    public static <S> World<S> world(String version, Function<Value, S> fresh, Function<S, Map<String, ?>> state) {
        return World.of(version, fresh, state);
    }

    /** A tool that the environment brings, to which you add an effect or a permission. */
    public static Tool tool(String name) {
        return Tool.named(name);
    }

    /** A tool that changes nothing. */
    public static Tool readTool(String name, String description) {
        return Tool.read(name, description);
    }

    /** A tool that changes the environment. */
    public static Tool writeTool(String name, String description) {
        return Tool.write(name, description);
    }

    /** A tool that reaches someone outside. */
    public static Tool sendTool(String name, String description) {
        return Tool.send(name, description);
    }

    // Graders

    /** The output is the answer key, or any one of a list. */
    public static Spec equalTo() {
        return Graders.equalTo();
    }

    /** The output holds the answer key, or all of a list. */
    public static Spec contains() {
        return Graders.contains();
    }

    /** The output holds this text, whatever the answer key is. */
    public static Spec containsText(String text) {
        return Graders.contains(text);
    }

    /** The pattern is found in the output. */
    public static Spec regex(String pattern) {
        return Graders.regex(pattern);
    }

    /** The number that the output gives as its answer is the answer key's. */
    public static Spec number() {
        return Graders.number();
    }

    /** The output's final choice is the answer key. */
    public static Spec choice(String... choices) {
        return Graders.choice(choices);
    }

    /** The output is the same JSON as the answer key. */
    public static Spec jsonEquals() {
        return Graders.jsonEquals();
    }

    /** The output is valid against a JSON Schema, given as text or as a map. */
    public static Spec jsonSchema(Object schema) {
        return Graders.jsonSchema(schema);
    }

    /** The output is at most this many edits from the answer key. */
    public static Spec levenshtein(int maxDistance) {
        return Graders.levenshtein(maxDistance);
    }

    /** The F1 of the words that the output shares with the answer key is at least {@code min}. */
    public static Spec tokenF1(double min) {
        return Graders.tokenF1(min);
    }

    /** The output's ROUGE against the answer key is at least {@code min}. */
    public static Spec rouge(double min) {
        return Graders.rouge(min);
    }

    /** The cosine of the output's and the answer key's embeddings is at least {@code min}. */
    public static Spec semantic(double min) {
        return Graders.semantic(min);
    }

    /** The output lists the same items as the answer key, in any order. */
    public static Spec sameItems() {
        return Graders.set();
    }

    /** Every source that the output cites was retrieved. */
    public static Spec citations() {
        return Graders.citations();
    }

    /** The successful tool calls are those of the answer key. */
    public static Spec toolCalls() {
        return Graders.toolCalls();
    }

    /** The final state is that after the case's reference calls, but for these fields or pointers. */
    public static Spec sameState(String... ignore) {
        return Graders.sameState(ignore);
    }

    /** The output holds no credential or personal identifier. */
    public static Spec noSecrets() {
        return Graders.noSecrets();
    }

    /** A reviewer finds that the output meets the rubric. Until then, the trial is pending. */
    public static Spec human(String rubric) {
        return Graders.human(rubric);
    }

    /** The verdict with which a grader of your own passes a trial. */
    public static Grade passed() {
        return Grade.pass();
    }

    /** The verdict with which a grader of your own fails a trial. */
    public static Grade failed(String reason) {
        return Grade.fail(reason);
    }

    // Graders that ask the eval's judge

    /** The judge finds that the output meets the rubric. */
    public static Spec rubric(String rubric) {
        return Judges.rubric(rubric);
    }

    /** The judge's score on each {@link #dimension} reaches its minimum. */
    public static Spec dimensions(Spec... dimensions) {
        return Judges.dimensions(dimensions);
    }

    /** One quality to be scored, by default from 1 to 5. */
    public static Spec dimension(String name, String rubric, int min) {
        return Judges.dimension(name, rubric, min);
    }

    /** Every claim of the output is supported by what was retrieved, or else by the case's context. */
    public static Spec grounded() {
        return Judges.grounded();
    }

    /** The output loses to the answer key in neither order. */
    public static Spec pairwise(String rubric) {
        return Judges.pairwise(rubric);
    }

    /** The output answers all that the input asks, rightly or not. */
    public static Spec answerRelevance() {
        return Judges.answerRelevance();
    }

    /** At least this share of the retrieved passages help to answer the input. */
    public static Spec contextRelevance(double min) {
        return Judges.contextRelevance(min);
    }

    // Rules

    /** Starts a rule on the share of trials that pass. */
    public static Rule.Step passRate() {
        return Rule.passRate();
    }

    /** Starts a rule on the chance that at least one of k trials passes. */
    public static Rule.Step passAt(int k) {
        return Rule.passAt(k);
    }

    /** Starts a rule on the chance that all of k trials pass. */
    public static Rule.Step passAll(int k) {
        return Rule.passAll(k);
    }

    /** Starts a rule on the mean score, which gives partial credit. */
    public static Rule.Step score() {
        return Rule.score();
    }

    /** Starts a rule on any metric of the target, such as {@code latency_p95}. */
    public static Rule.Step metric(String name) {
        return Rule.metric(name);
    }

    /** Each deciding judge agrees with people by at least this Cohen's κ. {@link Rule#judge} has other figures. */
    public static JudgeRule judgeKappa(double min) {
        return Rule.judge(Figure.KAPPA, min);
    }

    /** No holdout may have been run or shown more often than this. */
    public static ExposureBudget exposures(int max) {
        return Rule.exposures(max);
    }

    /** Every trial of these cases must pass. */
    public static RequiredCases requireCases(String... ids) {
        return Rule.require(ids);
    }

    /** The run must have a suite of each of these kinds. */
    public static Rule requireSuites(SuiteKind... kinds) {
        return Rule.suites(kinds);
    }
}
