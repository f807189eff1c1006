package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgreementCommandTest {
    @TempDir
    Path folder;

    @Test
    void aSpreadsheetOfRatingsGivesAlpha() throws Exception {
        String sheet = "Item;Rater;Label\r\n1;a;Pass\r\n1;b;fail\r\n2;a;fail\r\n2;b;pass\r\n3;a;pass\r\n3;b;\r\n";
        assertThat(agreement("r.csv", sheet).out())
                .contains(
                        "(nominal): -0.500",
                        "5 ratings of 3 items by 2 raters",
                        "1 item with only one rating",
                        "1 row with no label");
        assertThat(agreement("r.csv", sheet, "--json").json().get("alpha")).isEqualTo(Value.of(-0.5));
        assertThat(agreement("r.csv", sheet, "--level", "ordinal").err())
                .contains("r.csv:2: the label \"Pass\" is no number");
    }

    @Test
    void aRepeatedRatingIsRefusedAtItsLine() throws Exception {
        Typed typed = agreement("r.jsonl", """
                {"item": 7, "rater": "a", "label": 1}
                {"item": 7.0, "rater": "a", "label": 2}
                {"item": "7", "rater": "a", "label": 2}
                """);
        assertThat(typed.exit()).isEqualTo(Exit.REFUSED);
        assertThat(typed.err()).contains("r.jsonl:2: \"a\" has already rated the item \"7\"", "r.jsonl:3:");
    }

    @Test
    void anUndefinedAlphaIsNoNumber() throws Exception {
        Value result = agreement("r.csv", "item,rater,label\n1,a,ok\n1,b,ok\n", "--json")
                .json();
        assertThat(result.get("alpha")).isEqualTo(Value.NULL);
        assertThat(result.get("undefined").text()).contains("the same");
        assertThat(agreement("r.csv", "item,rater,score\n1,a,2\n").err()).contains("no row has a label");
    }

    @Test
    void aNameThatLooksMisspeltGetsAWarning() throws Exception {
        assertThat(agreement("r.csv", "item,rater,label\nrefund,a,1\nRefund.,b,1\n1.1,a,2\n11,b,2\n")
                        .err())
                .contains("r.csv:3: the item \"Refund.\" is counted apart from \"refund\"")
                .hasLineCount(1);
    }

    private Typed agreement(String name, String text, String... options) throws IOException {
        String file = Files.writeString(folder.resolve(name), text).toString();
        return Typed.command(
                folder.resolve("store"),
                false,
                Stream.concat(Stream.of("agreement", file), Stream.of(options)).toArray(String[]::new));
    }
}
