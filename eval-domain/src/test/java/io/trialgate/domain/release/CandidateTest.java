package io.trialgate.domain.release;

import static io.trialgate.domain.release.Obstacle.Kind.DECISION;
import static io.trialgate.domain.release.Obstacle.Kind.NOT_ACCEPTED;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Outcome;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CandidateTest {
    private static final List<CaseName> TWINS =
            List.of(new CaseName("a", "x"), new CaseName("b", "x"), new CaseName("b", "y"));

    @ParameterizedTest
    @CsvSource({"PASS,", "FAIL,DECISION", "INCONCLUSIVE,DECISION", "UNGATED,UNGATED"})
    void onlyAPassHasNoObstacle(Decision decision, Obstacle.Kind kind) {
        assertThat(kinds(candidate(decision, List.of(), List.of())))
                .isEqualTo(Stream.ofNullable(kind).toList());
    }

    @Test
    void anOverrideSetsAsideOnlyWhatAPersonCanAnswerFor() {
        Candidate worst = new Candidate(
                new Outcome(Decision.FAIL, true, 1, List.of(), List.of(), List.of(), List.of()),
                "g",
                "interrupted",
                false,
                "v1 to v2",
                true,
                TWINS,
                List.of(new OtherRun("r", null, "", 0, List.of())),
                List.of("s/rubric"));
        assertThat(worst.obstacles(Set.of()).stream()
                        .map(each -> each.kind() + (each.kind().isOverridable() ? "?" : "")))
                .containsExactly(
                        "UNFINISHED",
                        "PARTIAL",
                        "UNRECOGNISABLE",
                        "TARGET_CHANGED",
                        "NEWER_REVIEWS",
                        "NOT_ACCEPTED",
                        "DECISION?",
                        "OTHER_RUN?",
                        "UNCALIBRATED_JUDGE?");
    }

    @Test
    void anIdThatTwoSuitesShareAcceptsNeither() {
        Candidate candidate = candidate(Decision.FAIL, TWINS, List.of());
        assertThat(candidate.obstacles(Set.of("x", "y")).get(0).text()).endsWith(": a/x, b/x");
        assertThat(kinds(candidate, "a/x", "b/x")).containsExactly(NOT_ACCEPTED, DECISION);
        assertThat(kinds(candidate, "a/x", "b/x", "y")).containsExactly(DECISION);
    }

    @ParameterizedTest
    @CsvSource({"20, s/19", "23, s/19 and 3 more"})
    void aLongListOfFailuresIsCutShort(int count, String end) {
        List<CaseName> many = IntStream.range(0, count)
                .mapToObj(i -> new CaseName("s", "" + i))
                .toList();
        assertThat(candidate(Decision.FAIL, many, List.of())
                        .obstacles(Set.of())
                        .get(0)
                        .text())
                .endsWith(end);
    }

    @ParameterizedTest
    @CsvSource({
        "FAIL,g,0,",
        "PASS,other,0,",
        "INCONCLUSIVE,other,0,",
        "FAIL,other,0,under other rules",
        "FAIL,g,1,1 critical failure",
        ",g,0,cannot be read"
    })
    void anotherRunCountsIfItWasCriticalOrTheRulesHaveMoved(
            Decision decision, String gate, int critical, String objection) {
        List<Obstacle> found = candidate(
                        Decision.PASS, List.of(), List.of(new OtherRun("r", decision, gate, critical, List.of())))
                .obstacles(Set.of());
        assertThat(found)
                .hasSize(objection == null ? 0 : 1)
                .allMatch(each -> each.text().contains(objection));
    }

    @ParameterizedTest
    @CsvSource({"FAIL, 1", "INCONCLUSIVE, 0"})
    void makingAFailedSuiteACapabilitySuiteHidesNothing(Decision earlier, int obstacles) {
        OtherRun other = new OtherRun("r", earlier, "g", 0, List.of("a", "b"));
        assertThat(candidate(Decision.PASS, List.of(), List.of(other)).obstacles(Set.of()))
                .hasSize(obstacles)
                .allMatch(each ->
                        each.text().equals("run r of the same target failed before a and b became a capability suite"));
    }

    private static Candidate candidate(Decision decision, List<CaseName> critical, List<OtherRun> others) {
        return new Candidate(
                new Outcome(decision, false, critical.size(), List.of(), List.of(), List.of(), List.of()),
                "g",
                null,
                true,
                null,
                false,
                critical,
                others,
                List.of());
    }

    private static List<Obstacle.Kind> kinds(Candidate candidate, String... accepted) {
        return candidate.obstacles(Set.of(accepted)).stream()
                .map(Obstacle::kind)
                .toList();
    }
}
