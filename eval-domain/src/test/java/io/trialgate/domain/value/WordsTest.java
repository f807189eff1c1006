package io.trialgate.domain.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Status;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"0|0", "999|999", "1000|1,000", "-100|-100", "-123456|-123,456", "1234567|1,234,567"})
    void groupsThousands(long number, String written) {
        assertThat(Words.number(number)).isEqualTo(written);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            gradres | unknown key 'gradres'; did you mean 'graders'?
            TAGS    | unknown key 'TAGS'; did you mean 'tags'?
            colour  | unknown key 'colour'; known: graders, tags
            """)
    void suggestsTheNearestName(String name, String message) {
        assertThat(Words.unknown("key", name, List.of("tags", "graders"))).isEqualTo(message);
    }

    @ParameterizedTest
    @CsvSource({"abc, abc, 0", "abc, acb, 1", "abc, ab, 1", "'', abc, 3", "abcd, xbcy, 2"})
    void countsSlips(String first, String second, int slips) {
        assertThat(Words.typos(first, second)).isEqualTo(slips);
    }

    @Test
    void spellsCountsAndConstants() {
        assertThat(List.of(Words.count(1, "case"), Words.count(1319, "case"), Words.of(Status.NOT_RUN)))
                .containsExactly("1 case", "1,319 cases", "not_run");
        assertThat(Words.constant(Status.class, "Not_Run")).contains(Status.NOT_RUN);
    }

    @Test
    void shortensWithoutCuttingAPair() {
        assertThat(List.of(
                        Words.shorten("abc", 3),
                        Words.shorten("abcd", 3),
                        Words.shorten("ab😀", 3),
                        Words.quote("a\nb")))
                .containsExactly("abc", "abc…", "ab…", "\"a\\nb\"");
    }
}
