package io.trialgate.domain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatusTest {
    @ParameterizedTest
    @CsvSource({
        "pp, PASSED",
        "gf, FAILED",
        "rf, FAILED",
        "pg, GRADER_ERROR",
        "pr, PENDING_REVIEW",
        "rg, GRADER_ERROR",
        "pn, GRADER_ERROR",
        "'', GRADER_ERROR"
    })
    void followsTheRequiredGrades(String letters, Status status) {
        List<NamedGrade> grades = new ArrayList<>(
                List.of(new NamedGrade("fails", false, Grade.fail("")), new NamedGrade("passes", false, Grade.pass())));
        letters.chars()
                .forEach(letter -> grades.addAll(Results.trial(1, (char) letter).grades()));
        assertThat(Status.of(grades, List.of())).isEqualTo(status);
        assertThat(Status.of(grades, List.of(new Violation("forbidden_tool", ""))))
                .isEqualTo(Status.FAILED);
    }

    @Test
    void isAPassAFailureOrUnresolved() {
        assertThat(Stream.of(Status.values()).filter(Status::isFailure))
                .containsExactly(Status.FAILED, Status.TARGET_ERROR);
        assertThat(Stream.of(Status.values()).filter(Status::isUnresolved))
                .containsExactly(Status.ENVIRONMENT_ERROR, Status.GRADER_ERROR, Status.PENDING_REVIEW, Status.NOT_RUN);
        assertThat(Stream.of(Status.values()).filter(Status::isError))
                .containsExactly(Status.TARGET_ERROR, Status.ENVIRONMENT_ERROR, Status.GRADER_ERROR);
    }
}
