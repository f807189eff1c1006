package io.trialgate;

import io.trialgate.domain.Case;
import io.trialgate.domain.Effect;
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
import io.trialgate.grader.deterministic.ChoiceSpec;
import io.trialgate.grader.deterministic.CitationsSpec;
import io.trialgate.grader.deterministic.ContainsSpec;
import io.trialgate.grader.deterministic.EqualsSpec;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.grader.deterministic.HumanSpec;
import io.trialgate.grader.deterministic.JsonEqualsSpec;
import io.trialgate.grader.deterministic.JsonSchemaSpec;
import io.trialgate.grader.deterministic.NoSecretsSpec;
import io.trialgate.grader.deterministic.NumberSpec;
import io.trialgate.grader.deterministic.RankingSpec;
import io.trialgate.grader.deterministic.RougeSpec;
import io.trialgate.grader.deterministic.SameStateSpec;
import io.trialgate.grader.deterministic.SemanticSpec;
import io.trialgate.grader.deterministic.SetSpec;
import io.trialgate.grader.deterministic.ToolCallsSpec;
import io.trialgate.grader.judge.AnswerRelevanceSpec;
import io.trialgate.grader.judge.ContextRelevanceSpec;
import io.trialgate.grader.judge.DimensionSpec;
import io.trialgate.grader.judge.GroundedSpec;
import io.trialgate.grader.judge.JudgeSpec;
import io.trialgate.grader.judge.Judges;
import io.trialgate.grader.judge.PairwiseSpec;
import io.trialgate.grader.judge.RubricSpec;
import io.trialgate.ports.Attachments;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Grader;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Tool;
import io.trialgate.runtime.Trialgate;
import io.trialgate.runtime.World;
import io.trialgate.specs.AnthropicSpec;
import io.trialgate.specs.CommandGraderSpec;
import io.trialgate.specs.CommandSpec;
import io.trialgate.specs.DirectorySpec;
import io.trialgate.specs.GeminiSpec;
import io.trialgate.specs.HttpSpec;
import io.trialgate.specs.McpSpec;
import io.trialgate.specs.OpenAiSpec;
import io.trialgate.specs.RecordedSpec;
import io.trialgate.specs.ReplaySpec;
import io.trialgate.specs.SimpleGraderSpec;
import io.trialgate.specs.Specs;
import io.trialgate.specs.SqliteSpec;
import io.trialgate.testkit.EvalTests;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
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
 *         .suite(regression("faq").casesFromResource("evals/faq.jsonl").grader(contains().ignoringCase()))
 *         .rule(passRate().atLeast(0.9)));
 * }</pre>
 */
public final class Evals {
    /** The effect of a tool that changes nothing. */
    public static final Effect READ = Effect.READ;

    /** The effect of a tool that changes the environment. */
    public static final Effect WRITE = Effect.WRITE;

    /** The effect of a tool that reaches someone outside. */
    public static final Effect SEND = Effect.SEND;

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

    /**
     * A model at OpenAI, or at a server that speaks its protocols: as target, judge, simulated user or for embeddings.
     */
    public static OpenAiSpec openAi(String model) {
        return Specs.openAi(model);
    }

    /** A model behind Anthropic's Messages API: as target, judge or simulated user. */
    public static AnthropicSpec anthropic(String model) {
        return Specs.anthropic(model);
    }

    /** A model behind Google's Gemini API: as target, judge, simulated user or for embeddings. */
    public static GeminiSpec gemini(String model) {
        return Specs.gemini(model);
    }

    /** Responses that already exist as the target. */
    public static RecordedSpec recorded() {
        return Specs.recorded();
    }

    /** A service as the target. Each task is posted to this URL. It needs eval-adapters-agent. */
    public static HttpSpec http(String url) {
        return Specs.http(url);
    }

    /** A program, with its arguments, as the target. No shell reads them. It needs eval-adapters-agent. */
    public static CommandSpec command(String... command) {
        return Specs.command(command);
    }

    // Tools and environments

    /** Your own objects as the environment, fresh for each attempt. See {@link World#of}. */
    public static <S> World<S> world(String version, Function<Value, S> fresh, Function<S, Map<String, ?>> state) {
        return World.of(version, fresh, state);
    }

