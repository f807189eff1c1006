package io.trialgate.pages;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.support.page.Passage;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RichTextTest {
    @ParameterizedTest
    @ValueSource(strings = {"3*4*5 = <<3*4*5=60>>60\nSo 60.\n#### 60", "2**3**4", "- 5\n+ 3", "# of cats: 3", "[1, 2"})
    void whatIsNotPlainlyMarkdownIsLeftAlone(String text) {
        assertThat(of(text)).isEqualTo(new RichText(RichText.Form.PLAIN, text, ""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "3*4*5",
                "2**3**4",
                "#### 18",
                "#### B",
                "## 18",
                "one\ntwo",
                "__init__",
                "\\(x \\* y\\)",
                "12\n---",
                "[here](/a)",
                "![alt](/a.png)",
                "[a]: /hidden"
            })
    void markdownKeepsTheseAsWritten(String text) {
        assertThat(of("**Answer**\n\n" + text).shown()).contains(text).doesNotContain("<a", "<img", "<em");
    }

    @Test
    void aRowWithTooManyCellsLosesNothing() {

        assertThat(of("| a | b |\n| - | - |\n| or | `||` |").shown()).contains("`||`");
    }

    @Test
    void markdownIsRenderedAndItsHtmlIsText() {
        assertThat(of("## Plan\n3. **go** `a<b`\n3. <i>&amp; <<2+2=4>>\n\n```py\nif a:\n  b\n```")
                        .shown())
                .isEqualTo(
                        "<h4>Plan</h4><ul><li><span>3.</span><div><p><strong>go</strong> <code>a&lt;b</code></p></div></li>"
                                + "<li><span>3.</span><div><p>&lt;i&gt;&amp;amp; &lt;&lt;2+2=4&gt;&gt;</p></div></li></ul>"
                                + "<small>py</small><pre>if a:\n  b\n</pre>");
    }

    @Test
    void aTableIsRenderedUnlessItWouldLoseACell() {
        assertThat(of("| a | b |\n|---|--:|\n| 1 | -2 |").shown()).contains("<td>1</td><td class=\"right\">-2</td>");
        assertThat(of("| a | b |\n|---|---|\n| 1 | 2 | 3 |").form()).isEqualTo(RichText.Form.FIXED);
        assertThat(of("| a | b |\n|---|---|\n| 1 | 2 | - |").form()).isEqualTo(RichText.Form.FIXED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"## sum\ndef f(a):\n    return a", "name    size\npear       3"})
    void codeAndColumnsHaveFixedWidth(String text) {
        assertThat(of(text)).isEqualTo(new RichText(RichText.Form.FIXED, text, ""));
    }

    @Test
    void jsonKeepsItsNumbersEscapesAndOrder() {
        String json =
                "{\"z\":1.50e+3,\"id\":90071992547409931234,\"s\":\"\\u00e9\\\"{,\",\"a\":[-0.0, {}],\"longer\":true}";
        assertThat(of(json).shown()).isEqualTo("""
                {
                  "z": 1.50e+3,
                  "id": 90071992547409931234,
                  "s": "\\u00e9\\"{,",
                  "a": [-0.0, {}],
                  "longer": true
                }""");
        assertThat(of(json).raw()).isEqualTo(json);
    }

    @Test
    void intricateTextStaysBounded() {
        for (String text : List.of(
                "**a** " + "*a ".repeat(990) + "b* ".repeat(990),
                "**a** " + "*".repeat(995) + "a" + "*".repeat(995),
                "**a** " + "[".repeat(40_000),
                "**a**\n\n" + "- ".repeat(5000) + "a",
                "|a".repeat(2000) + "\n" + "|-".repeat(2000) + "\n" + "|b\n".repeat(9000),
                "`".repeat(49_000),
                "[".repeat(150) + "1,".repeat(9000) + "1" + "]".repeat(150))) {
            assertThat(of(text).size()).isLessThan(15 * text.length());
        }
    }

    @Test
    void noMixtureOfMarksLosesASignOrMakesATagOfItsOwn() {
        List<String> marks = List.of(
                "*", "**", "`", "```", "\n", "\n\n", " ", "    ", "\t", "- ", "1. ", "## ", "|", "|-|-|\n", "<q>", "[",
                "](", ")", "\\", "7", "-7", "\r", "\0", "&", "!");
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            String text = Stream.generate(() -> marks.get(random.nextInt(marks.size())))
                    .limit(14)
                    .collect(Collectors.joining());
            MarkdownHtml.of(text).ifPresent(html -> {
                assertThat(html).as(text).doesNotContain("<q", "<a", "<img");
                assertThat(html.split("-7", -1)).as(text).hasSameSizeAs(text.split("-7", -1));
            });
        }
    }

    private static RichText of(String text) {
        return RichText.of(new Passage("Output", text, "prose"));
    }
}
