package io.trialgate.grader.deterministic;

import static io.trialgate.grader.deterministic.Grading.grade;
import static io.trialgate.grader.deterministic.Grading.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Response;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CitationsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            PASS  | [{'id':'doc1'},{'id':'doc2'}]    | So [doc1, doc2].
            FAIL  | [{'id':'doc10','text':'doc1'}]   | So [doc1].
            PASS  | ['first','second']               | So [1][2], with `a[9]`.
            FAIL  | ['first','second']               | So [3].
            FAIL  | [{'id':7}]                       | So [1].
            PASS  | ['a.pdf#page=2: Some words']     | So [a.pdf#page=2].
            PASS  | [{'url':'https://a.example/x'}]  | See [this](https://a.example/x).
            FAIL  | [{'url':'https://a.example/x'}]  | See [1](https://a.example/y).
            PASS  | {'faq':'Some words'}             | So【faq】
            FAIL  | ['first']                        | So.
            FAIL  | []                               | So [1].
            ERROR | null                             | So [1].
            """)
    void citedSourcesMustBeKnown(Grade.Verdict verdict, String sources, String output) {
        Case withContext = Case.builder().input("q").context(json(sources)).build();
        assertThat(grade(Graders.citations(), withContext, Response.of(output)).verdict())
                .isEqualTo(verdict);
    }

    @Test
    void whatWasRetrievedOutranksTheContext() {
        Case withContext = Case.builder().input("q").context(List.of("a")).build();
        assertThat(grade(Graders.citations(), withContext, Response.of("[a]").withRetrieved(List.of()))
                        .passed())
                .isFalse();
    }
}
