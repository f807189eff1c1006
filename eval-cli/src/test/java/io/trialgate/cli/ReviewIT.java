package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import java.awt.image.BufferedImage;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** From a run that waits for a person to a decision, through the page in headless Chromium. */
@Timeout(120)
class ReviewIT {
    private final ChromeDriver browser = new ChromeDriver(
            new ChromeDriverService.Builder()
                    .usingDriverExecutable(new File(System.getProperty("chromedriver")))
                    .build(),
            new ChromeOptions()
                    .addArguments("--headless", "--disable-background-networking", "--disable-component-update")
                    .addArguments(
                            System.getProperty("user.name").equals("root") ? List.of("--no-sandbox") : List.of()));

    @AfterEach
    void quit() {
        browser.quit();
    }

    @Test
    void labelsGivenByKeyboardChangeTheDecision(@TempDir Path folder) throws Exception {
        Path store = folder.resolve("store");
        assertThat(Reviewing.runWaitingTrials(folder, 3).exit()).isEqualTo(Exit.INCONCLUSIVE);
        try (Reviewing review = Reviewing.start(store)) {
            browser.get(review.address().toString());
            press("p\n");
        }
        assertThat(Typed.command(store, false, "gate").exit()).isEqualTo(Exit.INCONCLUSIVE);

        try (Reviewing review = Reviewing.start(store)) {
            browser.get(review.address().toString());
            assertThat(awaitPage())
                    .contains("as tester", "1 of 3", "Is the input even?")
                    .doesNotContain("recorded");
            press("f\n", "f\n");
            assertThat(awaitPage()).contains("All labelled");
            assertThat(Typed.command(store, false, "gate").exit()).isEqualTo(Exit.NO);

            press(Keys.ARROW_LEFT, "n", "on second thought", Keys.ENTER, "p\n", "q\n");
            assertThat(awaitPage()).contains("Finished", "3 of 3");
            assertThat(review.process().waitFor()).isEqualTo(Exit.DONE);
        }
        Typed gate = Typed.command(store, false, "gate", "--json");
        assertThat(gate.json().get("decision").text()).isEqualTo("pass");
        assertThat(gate.json().at("/suites/answers/trials/passed")).isEqualTo(Value.of(2));
        assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
    }

    @Test
    void anImageIsShownAndAPdfIsOnlyOffered(@TempDir Path folder) throws Exception {
        Album album = new Album(folder);
        ImageIO.write(
                new BufferedImage(30, 20, BufferedImage.TYPE_INT_RGB),
                "png",
                folder.resolve("a.png").toFile());
        album.write("b.pdf", "%PDF-1.7");
        album.eval(
                "target: {type: recorded}\nsuites: [{name: s, graders: [{type: human, rubric: Apt}], cases: [{input: q, output: o, attachments: [a.png, b.pdf]}]}]");
        album.type(Exit.INCONCLUSIVE, "run @eval.yaml");
        try (Reviewing review = Reviewing.start(folder.resolve("store"))) {
            browser.get(review.address().toString());
            assertThat(awaitPage()).contains(".png, 1 kB", ".pdf, 1 kB");
            assertThat(browser.findElements(By.cssSelector("img, embed, object, iframe")).stream()
                            .map(each -> each.getDomProperty("naturalWidth")))
                    .containsExactly("30");
            assertThat(browser.findElements(By.cssSelector("a[download]"))).hasSize(2);
        }
        assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
    }

    /** At a person's pace, since the page ignores an answer that comes too soon to have been meant. */
    private void press(CharSequence... keys) throws InterruptedException {
        for (CharSequence key : keys) {
            awaitPage();
            new Actions(browser).pause(Duration.ofMillis(260)).sendKeys(key).perform();
        }
        awaitPage();
    }

    private String awaitPage() throws InterruptedException {
        By atRest = By.cssSelector("body[aria-busy=false]");
        while (browser.findElements(atRest).isEmpty()) {
            Thread.sleep(10);
        }
        return browser.findElement(atRest).getText();
    }
}