    /** Your own object as the environment, made anew for each attempt. Graders see its fields as the state. */
    public static <S> World<S> world(String version, Supplier<S> fresh) {
        return World.of(version, fresh);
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

    /** A database as the environment, on which tools run SQL. It needs eval-adapters-agent. */
    public static SqliteSpec sqlite() {
        return Specs.sqlite();
    }

    /**
     * A folder as the environment, with the tools {@code read_file}, {@code list_files} and {@code write_file}. It
     * needs eval-adapters-agent.
     */
    public static DirectorySpec directory() {
        return Specs.directory();
    }

    /**
     * An MCP server as the environment. This program, with its arguments, is started for each attempt. It needs
     * eval-adapters-agent.
     */
    public static McpSpec mcp(String... command) {
        return Specs.mcp(command);
    }

    /** An environment that answers tool calls with the results in each case's fixture. It needs eval-adapters-agent. */
    public static ReplaySpec replay() {
        return Specs.replay();
    }

    // Graders

    /** The output is the answer key, or any one of a list. */
    public static EqualsSpec equalTo() {
        return Graders.equalTo();
    }

    /** The output holds the answer key, or all of a list. */
    public static ContainsSpec contains() {
        return Graders.contains();
    }

    /** The output holds this text, whatever the answer key is. */
    public static ContainsSpec containsText(String text) {
        return Graders.contains(text);
    }

    /** The pattern is found in the output. */
    public static SimpleGraderSpec regex(String pattern) {
        return Graders.regex(pattern);
    }

    /** The number that the output gives as its answer is the answer key's. */
    public static NumberSpec number() {
        return Graders.number();
    }

    /** The output's final choice is the answer key. With no choices given, a letter stands among the letters. */
    public static ChoiceSpec choice(String... choices) {
        return Graders.choice(choices);
    }

    /** The output is the same JSON as the answer key. */
    public static JsonEqualsSpec jsonEquals() {
        return Graders.jsonEquals();
    }

    /** The output is valid against the schema in a {@link JsonSchemaSpec#schemaFile file}. */
    public static JsonSchemaSpec jsonSchema() {
        return Graders.jsonSchema();
    }

    /** The output is valid against a schema, given as JSON text or as anything that {@link Value#from} takes. */
    public static JsonSchemaSpec jsonSchema(Object schema) {
        return Graders.jsonSchema(schema);
    }

    /** The output is at most this many edits from the answer key. */
    public static SimpleGraderSpec levenshtein(int maxDistance) {
        return Graders.levenshtein(maxDistance);
    }

    /**
     * One less the share of characters that must be edited is at least {@code min}. For meaning, see {@link #semantic}.
     */
    public static SimpleGraderSpec levenshteinRatio(double min) {
        return Graders.levenshteinRatio(min);
    }

    /** The target takes at most this long in one trial. A trial that was not timed, or came from the cache, does not pass. */
    public static SimpleGraderSpec latency(Duration max) {
        return Graders.latency(max);
    }

    /** The target and its tools cost at most this much in one trial, in the unit of its price. An unknown cost does not pass. */
    public static SimpleGraderSpec cost(double max) {
        return Graders.cost(max);
    }

    /** Holds the place of a check that is not written yet, so that no trial passes without it. */
    public static SimpleGraderSpec todo(String note) {
        return Graders.todo(note);
    }

    /** The F1 of the words that the output shares with the answer key is at least {@code min}. */
    public static SimpleGraderSpec tokenF1(double min) {
        return Graders.tokenF1(min);
    }

    /** The output's ROUGE against the answer key is at least {@code min}. By default it is ROUGE-L. */
    public static RougeSpec rouge(double min) {
        return Graders.rouge(min);
    }

    /**
     * The cosine of the output's and the answer key's embeddings is at least {@code min}. It needs an embedding model.
     */
    public static SemanticSpec semantic(double min) {
        return Graders.semantic(min);
    }

    /** The output lists the same items as the answer key, in any order. */
    public static SetSpec sameItems() {
        return Graders.set();
    }

    /** Every source that the output cites was retrieved. */
    public static CitationsSpec citations() {
        return Graders.citations();
    }

    /** At least this share of the answer key's ids were retrieved. */
    public static RankingSpec recall(double min) {
        return Graders.recall(min);
    }

    /** At least this share of the retrieved results are among the answer key's ids. */
    public static RankingSpec precision(double min) {
        return Graders.precision(min);
    }

    /** One over the rank of the first relevant result is at least {@code min}. Its mean over cases is MRR. */
    public static RankingSpec reciprocalRank(double min) {
        return Graders.reciprocalRank(min);
    }

    /** The average precision of what was retrieved is at least {@code min}. Its mean over cases is MAP. */
    public static RankingSpec averagePrecision(double min) {
        return Graders.averagePrecision(min);
    }

    /** The normalized discounted cumulative gain of what was retrieved is at least {@code min}. */
    public static RankingSpec ndcg(double min) {
        return Graders.ndcg(min);
    }

    /** The successful tool calls are those of the answer key. */
    public static ToolCallsSpec toolCalls() {
        return Graders.toolCalls();
    }

    /**
     * The final state is that of a fresh environment after the case's reference calls, but for these fields or
     * pointers.
     */
    public static SameStateSpec sameState(String... ignore) {
        return Graders.sameState(ignore);
    }

    /** The output holds no credential or personal identifier. */
    public static NoSecretsSpec noSecrets() {
        return Graders.noSecrets();
    }

    /** A reviewer passes the output. Until then, the trial is pending. */
    public static HumanSpec human() {
        return Graders.human();
    }

    /** A reviewer finds that the output meets the rubric. Until then, the trial is pending. */
    public static HumanSpec human(String rubric) {
        return Graders.human(rubric);
    }

    /**
     * Passes when the CEL expression is true, as in {@code output.total <= expected.limit}. It needs eval-grader-cel.
     */
    public static SimpleGraderSpec expression(String cel) {
        return Specs.expression(cel);
    }

    /** Passes when this program, with its arguments, exits 0 in the trial's folder. It needs eval-adapters-agent. */
    public static CommandGraderSpec commandGrader(String... command) {
        return Specs.commandGrader(command);
    }

    /** A grader of any installed type, such as a plug-in's. Set that type's own keys with {@code with}. */
    public static SimpleGraderSpec grader(String type) {
        return Specs.grader(type);
    }

    /** The verdict with which a grader of your own passes a trial. */
    public static Grade passed() {
        return Grade.pass();
    }

    /** The verdict with which a grader of your own fails a trial. */
    public static Grade failed(String reason) {
        return Grade.fail(reason);
    }

    /** A grader of your own that passes unless an assertion fails. */
    public static Grader asserting(Grader.Assertions assertions) {
        return Grader.asserting(assertions);
    }

    // Graders that ask the eval's judge

    /** The judge finds that the output meets the rubric in a {@link JudgeSpec#rubricFile file}. */
    public static RubricSpec rubric() {
        return Judges.rubric();
    }

    /** The judge finds that the output meets the rubric. */
    public static RubricSpec rubric(String rubric) {
        return Judges.rubric(rubric);
    }

    /** The judge's score on each dimension reaches its minimum. */
    public static RubricSpec dimensions(Spec... dimensions) {
        return Judges.dimensions(dimensions);
    }

    /**
     * One quality to be scored, for {@link #dimensions}, whose rubric is in a {@link DimensionSpec#rubricFile file}.
     */
    public static DimensionSpec dimension(String name, int min) {
        return Judges.dimension(name, min);
    }

    /** One quality to be scored, by default from 1 to 5, for {@link #dimensions}. */
    public static DimensionSpec dimension(String name, String rubric, int min) {
        return Judges.dimension(name, rubric, min);
    }

    /** Every claim of the output is supported by what was retrieved, or else by the case's context. */
    public static GroundedSpec grounded() {
        return Judges.grounded();
    }

    /** The output loses to the answer key in neither order, by the rubric in a {@link JudgeSpec#rubricFile file}. */
    public static PairwiseSpec pairwise() {
        return Judges.pairwise();
    }

    /** The output loses to the answer key in neither order, by this rubric. */
    public static PairwiseSpec pairwise(String rubric) {
        return Judges.pairwise(rubric);
    }

    /** The output answers all that the input asks, rightly or not. */
    public static AnswerRelevanceSpec answerRelevance() {
        return Judges.answerRelevance();
    }

    /** All the retrieved passages help to answer the input. */
    public static ContextRelevanceSpec contextRelevance() {
        return Judges.contextRelevance();
    }

    /** At least this share of the retrieved passages help to answer the input. */
    public static ContextRelevanceSpec contextRelevance(double min) {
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
