package io.trialgate.grader.judge;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Grade;
import io.trialgate.domain.Grade.Verdict;
import io.trialgate.domain.Response;
import io.trialgate.domain.value.Spec;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroundedTest {
    private static final Spec GROUNDED = Judges.grounded();

    private static String claims(String... verdicts) {
        return IntStream.range(0, verdicts.length)
                .mapToObj(i -> "{'claim': 'c" + i + "', 'reason': 'r', 'verdict': '" + verdicts[i] + "'}")
                .collect(joining(", ", "{'claims': [", "]}"));
    }

    @Test
    void everyClaimMustBeSupportedUnlessThereIsAMinimum() throws Exception {
        assertThat(new FakeJudge(claims("supported", "supported"))
                        .grade(GROUNDED, "a")
                        .passed())
                .isTrue();
        String half = claims("supported", "contradicted");
        assertThat(new FakeJudge(half).grade(GROUNDED, "a"))
                .extracting(Grade::verdict, Grade::score, Grade::reason)
                .containsExactly(Verdict.FAIL, 0.5, "1 of 2 claims supported; \"c1\" is contradicted: r");
        assertThat(new FakeJudge(half).grade(GROUNDED.with("min", 0.5), "a").passed())
                .isTrue();
        assertThat(new FakeJudge(half).grade(GROUNDED.with("min", 0.51), "a").verdict())
                .isEqualTo(Verdict.FAIL);
    }

    @Test
    void aRepeatedClaimCountsOnceByItsWorseVerdict() throws Exception {
        String reply =
                claims("supported", "unsupported", "supported", "supported").replaceAll("c[12]", "c0");
        assertThat(new FakeJudge(reply).grade(GROUNDED, "a").reason()).startsWith("1 of 2 claims");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'claims': []}",
                "{'claims': null}",
                "{'claims': [{'claim': 'c', 'reason': 'r'}]}",
                "{'claims': [{'claim': 'c', 'reason': 'r', 'verdict': 'partly'}]}",
                "{'claims': [{'claim': ' ', 'reason': 'r', 'verdict': 'supported'}]}",
                "{'reason': 'r', 'verdict': 'pass'}"
            })
    void noClaimOrAClaimWithNoVerdictIsAnError(String reply) throws Exception {
        Grade grade = new FakeJudge(reply).grade(GROUNDED.with("min", 0), "a");
        assertThat(grade.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(grade.reason()).startsWith("the judge");
    }

    @Test
    void theSourcesAreWhatWasRetrievedEvenIfNothingAndElseTheContext() throws Exception {
        FakeJudge judge = new FakeJudge();
        judge.grade(GROUNDED, FakeJudge.CASE, Response.of("a").withRetrieved(List.of("FOUND")));
        judge.grade(GROUNDED, FakeJudge.CASE, Response.of("a").withRetrieved(List.of()));
        judge.grade(GROUNDED, "a");
        judge.grade(GROUNDED.with("value", "GIVEN"), "a");
        assertThat(judge.material(0)).contains("FOUND").doesNotContain("BACKGROUND", "KEY");
        assertThat(judge.material(1)).contains("\n[]\n").doesNotContain("BACKGROUND");
        assertThat(judge.material(2)).contains("BACKGROUND");
        assertThat(judge.material(3)).contains("GIVEN").doesNotContain("BACKGROUND");
    }

    @Test
    void withNoSourcesOrNoOutputNobodyIsAsked() throws Exception {
        FakeJudge judge = new FakeJudge(claims("supported"));
        assertThat(judge.grade(GROUNDED, FakeJudge.BARE, Response.of("a")).verdict())
                .isEqualTo(Verdict.ERROR);
        assertThat(judge.grade(GROUNDED, " ").verdict()).isEqualTo(Verdict.FAIL);
        assertThat(judge.grade(GROUNDED.with("negate", true), "").verdict()).isEqualTo(Verdict.FAIL);
        assertThat(judge.requests).isEmpty();
    }
}
