package io.trialgate.adapters.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Task;
import io.trialgate.domain.gate.Rule;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Approval;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.History;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Trialgate;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;

/** The history of a good run that was revoked, a bad one whose override lapsed, an inconclusive one and an early one. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class HistoryBrowserIT {
    private ChromeDriver browser;
    private volatile Duration skipped = Duration.ZERO;
    private Run good;
    private Run bad;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        Path page = folder.resolve("history.html");
        InstantSource time = () -> Instant.now().plus(skipped);
        try (Trialgate trialgate =
                        Trialgate.builder().clock(time.withZone(ZoneOffset.UTC)).build();
                Writer out = Files.newBufferedWriter(page)) {
            good = trialgate.run(eval("large", Task::text));
            trialgate.releases().promote(good, Approval.by("owner"));
            bad = trialgate.run(eval("small", task -> "no idea"), new RunOptions().label("cheaper"));
            trialgate
                    .releases()
                    .promote(
                            bad,
                            Approval.by("owner")
                                    .override("a demo", Instant.now().plus(Duration.ofHours(1))));
            trialgate.releases().revoke(good.id(), "on-call", "an incident");
            trialgate.run(eval("vague", task -> "undecided"));
            trialgate.run(eval("larger", Task::text), new RunOptions().quick(1).onCallingThread());
            skipped = Duration.ofDays(1);
            History history = trialgate.history();
            history.write(history.timeline("demo", 10), out);
        }
        browser = Chromium.start();
        browser.get(page.toUri().toString());
    }

    @AfterAll
    void quit() {
        browser.quit();
    }

    @Test
    void aClickOnTheDipSaysWhyItFailedWhatChangedAndHowToGoOn() {
        open(2);
        assertThat(find("#run-2").getText())
                .containsSubsequence(
                        "cheaper",
                        "pass rate 0% is below 50%",
                        "The target's model changed from large to small",
                        "Commit",
                        bad.details().commit().orElse("Not known"),
                        "trialgate report " + bad.id(),
                        "trialgate diff " + good.id() + " " + bad.id());
        assertThat(find("#run-1 .body").isDisplayed()).isFalse();
        assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
    }

    @Test
    void eachDecisionHasItsOwnShapeAndTheThresholdIsDrawn() {
        assertThat(List.of("'#run-1'] circle", "'#run-2'] .cross", "'#run-3'] .diamond", "'#run-4'] .hollow circle"))
                .allSatisfy(mark ->
                        assertThat(find(".trend [href=" + mark).isDisplayed()).isTrue());
        assertThat(find(".trend .threshold").getDomAttribute("d")).isEqualTo("M0.0,50.0H100.0");
        assertThat(find("figcaption").getText()).endsWith("against a threshold of 50%");
    }

    @Test
    void aPromotionThatNoLongerHoldsSaysSo() {
        open(2);
        assertThat(find("#run-2").getText()).contains("Expired", "a demo").doesNotContain("Promoted");
        open(1);
        assertThat(find("#run-1").getText())
                .contains("Revoked by on-call: an incident")
                .doesNotContain("Promoted");
        assertThat(browser.findElements(By.cssSelector(".event.pass, .steps b.pass")))
                .isEmpty();
    }

    @Test
    void itFitsAPhone() {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 375, "height", 800, "deviceScaleFactor", 1, "mobile", true));
        browser.executeScript("location.hash = 'run-2'");
        Object width = browser.executeScript("return document.documentElement.scrollWidth");
        browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        assertThat(width).isEqualTo(375L);
    }

    private static Eval eval(String model, Target.Answerer target) {
        return Eval.builder("demo")
                .target(Target.of(target), Identity.of("model", model))
                .suite(Runs.suite(Runs.numbered(100, i -> false)))
                .rule(Rule.passRate().atLeast(0.5))
                .build();
    }

    private void open(int run) {
        find(".trend [href='#run-" + run + "'] .dot").click();
    }

    private WebElement find(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }
}
