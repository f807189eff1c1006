package io.trialgate.domain.value;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Long texts are written several characters at a time, and must come out as short ones do. */
class LongTextTest {
    private static final List<String> ODD = List.of(
            "\"", "\\", "\n", "\t", "?", "\u007f", "\u00e9", "\u00ff", "\u0122", "日", "😀", "\ud800", "\0", " ", "!",
            "#", ">", "]");

    @Property(seed = "11", tries = 2000)
    void aTextIsWrittenAsItsPiecesAre(@ForAll long seed) {
        Random random = new Random(seed);
        int oddKinds = 1 + random.nextInt(ODD.size());
        List<String> pieces = Stream.generate(() -> random.nextInt(6) == 0 ? ODD.get(random.nextInt(oddKinds)) : "a")
                .limit(40L + random.nextInt(100))
                .toList();
        String expected = pieces.stream()
                .map(piece -> Value.of(piece).toString())
                .map(json -> json.substring(1, json.length() - 1))
                .collect(joining("", "\"", "\""));
        assertThat(Value.of(String.join("", pieces))).hasToString(expected);
    }
}
