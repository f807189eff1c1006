package io.trialgate.grader.deterministic;

import static io.trialgate.grader.deterministic.Grading.grade;
import static io.trialgate.grader.deterministic.Grading.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Response;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CitationsTest {
    @Test
    void aPieceOfARealAddressIsNoSource() {
        List<?> sources = List.of(Map.of("id", "1", "text", "See https://ex.test/doc/123 and old-policy.pdf"));
        Predicate<String> passes = output -> Grading.grade(
                        Graders.citations(),
                        Case.of("q", "a"),
                        Response.of(output).withRetrieved(sources))
                .passed();

        assertThat(passes)
                .accepts("Yes [1]. https://ex.test/doc/123")
                .rejects("Yes [1]. https://ex.test/doc/1", "Yes [1]. See policy.pdf");
    }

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
            PASS  | ['Go to https://a.example/x']    | Go to https://a.example/x [1].
            FAIL  | ['Go to https://a.example/x']    | Go to https://a.example/y [1].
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

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            # Each text passes with the first value for @, and fails with the second.
            3      | 4         | So [1–@].
            3      | 999999999 | So [1, 2-@].
            3      | 0         | So [2-@].
            3      | 4         | So [1]-[@].
            3      | 4         | So [Sources 1 and @].
            3      | 4         | So [1] [doc@].
            3      | 4         | So [1] (Source @).
            3      | 4         | So [cite: 1, @].
            3      | 4         | So [1]［@］.
            3      | 4         | So [[1]] \\[@\\].
            2      | 3         | So【7:@†source】.
            b.md   | x.md      | So【7:0†@】.
            b.md   | x.md      | So [Source: a.pdf; Source: @].
            b.md   | x.md      | So [a.pdf, p. 4; @, page 2].
            b.md   | x.md      | So [1] (Source: @).
            b.md   | x.md      | So [1] (@).
            b.md   | x.md      | So [1] (see @).
            b.md   | x.md      | So [1], according to @.
            b.md   | x.md      | So [1] \\cite{@}.
            b.md   | x.md      | So [1].¶- Source: @
            b.md   | x.md      | 是的[1]。¶资料来源：@
            [sic]  | (Ng, 2020) | So [1] @.
            b.md   | x.md      | そうです[1]（出典：@）。
            b.md   | x.md      | So [1]. Source: @.
            b.md   | x.md      | So[^1].¶¶[^1]: @
            b.md   | x.md      | So[^why].¶¶[^why]: [the guide](@)
            b.md   | x.md      | So [1].¶¶[1] @
            b.md   | x.md      | So [1].¶¶**Sources:**¶- a.pdf¶- `@`
            b.md   | x.md      | So [9].¶¶## References¶¶9. @
            b.md   | x.md      | So [1](@ "Title").
            b.md   | x.md      | So [[1]](@).
            b.md   | x.md      | So [1] [a.pdf,¶@].
            b.md   | x.md      | So [1].¶Sources:¶a.pdf¶@¶¶Anything else?
            3      | 4         | So.¶Sources: [@] and [2]
            [2]    | [9]       | So [9].¶[9]: @
            ]      | ,         | So [1] [2@
            )      | /         | So [1](b.md@
            4      | 4 or x.md | So [a.pdf, p. @].
            Q, and A | Q       | So [Source: @; 1].
            """)
    void everyPartOfACitationCounts(String right, String wrong, String text) {
        Case testCase = Case.builder()
                .input("q")
                .context(json("[{'id':'a.pdf'},{'id':'b.md'},{'title':'Q, and A'}]"))
                .build();
        String output = text.replace('¶', '\n');
        Grade grade = grade(Graders.citations(), testCase, Response.of(output.replace("@", right)));
        assertThat(grade.verdict()).as(grade.reason()).isEqualTo(Grade.Verdict.PASS);
        assertThat(grade(Graders.citations(), testCase, Response.of(output.replace("@", wrong)))
                        .verdict())
                .isEqualTo(Grade.Verdict.FAIL);
    }

    @Test
    void whatWasRetrievedOutranksTheContext() {
        Case withContext = Case.builder().input("q").context(List.of("a")).build();
        assertThat(grade(Graders.citations(), withContext, Response.of("[a]").withRetrieved(List.of()))
                        .passed())
                .isFalse();
    }
}
