package io.trialgate.adapters.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Task;
import io.trialgate.runtime.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;

/** Reads a comparison's page in headless Chromium. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ComparisonBrowserIT {
    private final Runs runs = new Runs();
    private ChromeDriver browser;
    private Path plain;
    private Path awkward;

    @BeforeAll
    void start(@TempDir Path folder) throws IOException {
        Suite faq = Runs.suite(Runs.numbered(60, i -> false));
        plain = Files.writeString(
                folder.resolve("plain.html"),
                runs.comparison(
                        "html",
                        runs.variant("right", Task::text, faq),
                        runs.variant("weak", task -> task.text().equals("q41") ? "no idea" : task.text(), faq)));
        awkward = Files.writeString(folder.resolve("awkward.html"), runs.comparison("html", runs.awkwardVariants()));
        browser = Chromium.start();
    }

    @AfterEach
    void nothingWasRefusedOrThrown() {
        assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
    }

    @AfterAll
    void quit() {
        browser.quit();
    }

    @Test
    void aCellOpensItsOutputAndACaseOpensEveryVariants() {
        open(plain, 1200, true);
        assertThat(find("#case-1").isDisplayed()).isFalse();
        find(".results .fail").click();
        assertThat(find("#case-1").getText())
                .contains("q41", "no idea", "same: found no idea")
                .doesNotContain("right");
        find(".results .case").click();
        assertThat(find("#case-1").getText()).contains("right", "weak");
        find(".results .case").click();
        assertThat(find("#case-1").isDisplayed()).isFalse();
    }

    @Test
    void aCellOpensWithNoScriptToo() {
        open(plain, 1200, false);
        assertThat(rows()).hasSize(60);
        find(".results .fail").click();
        assertThat(find("#case-1").getText()).contains("same: found no idea");
    }

    @Test
    void pagesGrowAndASearchNarrows() {
        open(plain, 1200, true);
        assertThat(rows()).hasSize(25);
        find("#more").click();
        assertThat(rows()).hasSize(60);
        find("#search").sendKeys("NO idea");
        assertThat(rows()).hasSize(1);
    }

    @Test
    void awkwardTextIsTextAndFitsAPhone() {
        open(awkward, 360, true);
        browser.executeScript("document.querySelectorAll('.results .case').forEach(each => each.click())");
        assertThat(find("#grid").getText()).contains(Runs.AWKWARD.get(0));
        assertThat(browser.findElements(By.cssSelector("img, dd :is(a, b, script), bdi *")))
                .isEmpty();
        assertThat(browser.executeScript("return document.documentElement.scrollWidth"))
                .isEqualTo(360L);
    }

    private void open(Path page, int width, boolean scripts) {
        browser.get("about:blank");
        browser.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", !scripts));
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", width < 600));
        browser.get(page.toUri().toString());
    }

    private WebElement find(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    private List<WebElement> rows() {
        return browser.findElements(By.cssSelector(".results:not([hidden])"));
    }
}
