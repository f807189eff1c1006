package io.trialgate.domain.internal.overlap;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CopyFinderTest {
    private static final String FERRY =
            "A ferry leaves the harbour at nine with 40 cars, drops 12 of them at the island and takes on 7 more. How many reach the mainland?";
    private static final String PARCEL = "昨日注文した青いマグカップが割れた状態で届きました。交換と返金のどちらが早いか教えてください。";
    private static final String TEMPLATE =
            "You are a careful assistant. Read the question below, think step by step, and end your reply with one line that gives the answer. Question: ";

    private final CopyFinder originals = new CopyFinder(List.of(FERRY, PARCEL, "Capital of Peru?"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 | A BOAT leaves the harbour at ten with 45 cars; drops 12 of them at the island, and takes on 7 more! How many reach the mainland
            0 | How many reach the mainland? A ferry leaves the har\u200Bbour at nine with ４０ cars, drops 12 of them at the island and takes on 7 more.
            1 | 先週注文した赤いﾏｸﾞｶｯﾌﾟが割れた状態で届きました。交換と返金のどちらが早いですか。
            2 | capital of peru
            """)
    void aLightlyEditedCopyIsFound(int original, String text) {
        assertThat(originals.copiesIn(text))
                .extracting(CopyFinder.Copy::original)
                .containsExactly(original);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "Capital of Chile?",
                "A ferry leaves the harbour every hour. How many cars fit on its upper deck?",
                "注文した商品の配送状況を教えてください。"
            })
    void aTextOnTheSameSubjectIsNoCopy(String text) {
        assertThat(originals.copiesIn(text)).isEmpty();
    }

    @Test
    void aCopyIsFoundWithinALongTextButNotScatteredOverIt() {
        String filler = " other words go here".repeat(40) + " ";
        assertThat(originals.copiesIn(filler + FERRY + filler)).containsExactly(new CopyFinder.Copy(0, 1));
        assertThat(originals.copiesIn(FERRY.replaceAll("(\\w+ \\w+ \\w+) ", "$1" + filler)))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 40})
    void aSharedInstructionMakesNoCopyAndHidesNone(int count) {
        Random random = new Random(count);
        List<String> questions = Stream.generate(() ->
                        random.ints(12, 0, 5000).mapToObj(word -> "w" + word).collect(joining(" ")))
                .limit(count + 1L)
                .toList();
        CopyFinder templated = new CopyFinder(
                questions.stream().limit(count).map(TEMPLATE::concat).toList());
        assertThat(templated.copiesIn(TEMPLATE + questions.get(count))).isEmpty();
        assertThat(templated.copiesIn(questions.get(1)))
                .extracting(CopyFinder.Copy::original)
                .containsExactly(1);
    }

    @Test
    void aTextThatIsThereTwiceIsFoundTwice() {
        assertThat(new CopyFinder(List.of(FERRY, FERRY)).copiesIn("Example: " + FERRY))
                .hasSize(2);
    }
}
