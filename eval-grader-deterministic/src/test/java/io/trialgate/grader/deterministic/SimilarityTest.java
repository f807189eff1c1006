package io.trialgate.grader.deterministic;

import static io.trialgate.grader.deterministic.Grading.check;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SimilarityTest {
    private static final int[] POINTS = "ab😀😁é字c𐘀".codePoints().toArray();

    @Test
    void scoresMeetTheirMinimumExactly() {
        check(Graders.levenshteinRatio(0.7), """
                pass | 'abcdefghij'       | abcdefgxyz
                fail | 'abcdefghij'       | abcdefwxyz
                pass | ['none', 'colour'] | color
                """);
        check(Graders.levenshtein(1), "pass | 'a' | a😀\nfail | 'a' | abc");
        check(Graders.tokenF1(0.5), """
                pass  | 'Rome'     | rome, Rome, ROME
                fail  | 'Rome'     | rome rome rome rome
                pass  | '東京都'   | 京都府
                fail  | '-1.5'     | 5.1
                fail  | 'किताब'    | कातिब
                fail  | 'Rome'     |
                error | '...'      | ...
                """);
        check(Graders.rouge(0.5), """
                fail  | 'a b c d' | d c b a
                pass  | 'a b c d' | d c b a | 'variant': 'rouge-1'
                pass  | 'a b c'   | a b d | 'variant': 2
                error | 'a'       | a | 'variant': 'rouge2'
                """);
    }

    @Test
    void noMinimumIsAssumed() {
        for (String type : List.of("token_f1", "rouge", "levenshtein")) {
            assertThat(Grading.refusal(Spec.type(type))).contains("'min'");
        }
    }

    @Test
    void theBitParallelMethodsAgreeWithThePlainTables() throws Failure {
        Random random = new Random(7);
        for (int round = 0; round < 500; round++) {
            int longest = round % 10 == 0 ? 2500 : 200;
            int alphabet = 2 + random.nextInt(POINTS.length - 1);
            List<String> first = symbols(random, random.nextInt(longest), alphabet);
            List<String> second =
                    random.nextInt(3) == 0 ? symbols(random, random.nextInt(longest), alphabet) : edited(first, random);
            assertThat(EditDistance.between(String.join("", first), String.join("", second)))
                    .isEqualTo(plainDistance(first, second, 1));
            // With a replacement costing two, the distance counts what is outside a longest common subsequence.
            assertThat(Overlap.SUBSEQUENCE.score(first, second).part())
                    .isEqualTo(first.size() + second.size() - plainDistance(first, second, 2));
        }
    }

    private static List<String> symbols(Random random, int count, int alphabet) {
        return random.ints(count, 0, alphabet)
                .mapToObj(i -> Character.toString(POINTS[i]))
                .toList();
    }

    private static List<String> edited(List<String> original, Random random) {
        List<String> copy = new ArrayList<>(original);
        for (int edits = random.nextInt(8); edits > 0; edits--) {
            int at = random.nextInt(copy.size() + 1);
            int length = 1 + random.nextInt(random.nextBoolean() ? 3 : 100);
            if (random.nextBoolean()) {
                copy.addAll(at, symbols(random, length, POINTS.length));
            } else {
                copy.subList(at, Math.min(copy.size(), at + length)).clear();
            }
        }
        return copy;
    }

    private static int plainDistance(List<String> first, List<String> second, int replacement) {
        int[] row = IntStream.rangeClosed(0, second.size()).toArray();
        for (String symbol : first) {
            int diagonal = row[0]++;
            for (int j = 1; j < row.length; j++) {
                int replaced = diagonal + (symbol.equals(second.get(j - 1)) ? 0 : replacement);
                diagonal = row[j];
                row[j] = Math.min(replaced, 1 + Math.min(row[j], row[j - 1]));
            }
        }
        return row[second.size()];
    }
}
