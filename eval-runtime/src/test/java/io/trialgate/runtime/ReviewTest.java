package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static io.trialgate.runtime.Evals.eval;
import static io.trialgate.runtime.Evals.statuses;
import static io.trialgate.runtime.Reviewing.HUMAN;
import static io.trialgate.runtime.Reviewing.cases;
import static io.trialgate.runtime.Reviewing.items;
import static io.trialgate.runtime.Reviewing.label;
import static io.trialgate.runtime.Reviewing.outputs;
import static io.trialgate.runtime.Reviewing.waiting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Governance;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.health.AcceptedFindings;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.review.Label;
import io.trialgate.domain.review.QuestionLabels;
import io.trialgate.domain.review.ReviewItem;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Model;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Target;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReviewTest {
    private static final ReviewOptions A = new ReviewOptions("a");
    private static final ReviewOptions B = new ReviewOptions("b");

    private final Trialgate trialgate = Trialgate.builder()
            .plugins(Plugins.installed().with(new JudgeTest.Asking()))
            .build();

    @Test
    void aDisagreementStaysPendingUntilItIsAdjudicated() {
        Run run = trialgate.run(eval(ECHO, waiting("x", "y")));
        Reviews reviews = trialgate.reviews(run);
        label(reviews, A);
        label(reviews, B, "y");
        assertThat(statuses(trialgate.gate(run))).containsExactly("s/x PASSED", "s/y PENDING_REVIEW");
        assertThat(reviews.progress()).isEqualTo(new Reviews.Progress(0, 1, 1, 0));

        ReviewOptions third = new ReviewOptions("c").adjudicate();
        assertThat(items(reviews.pile(third).desk()))
                .flatMap(ReviewItem::others)
                .containsExactly(
                        new ReviewItem.Label("a", ReviewItem.Choice.PASS, ""),
                        new ReviewItem.Label("b", ReviewItem.Choice.FAIL, "too curt"));
        assertThat(items(reviews.pile(new ReviewOptions("c")).desk()))
                .hasSize(2)
                .flatMap(ReviewItem::others)
                .isEmpty();
        label(reviews, third, "y");
        assertThat(trialgate.gate(run).trials())
                .map(TrialRecord::cause)
                .containsExactly("", "human: adjudicated by c: too curt");
        assertThat(reviews.agreement(null).ratings()).isEqualTo(4);
    }

    @Test
    void aPersonSeesWhatAnAgentDidButNotItsInstructions() throws IOException {
        Value messages = Value.from(Stream.of("system", "user", "assistant", "tool", "assistant")
                .map(role -> Map.of("role", role, "content", "said by " + role))
                .toList());
        List<ToolCall> calls = List.of(new ToolCall("refund", Value.object().build(), Value.of("ok"), true));
        Target agent = Target.of(task -> Response.of("done").withTranscript(Message.listFrom(messages), calls));
        Pile pile = trialgate.reviews(trialgate.run(eval(agent, waiting("x")))).pile(A);
        assertThat(items(pile.desk()).get(0).parts())
                .map(ReviewItem.Part::kind)
                .contains(ReviewItem.Kind.TRANSCRIPT, ReviewItem.Kind.TOOL_CALLS);
        StringWriter sheet = new StringWriter();
        pile.writeCsv(sheet);
        assertThat(sheet.toString()).contains("said by tool", "refund").doesNotContain("said by system");
    }

    @Test
    void aRubricThatReviewersCouldNotBeShownIsRefused(@TempDir Path folder) throws IOException {
        Path rubric = Files.writeString(folder.resolve("rubric.md"), "Is it polite?");
        Case own = Case.builder()
                .input("x")
                .grader(Spec.type("human").with("rubric_file", rubric.toString()))
                .build();
        assertThatThrownBy(() -> trialgate.run(eval(ECHO, Suite.regression("s").cases(own))))
                .hasMessageContaining("reviewers cannot be shown the 'rubric_file'");
    }

    @Test
    void aWithdrawalBringsBackTheLabelBeforeIt() {
        Run run = trialgate.run(eval(ECHO, waiting("x")));
        label(trialgate.reviews(run), A, "x");
        Pile pile = trialgate.reviews(run).pile(A);
        String key = pile.labelled().get(0);
        pile.label(key, ReviewItem.Choice.PASS, "", Duration.ZERO);
        pile.withdraw(key);
        assertThat(trialgate.gate(run).trials())
                .map(TrialRecord::cause)
                .containsExactly("human: reviewed by a: too curt");
    }

    @Test
    void whoeverJoinsADisputeAfterOpeningItCannotAdjudicateIt() {
        Reviews reviews = trialgate.reviews(trialgate.run(eval(ECHO, waiting("x"))));
        label(reviews, A);
        label(reviews, B, "x");
        Pile disputes = reviews.pile(new ReviewOptions("c").adjudicate());
        label(reviews, new ReviewOptions("C"));
        assertThatThrownBy(
                        () -> disputes.label(items(disputes).get(0).key(), ReviewItem.Choice.PASS, "", Duration.ZERO))
                .hasMessageContaining("c is a party to this dispute");
    }

    @Test
    void twoDesksAtOnceLoseNoLabel() {
        Reviews reviews = trialgate.reviews(trialgate.run(eval(ECHO, waiting("x"))));
        for (ReviewSession desk :
                List.of(reviews.pile(A).desk(), reviews.pile(B).desk())) {
            desk.label(items(desk).get(0).key(), ReviewItem.Choice.PASS, "", Duration.ZERO);
        }
        assertThat(reviews.labels().values())
                .flatMap(QuestionLabels::labels)
                .map(Label::reviewer)
                .containsExactly("a", "b");
        assertThat(reviews.pile(A).desk().progress()).isEqualTo(new ReviewSession.Progress(1, 1));
    }

    @Test
    void eachGraderHasItsOwnRubricFocusAndNegation() {
        Case own = Case.builder()
                .id("x")
                .input("{\"say\": \"hello\"}")
                .grader(Graders.human("Is it rude?").with("negate", true).with("actual", "/output/say"))
                .build();
        Run run = trialgate.run(eval(ECHO, Suite.regression("s").cases(own).grader(HUMAN)));
        Reviews reviews = trialgate.reviews(run);
        assertThat(items(reviews.pile(A).desk()))
                .map(item -> item.rubric() + " " + outputs(item))
                .containsExactlyInAnyOrder("Is it polite? [{\"say\": \"hello\"}]", "Is it rude? [hello]");
        label(reviews, A, "hello");
        trialgate.gate(run).requirePass();
        assertThatThrownBy(() -> reviews.agreement(null)).hasMessageContaining("human, human-2");
    }

    @Test
    void aFailedTrialIsReviewedOnlyForARuleAndStaysFailed() {
        Suite suite = waiting("x").grader(Graders.equalTo());
        assertThat(items(trialgate
                        .reviews(trialgate.run(eval(ECHO, suite)))
                        .pile(A)
                        .desk()))
                .isEmpty();
        Run run = trialgate.run(Evals.draft(ECHO, suite)
                .rule(Rule.passRate().atLeast(1).grader("human"))
                .build());
        label(trialgate.reviews(run), A);
        Run decided = trialgate.gate(run);
        assertThat(statuses(decided)).containsExactly("s/x FAILED");
        assertThat(decided.outcome().suites().get(0).byGrader().get("human").count(Status.PASSED))
                .isOne();
    }

    @Test
    void withheldTextIsShownOnlyWhenAskedFor() {
        Case restricted = Case.builder()
                .input("private")
                .governance(new Governance(null, null, null, "restricted", null, null, null, AcceptedFindings.NONE))
                .build();
        Run run = trialgate.run(
                eval(
                        ECHO,
                        Suite.regression("s").cases(restricted).grader(HUMAN),
                        Suite.of(SuiteKind.HOLDOUT, "h").cases(cases("unseen")).grader(HUMAN)),
                new RunOptions().holdout());
        Reviews reviews = trialgate.reviews(run);
        assertThat(items(reviews.pile(A).desk())).isEmpty();
        assertThat(reviews.pile(A).withheld())
                .isEqualTo(Map.of(TrialRecord.Disclosure.HOLDOUT, 1L, TrialRecord.Disclosure.RESTRICTED, 1L));
        assertThat(items(reviews.pile(new ReviewOptions("a").withHoldoutText()).desk()))
                .flatMap(Reviewing::outputs)
                .containsExactly("unseen");
        label(reviews, new ReviewOptions("a").withHoldoutText().withRestrictedText(), "unseen", "private");
        assertThat(trialgate.gate(run).trials()).map(TrialRecord::cause).containsOnly("human: reviewed by a");
    }

    @Test
    void whatNobodyCouldReviewIsRefusedAtLoad() {
        assertThatThrownBy(() -> eval(ECHO, waiting("x").with("keep", "grades")))
                .hasMessageContaining("stores no text");
        assertThatThrownBy(() -> eval(ECHO, waiting("x").grader(HUMAN.with("actual", "/state/orders"))))
                .hasMessageContaining("state is not stored");
        assertThatThrownBy(() -> eval(ECHO, waiting("x").grader(Spec.type("human"))))
                .hasMessageContaining("'rubric' is missing");
    }

    @Test
    void aSampleIsSharedAndChangesNoGrade() {
        String[] inputs = IntStream.range(0, 40).mapToObj(i -> "c" + i).toArray(String[]::new);
        Run run = trialgate.run(Eval.builder("demo")
                .target(ECHO, Identity.of("git", "1"))
                .plugins(Plugins.installed()
                        .with(new JudgeTest.Asking())
                        .with(new ScriptedModels.Provided(request -> Model.Reply.of("the judge's reason"))))
                .judge(Spec.type("scripted"))
                .suite(Suite.regression("s").cases(cases(inputs)).grader(Spec.type("asking")))
                .build());
        assertThatThrownBy(() -> trialgate
                        .reviews(run)
                        .pile(new ReviewOptions("a").sample(5).grader("askin")))
                .hasMessageContaining("did you mean 'asking'");
        Reviews reviews = trialgate.reviews(run);
        Function<ReviewOptions, List<ReviewItem>> drawn =
                options -> items(reviews.pile(options).desk());
        List<ReviewItem> sample = drawn.apply(new ReviewOptions("a").sample(10));
        assertThat(sample)
                .hasSize(10)
                .containsExactlyInAnyOrderElementsOf(drawn.apply(new ReviewOptions("b").sample(10)))
                .containsAll(drawn.apply(new ReviewOptions("a").sample(4)))
                .isNotEqualTo(drawn.apply(new ReviewOptions("a").sample(10).seed(1)));
        assertThat(sample.toString()).doesNotContain("the judge's reason");

        label(reviews, new ReviewOptions("a").sample(10));
        assertThat(reviews.sample("asking")).hasSize(10).allMatch(each -> each.peoplePassed() && !each.judgePassed());
        assertThat(run.hasNewerReviews()).isFalse();
        assertThat(statuses(trialgate.gate(run))).isEqualTo(statuses(run));
    }
}
