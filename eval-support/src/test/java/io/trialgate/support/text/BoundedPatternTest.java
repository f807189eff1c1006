package io.trialgate.support.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.ports.Failure;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BoundedPatternTest {
    @Test
    void aRepeatedGroupWorksOnLongText() throws Failure {
        BoundedPattern pattern = BoundedPattern.compile("^(.|\\n)*END");
        assertThat(pattern.isFoundIn("x\n".repeat(60_000) + "END")).isTrue();
        assertThat(pattern.isFoundIn("x\n".repeat(60_000))).isFalse();
    }

    @Test
    void aGroupRepeatedPastTheDeepStackIsTheGradersFailure() throws Failure {
        BoundedPattern pattern = BoundedPattern.compile("^(.|\\n)*END");
        assertThatThrownBy(() -> pattern.isFoundIn("x".repeat(5_000_000))).hasMessageContaining("too often");
        assertThat(pattern.isFoundIn("x".repeat(100_000) + "END")).isTrue();
    }

    @Test
    void aRunawayMatchIsTheGradersFailure() {
        assertThatThrownBy(() -> BoundedPattern.compile("^(.*a){25}$").isFoundIn("a".repeat(60) + "!"))
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.kind()).isEqualTo(Failure.Kind.GRADER))
                .hasMessageContaining("ran away");
    }

    @Test
    void theLastGroupIsOfTheLastMatchThatIsNotEmpty() throws Failure {
        assertThat(BoundedPattern.compile("A: (.*)").lastGroup("A: 1\nA: 2")).contains("2");
        assertThat(BoundedPattern.compile("A: (.*)").lastGroup("A: 1\nA: ")).contains("");
        assertThat(BoundedPattern.compile("(.*)$").lastGroup("one\ntwo")).contains("two");
        assertThat(BoundedPattern.compile("a(\\d)|b(\\d)").lastGroup("a1 b2")).contains("2");
        assertThat(BoundedPattern.compile("\\d+").lastGroup("12 34")).contains("34");
        assertThat(BoundedPattern.compile("\\d*").lastGroup("none")).isEmpty();
    }

    @Test
    void skippingToAnOpeningFindsWhatTheJdkFinds() throws Failure {
        List<String> parts =
                List.of("a", "b", "ab", "?", "*", "+", "{0}", "|", "\\Q\\E", "(?i)", "(?<=\\Ga)", "\\b", ".");
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            String regex = "a" + pick(random, parts, 3);
            String text = pick(random, List.of("a", "b", "B", " "), 12);
            Pattern plain;
            try {
                plain = Pattern.compile(regex);
            } catch (PatternSyntaxException notAPattern) {
                continue;
            }
            assertThat(places(BoundedPattern.compile(regex).matches(text).stream()))
                    .as("%s in %s", regex, text)
                    .isEqualTo(places(plain.matcher(text).results().filter(found -> found.end() > found.start())));
        }
        assertThat(BoundedPattern.compile("<(\\d)").groups("<1 <x <2 <3 <")).containsExactly("1", "2", "3");
    }

    @Test
    void aWordEndsWhereItsLettersOrItsKindOfScriptEnd() throws Failure {
        assertThat(BoundedPattern.compile("\\b\\S+?\\b").groups("café, пароль; 返事はYESです \uD835\uDC00b हिंदी"))
                .containsExactly("café", "пароль", "返事は", "YES", "です", "\uD835\uDC00b", "हिंदी");
        assertThat(BoundedPattern.compile("caf\\B").isFoundIn("café")).isTrue();
        assertThat(BoundedPattern.compile("(?<=\\bé)a").isFoundIn("❤\uFE0Féa")).isTrue();
        assertThat(BoundedPattern.compile("\\Q\\b\\E\\\\b").isFoundIn("é\\b\\b"))
                .isTrue();
    }

    @Test
    void whatDependsOnTheVersionOfJavaIsRefused() {
        for (String regex : List.of("\\p{IsEmoji}", "[\\P{IsExtended_Pictographic}]", "\\X", "\\b{g}")) {
            assertThatThrownBy(() -> BoundedPattern.compile(regex)).hasMessageContaining("every version of Java");
        }
    }

    private static String pick(Random random, List<String> parts, int count) {
        return random.ints(count, 0, parts.size()).mapToObj(parts::get).collect(Collectors.joining());
    }

    private static List<String> places(Stream<MatchResult> matches) {
        return matches.map(found -> found.start() + "-" + found.end()).toList();
    }

    @Test
    void aBadOrEmptyPatternIsRefused() {
        assertThatThrownBy(() -> BoundedPattern.compile("(a")).hasMessageStartingWith("not a regular expression");
        assertThatThrownBy(() -> BoundedPattern.compile("")).hasMessageContaining("empty");
    }
}
