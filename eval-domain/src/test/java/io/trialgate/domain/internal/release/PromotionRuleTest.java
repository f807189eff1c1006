package io.trialgate.domain.internal.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Scorecards;
import io.trialgate.domain.agreement.Calibration;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.JudgeResult;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.internal.release.OtherRun.Order;
import io.trialgate.domain.release.Obstacle;
import io.trialgate.domain.release.Obstacle.Kind;
import io.trialgate.domain.results.CaseIds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PromotionRuleTest {
    private static final List<CaseName> TWINS =
            List.of(new CaseName("a", "x"), new CaseName("b", "x"), new CaseName("b", "y"));

    /** A record with nothing against it, to which a test adds. */
    private static final class History {
        Decision decision = Decision.PASS;
        boolean partial;
        String stopped;
        boolean recognisable = true;
        String targetChange;
        boolean newerReviews;
        boolean overturned;
        boolean cached;
        final List<CaseName> critical = new ArrayList<>();
        final List<CaseName> dropped = new ArrayList<>();
        final List<String> revisions = new ArrayList<>(List.of("m-1", "unknown"));
        final List<OtherRun> others = new ArrayList<>();
        final List<Reason> pool = new ArrayList<>();
        final List<Reason> production = new ArrayList<>();
        final List<String> revocations = new ArrayList<>();
        final List<Check> findings = new ArrayList<>();
        final List<JudgeResult> judges = new ArrayList<>();
        final List<String> judgeRevisions = new ArrayList<>();

        List<Obstacle> obstacles(String... accepted) {
            Outcome outcome =
                    new Outcome(decision, partial, critical.size(), List.of(), List.of(), List.of(), List.of(), null);
            return PromotionRule.obstacles(
                    new BuildRecord(
                            new Candidate(
                                    outcome,
                                    stopped,
                                    false,
                                    recognisable,
                                    targetChange,
                                    newerReviews,
                                    overturned,
                                    critical,
                                    revisions),
                            others,
                            pool,
                            revocations,
                            new Production("p", production, dropped, null),
                            new Soundness(cached, findings, judges, judgeRevisions)),
                    Set.of(accepted));
        }

        List<Kind> kinds(String... accepted) {
            return obstacles(accepted).stream().map(Obstacle::kind).toList();
        }
    }

    private record News(Kind kind, Consumer<History> add) {}

    private static final List<News> BAD_NEWS = List.of(
            new News(Kind.UNFINISHED, history -> history.stopped = "interrupted"),
            new News(Kind.PARTIAL, history -> history.partial = true),
            new News(Kind.UNGATED, history -> history.decision = Decision.UNGATED),
            new News(Kind.UNRECOGNISABLE, history -> history.recognisable = false),
            new News(Kind.TARGET_CHANGED, history -> history.targetChange = "v1 to v2"),
            new News(Kind.NEWER_REVIEWS, history -> history.newerReviews = true),
            new News(Kind.NOT_ACCEPTED, history -> history.critical.add(TWINS.get(0))),
            new News(Kind.DECISION, history -> history.decision = Decision.FAIL),
            new News(Kind.DECISION, history -> history.decision = Decision.INCONCLUSIVE),
            new News(Kind.REVOKED, history -> history.revocations.add("revoked by on-call")),
            new News(
                    Kind.CRITICAL_FAILURE,
                    history -> history.others.add(other(Decision.FAIL, 1, Order.LATER_REGRADE, false, "gate"))),
            new News(Kind.UNREADABLE_RUN, history -> history.others.add(other(null, 0, Order.EARLIER, false))),
            new News(
                    Kind.EARLIER_FAILURE,
                    history -> history.others.add(other(Decision.FAIL, 0, Order.EARLIER, false, "evaluator"))),
            new News(
                    Kind.EARLIER_FAILURE,
                    history -> history.others.add(other(Decision.FAIL, 0, Order.LATER, true, "eval", "baseline"))),
            new News(Kind.EARLIER_FAILURE, history -> history.others.add(overturned(Order.EARLIER))),
            new News(Kind.EARLIER_FAILURE, history -> history.overturned = true),
            new News(Kind.EARLIER_FAILURE, history -> history.others.add(prunedFailure(Order.EARLIER))),
            new News(
                    Kind.POOL_FAILS,
                    history -> history.pool.add(reason(Reason.Topic.THRESHOLD, Decision.FAIL, Reason.Remedy.NONE))),
            new News(
                    Kind.POOL_INCONCLUSIVE,
                    history ->
                            history.pool.add(reason(Reason.Topic.BASELINE, Decision.INCONCLUSIVE, Reason.Remedy.NONE))),
            new News(Kind.SEVERAL_MODELS, history -> history.revisions.add("m-3")),
            new News(Kind.NEWER_MODEL, history -> history.others.add(answeredBy("m-2", Order.LATER))),
            new News(
                    Kind.PRODUCTION,
                    history -> history.production.add(
                            reason(Reason.Topic.BASELINE, Decision.INCONCLUSIVE, Reason.Remedy.NONE))),
            new News(Kind.DROPPED_CRITICAL_CASE, history -> history.dropped.add(TWINS.get(0))),
            new News(Kind.CACHED, history -> history.cached = true),
            new News(Kind.UNSOUND_EVAL, history -> history.findings.add(Check.BAD_PASSES)),
            new News(Kind.UNCALIBRATED_JUDGE, history -> history.judges.add(judge(true))),
            new News(
                    Kind.UNCALIBRATED_JUDGE,
                    history -> history.judges.add(judge(true, calibration(0), calibration(4)))),
            new News(
                    Kind.UNCALIBRATED_JUDGE,
                    history -> history.judges.add(
                            judge(true, new Calibration("d", 1, "", "", Scorecards.of("pp pp"), List.of())))));

    private static final List<Consumer<History>> HARMLESS_NEWS = List.of(
            history -> history.others.add(other(Decision.PASS, 0, Order.EARLIER, false, "gate")),
            history -> history.others.add(other(Decision.INCONCLUSIVE, 0, Order.EARLIER, false, "dataset")),
            history -> history.others.add(other(Decision.FAIL, 0, Order.EARLIER, false)),
            history -> history.others.add(other(Decision.FAIL, 0, Order.LATER_REGRADE, false, "gate")),
            history -> history.others.add(other(Decision.FAIL, 2, Order.EARLIER, true, "dataset")),
            history -> history.others.add(overturned(Order.LATER_REGRADE)),
            history -> history.others.add(other(Decision.FAIL, 0, Order.EARLIER, true, "gate")),
            history -> history.others.add(other(null, 0, Order.EARLIER, true, "gate")),
            history -> history.others.add(answeredBy("m-0", Order.EARLIER)),
            history -> history.others.add(answeredBy("m-1", Order.LATER)),
            history -> history.others.add(answeredBy("unknown", Order.LATER)),
            history -> history.pool.add(reason(Reason.Topic.THRESHOLD, Decision.PASS, Reason.Remedy.NONE)),
            history -> history.pool.add(reason(Reason.Topic.CRITICAL, Decision.FAIL, Reason.Remedy.NONE)),
            history -> history.pool.add(reason(Reason.Topic.CRITICAL, Decision.INCONCLUSIVE, Reason.Remedy.NONE)),
            history -> history.production.add(reason(Reason.Topic.BASELINE, Decision.PASS, Reason.Remedy.NONE)),
            history -> history.findings.add(Check.DUPLICATE_CASE),
            history -> history.judges.add(judge(false)),
            history -> history.judges.add(judge(true, calibration(5), calibration(0))));

    private final History history = new History();

    @Test
    void eachPieceOfBadNewsIsOneObstacleWithACure() {
        for (News news : BAD_NEWS) {
            History one = new History();
            news.add.accept(one);
            assertThat(one.kinds()).containsExactly(news.kind);
            assertThat(one.obstacles().get(0).toString()).matches(".{10,}; .{10,}");
        }
    }

    @Test
    void harmlessNewsIsNoObstacle() {
        HARMLESS_NEWS.forEach(news -> news.accept(history));
        assertThat(history.obstacles()).isEmpty();
    }

    @Test
    void moreNewsNeverRemovesAnObstacle() {
        Random random = new Random(16);
        for (int i = 0; i < 500; i++) {
            History growing = new History();
            for (int step = 0; step < 12; step++) {
                List<Kind> before = growing.kinds();
                HARMLESS_NEWS.get(random.nextInt(HARMLESS_NEWS.size())).accept(growing);
                assertThat(growing.kinds()).isEqualTo(before);
                News news = BAD_NEWS.get(random.nextInt(BAD_NEWS.size()));
                news.add.accept(growing);
                assertThat(growing.kinds()).isSorted().contains(news.kind).hasSizeGreaterThanOrEqualTo(before.size());
            }
        }
    }

    @Test
    void anOverrideSetsAsideOnlyWhatAPersonCanAnswerFor() {
        assertThat(Stream.of(Kind.values()).filter(kind -> !kind.isOverridable()))
                .containsExactly(
                        Kind.DAMAGED,
                        Kind.UNFINISHED,
                        Kind.PARTIAL,
                        Kind.UNGATED,
                        Kind.UNRECOGNISABLE,
                        Kind.TARGET_CHANGED,
                        Kind.NEWER_REVIEWS,
                        Kind.NOT_ACCEPTED);
    }

    @Test
    void onlyNewsOfTheBuildItselfContradictsAPromotion() {
        assertThat(Stream.of(Kind.values()).filter(Kind::contradictsPromotion))
                .containsExactly(
                        Kind.TARGET_CHANGED,
                        Kind.NOT_ACCEPTED,
                        Kind.REVOKED,
                        Kind.CRITICAL_FAILURE,
                        Kind.UNREADABLE_RUN,
                        Kind.QUICK_FAILURE,
                        Kind.POOL_FAILS,
                        Kind.NEWER_MODEL);
    }

    @Test
    void anIdThatTwoSuitesShareAcceptsNeither() {
        history.critical.addAll(TWINS);
        assertThat(history.obstacles("x", "y").get(0).text()).endsWith(": a/x, b/x");
        assertThat(history.kinds("a/x", "b/x", "y")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"20,s/c19", "21,s/c19 and 1 more"})
    void aLongListOfCasesIsCut(int cases, String end) {
        IntStream.range(0, cases).forEach(i -> history.dropped.add(new CaseName("s", "c" + i)));
        assertThat(history.obstacles().get(0).text()).endsWith(end);
    }

    @Test
    void dismissingIsOfferedOnlyWhereItWouldHelp() {
        history.others.addAll(List.of(
                other(Decision.FAIL, 1, Order.EARLIER, false, "dataset"),
                other(Decision.FAIL, 1, Order.EARLIER, true),
                other(null, 0, Order.EARLIER, false, "gate"),
                other(null, 0, Order.EARLIER, false)));
        assertThat(history.obstacles())
                .extracting(each -> each.cure().contains("trialgate dismiss r"))
                .containsExactly(true, false, true, false);
    }

    @Test
    void otherGradersInProductionAreCuredByARegrade() {
        history.production.addAll(List.of(
                reason(Reason.Topic.BASELINE, Decision.INCONCLUSIVE, Reason.Remedy.REGRADE_BASELINE),
                reason(Reason.Topic.BASELINE, Decision.FAIL, Reason.Remedy.READ_FAILURES)));
        assertThat(history.obstacles())
                .extracting(each -> each.cure().contains("regrade"))
                .containsExactly(true, false);
    }

    @Test
    void dismissingAWrongRuleClearsNoTrial() {
        OtherRun run = other(Decision.FAIL, 1, Order.EARLIER, true, "gate");
        history.others.add(run);
        assertThat(history.obstacles()).extracting(Obstacle::cure).containsExactly("mend the build");
        assertThat(run.isPooled()).isTrue();
        assertThat(List.of(
                        other(Decision.FAIL, 0, Order.EARLIER, true, "harness"),
                        other(Decision.FAIL, 0, Order.EARLIER, true, "evaluator"),
                        other(null, 0, Order.EARLIER, false)))
                .noneMatch(OtherRun::isPooled);
    }

    @Test
    void anEarlierFailureSaysWhatDiffered() {
        history.others.addAll(List.of(
                other(Decision.FAIL, 0, Order.EARLIER, false, "dataset", "gate"),
                other(Decision.FAIL, 0, Order.EARLIER, false, "eval")));
        assertThat(history.obstacles().get(0).toString()).contains("with other cases and other rules", "dismiss");
        assertThat(history.obstacles().get(1).toString()).endsWith("with another eval name; mend the build");
    }

    @ParameterizedTest
    @CsvSource({"j-1,j-1,0", "j-1,j-2,1", "unknown,j-2,0", "j-1,unknown,0", "j-1,j-1 j-2,1"})
    void aCalibrationHoldsForTheRevisionThatItMeasured(String measured, String judged, int obstacles) {
        history.judges.add(judge(true, new Calibration("d", 1, "", "", Scorecards.withMistakes(0), List.of(measured))));
        history.judgeRevisions.addAll(List.of(judged.split(" ")));
        assertThat(history.kinds()).isEqualTo(Collections.nCopies(obstacles, Kind.UNCALIBRATED_JUDGE));
    }

    private static OtherRun other(
            Decision decision, long critical, Order order, boolean dismissed, String... differences) {
        return new OtherRun(
                "r",
                false,
                false,
                decision,
                critical,
                false,
                false,
                Stream.of(differences)
                        .map(name -> OtherRun.Part.valueOf(name.toUpperCase(Locale.ROOT)))
                        .toList(),
                order,
                dismissed,
                List.of());
    }

    private static OtherRun overturned(Order order) {
        return new OtherRun("r", false, false, Decision.PASS, 0, true, false, List.of(), order, false, List.of());
    }

    private static OtherRun prunedFailure(Order order) {
        return new OtherRun("r", false, false, Decision.FAIL, 0, false, true, List.of(), order, false, List.of());
    }

    private static OtherRun answeredBy(String revision, Order order) {
        return new OtherRun(
                "r", false, false, Decision.PASS, 0, false, false, List.of(), order, false, List.of(revision));
    }

    private static Reason reason(Reason.Topic topic, Decision decision, Reason.Remedy remedy) {
        return new Reason(topic, decision, "s", "a rule's answer", CaseIds.NONE, remedy, null);
    }

    private static Calibration calibration(int mistakes) {
        return new Calibration("d", 1, "", "", Scorecards.withMistakes(mistakes), List.of());
    }

    private static JudgeResult judge(boolean decides, Calibration... calibrations) {
        return new JudgeResult("s", "rubric", "d", decides, List.of(calibrations), null);
    }
}
