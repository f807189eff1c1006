package io.trialgate.adapters.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.Response;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import io.trialgate.support.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;

/** Reads the page in headless Chromium, through the driver that {@code -Dchromedriver} names. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BrowserIT {
    private final Runs runs = new Runs();
    private ChromeDriver browser;
    private Path comparison;
    private Path awkward;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        Value messages = Json.parse(
                "[{\"role\": \"user\", \"content\": \"Refund it.\"}, {\"role\": \"assistant\", \"content\": \"It is done.\"}]");
        ToolCall refund = new ToolCall("refund", Value.from(Map.of("order", 7)), Value.of("no such order"), false);
        Suite faq = Runs.suite(Runs.numbered(60, i -> false)).trials(2);
        Suite other = Runs.suite(
                SuiteKind.CAPABILITY,
                "other",
                Case.builder().input("hi").expected("hi").tags("greeting").build());
        Target.Answerer agent = task -> task.text().equals("q41")
                ? Response.of("Refunded").withTranscript(Message.listFrom(messages), List.of(refund))
                : task.text();
        Run before = runs.of(faq, other);
        Run after = runs.trialgate.run(
                Runs.eval(agent, faq, other)
                        .rule(Rule.passRate().atLeast(0.99).suite("faq"))
                        .build(),
                new RunOptions().baseline(before));
        comparison = Files.writeString(folder.resolve("comparison.html"), runs.report(after, "html"));
        awkward = Files.writeString(folder.resolve("awkward.html"), runs.report(runs.awkward(), "html"));

        browser = Chromium.start();
    }

    @AfterAll
    void quit() {
        browser.quit();
    }

    @BeforeEach
    void reset() {
        browser.get("about:blank");
        scripts(true);
        screen(1200);
        scheme("light");
        browser.get(comparison.toUri().toString());
    }

    @AfterEach
    void nothingBrokeOrWasRefused() {
        assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
    }

    @Test
    void theDecisionAndTheTrialsNeedNoScript() {
        scripts(false);
        browser.navigate().refresh();
        assertThat(find("#decision").getText()).startsWith("Fail").contains("pass rate 98.3% is below 99%");
        assertThat(find("svg.rule").getAccessibleName()).isEqualTo("Observed 98.33%; it must be at least 99%");
        assertThat(find("#search").isDisplayed()).isFalse();
        assertThat(rows()).hasSize(121);
    }

    @Test
    void chartsAndRegressionsAreDrawn() {
        assertThat(browser.findElements(By.cssSelector("figure h3")))
                .extracting(WebElement::getText)
                .containsExactly("faq: repeatability", "faq: latency", "other: latency");
        find("nav [href='#regressions']").click();
        assertThat(rows()).hasSize(2);
        assertThat(find("#trials .sides").getText()).containsSubsequence("Baseline", "q41", "This run", "Refunded");
    }

    @Test
    void everyRegressedCaseIsMarkedAndASearchOpensItWithBothOutputs(@TempDir Path folder) throws Exception {
        Suite faq = Runs.suite(Runs.numbered(400, i -> i < 40));
        Run after = runs.trialgate.run(
                Runs.eval(task -> "no idea about " + task.text(), faq).build(),
                new RunOptions().baseline(runs.of(faq)));
        browser.get(Files.writeString(folder.resolve("many.html"), runs.report(after, "html"))
                .toUri()
                .toString());
        find("#regressions a").click();
        assertThat(find("#count").getText()).isEqualTo("360 of 400");
        find("#search").sendKeys("c399");
        assertThat(rows().get(0).getText())
                .containsSubsequence(
                        "regressed", "Baseline", "Output", "q399", "This run", "Output", "no idea about q399");
    }

    @Test
    void aTrialIsFoundAndOpenedByKeyboard() {
        new Actions(browser).sendKeys("/", "SUCH order").perform();
        assertThat(find("#count").getText()).isEqualTo("2 of 121");
        new Actions(browser)
                .sendKeys(Keys.TAB, Keys.TAB, Keys.TAB, Keys.TAB, Keys.ENTER)
                .perform();
        assertThat(rows().get(0).getText())
                .containsSubsequence(
                        "same: found Refunded",
                        "Input",
                        "q41",
                        "Refund it.",
                        "refund {\"order\":7}",
                        "no such order",
                        "It is done.");
    }

    @Test
    void filtersNarrowAndPagesGrow() {
        assertThat(rows()).hasSize(25);
        find("#trials button").click();
        assertThat(rows()).hasSize(121);
        find("#status [value=failing]").click();
        assertThat(rows()).hasSize(2);
        find("#suite [value=other]").click();
        assertThat(rows()).isEmpty();
        browser.navigate().refresh();
        find("#tag [value=greeting]").click();
        assertThat(rows()).hasSize(1);
    }

    @Test
    void aReasonLinksToItsCaseThroughAnyFilter() {
        find("#search").sendKeys("nothing like it");
        find(".cases a").click();
        assertThat(browser.switchTo().activeElement().getText()).contains("c41");
        assertThat(find("#trials details[open]").getText()).contains("Refund it.");
    }

    @Test
    void itFitsAPhone() {
        screen(360);
        for (Path page : List.of(comparison, awkward)) {
            browser.get(page.toUri().toString());
            browser.executeScript("document.querySelectorAll('details').forEach(each => each.open = true)");
            assertThat(browser.executeScript("return document.documentElement.scrollWidth"))
                    .isEqualTo(360L);
        }
    }

    @Test
    void itFollowsTheColourScheme() {
        assertThat(find("body").getCssValue("background-color")).isEqualTo("rgba(253, 252, 250, 1)");
        scheme("dark");
        assertThat(find("body").getCssValue("background-color")).isEqualTo("rgba(21, 22, 24, 1)");
    }

    @Test
    void aModelsMarkupIsShownAsText() {
        browser.get(awkward.toUri().toString());
        assertThat(rows().get(0).getText()).contains(Runs.AWKWARD.get(0));
        assertThat(browser.findElements(By.cssSelector("img, dd :is(a, b, script)")))
                .isEmpty();
    }

    private WebElement find(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    private List<WebElement> rows() {
        return browser.findElements(By.cssSelector("#trials .rows > details:not([hidden])"));
    }

    private void scripts(boolean allowed) {
        browser.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", !allowed));
    }

    private void screen(int width) {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", width < 600));
    }

    private void scheme(String scheme) {
        browser.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    }
}
