package io.trialgate.adapters.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.Response;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Tool;
import io.trialgate.support.transcript.Transcript;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;

/** Reads a trial's timeline and text in Chromium, on a phone and with scripts off. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TextBrowserIT {
    private static final String REPLY = """
            ## Your refund
            It is **done**: 3*4*5 = <<3*4*5=60>>60
            See [the terms](terms.html) ![seal](seal.png) <b>now</b>

            | item | price |
            |---|--:|
            | hat | 60 |

            ```
            if paid:
                refund()
            ```
            #### 60""";

    private ChromeDriver browser;
    private Path page;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        Runs runs = new Runs();
        Suite suite = Runs.suite(Case.of("hat", "Refund my hat.", "yes"));
        Tool refund = Tool.write("refund", "Refunds.");
        Run before = runs.trialgate.run(Runs.eval(task -> Response.of("yes").withToolCalls(List.of()), suite)
                .tool(refund)
                .build());
        Eval eval = Runs.eval(task -> refundedTwice(), suite).tool(refund).build();
        runs.trialgate.check(eval);
        Run after = runs.trialgate.run(eval, new RunOptions().baseline(before));
        page = Files.writeString(folder.resolve("report.html"), runs.report(after, "html"));
        browser = Chromium.start();
        browser.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", true));
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 375, "height", 800, "deviceScaleFactor", 1, "mobile", false));
    }

    @AfterAll
    void quit() {
        browser.quit();
    }

    @BeforeEach
    void openTheTrial() {
        browser.get(page.toUri().toString());
        find(".rows > details > summary").click();
    }

    @Test
    void eachCallStandsOnceBesideItsResult() {
        assertThat(browser.findElements(By.cssSelector("#trials .timeline dt")))
                .extracting(WebElement::getText)
                .containsExactly(
                        "User",
                        "Call 1",
                        "Result",
                        "Call 2",
                        "Failed",
                        "Call 3",
                        "Result",
                        "Call 4",
                        "Result",
                        "Assistant");
        assertThat(browser.findElements(By.cssSelector("#trials .call"))).hasSize(4);
        assertThat(find(".result.fail").getText()).contains("no such order");
    }

    @Test
    void aViolationLeadsToItsCall() {
        find(".jump a").click();
        assertThat(find(":target").getText())
                .containsSubsequence("Call 4", "Violation: duplicate side effect", "refund");
    }

    @Test
    void aLongResultIsIndentedAndUnfolds() {
        WebElement result = find(".result dd");
        assertThat(result.getDomProperty("textContent")).startsWith("{\n  \"total\": 1.50,\n  \"items\": [\n");
        assertThat(result.getCssValue("font-family")).contains("monospace");
        int folded = result.getSize().height;
        assertThat(find(".result .more summary").getAccessibleName()).isEqualTo("Show all");
        find(".result .more summary").click();
        assertThat(result.getSize().height).isGreaterThan(4 * folded);
    }

    @Test
    void markdownIsRenderedAndItsRawTextIsAClickAway() {
        assertThat(find(".markdown strong").getText()).isEqualTo("done");
        assertThat(find(".markdown td").getCssValue("font-family")).contains("monospace");
        assertThat(find(".markdown pre").getText()).isEqualTo("if paid:\n    refund()");
        assertThat(find(".markdown").getDomProperty("innerText"))
                .contains("3*4*5 = <<3*4*5=60>>60\nSee [the terms](terms.html)", "<b>now</b>", "#### 60");
        assertThat(browser.findElements(By.cssSelector(".markdown :is(a, img, b)")))
                .isEmpty();
        find(".raw summary").click();
        assertThat(find(".raw div").getText()).isEqualTo(REPLY);
    }

    @Test
    void aHeaderWithFiveSectionsBreaksNoWord() {
        assertThat(browser.findElements(By.cssSelector("header nav a")))
                .hasSize(5)
                .allSatisfy(link -> assertThat(link.getSize().height).isLessThan(30));
        assertThat(Integer.parseInt(browser.findElement(By.tagName("html")).getDomProperty("scrollWidth")))
                .isLessThanOrEqualTo(375);
    }

    private WebElement find(String selector) {
        return browser.findElement(By.cssSelector("#trials " + selector));
    }

    private static Response refundedTwice() {
        List<Message> messages = new ArrayList<>(List.of(Message.of(Role.USER, "Refund my hat.")));
        messages.addAll(call("look", 7, "{\"total\":1.50,\"items\":[" + "\"hat\",".repeat(40) + "\"cap\"]}", false));
        messages.addAll(call("refund", 8, "no such order", true));
        messages.addAll(call("refund", 7, "ok", false));
        messages.addAll(call("refund", 7, "ok", false));
        messages.add(Message.of(Role.ASSISTANT, REPLY));
        return Response.of(REPLY)
                .withTranscript(
                        messages,
                        Transcript.read(Message.toValue(messages), null).toolCalls());
    }

    /** All calls have one id, as in some published transcripts. */
    private static List<Message> call(String tool, int order, String result, boolean failed) {
        return List.of(
                Message.of(Role.ASSISTANT, new Part.ToolCall("c", tool, Value.from(Map.of("order", order)), false)),
                Message.from(Value.from(
                        Map.of("role", "tool", "tool_call_id", "c", "content", result, "is_error", failed))));
    }
}
