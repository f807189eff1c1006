package io.trialgate.web;

import static io.trialgate.web.FakeDesk.asking;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.review.ReviewItem;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;

/** Works the review page by keyboard, in Chromium. */
@Timeout(60)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ReviewPageIT {
    private final ChromeDriver browser = Chromium.start();
    private FakeDesk desk;
    private ReviewServer page;

    @AfterEach
    void close() {
        page.close();
    }

    @AfterAll
    void quit() {
        browser.quit();
    }

    @Test
    void aReviewerLabelsSkipsGoesBackAndFinishes() throws Exception {
        open(asking("a", "qa", "x"), asking("b", "qb", "x"), asking("c", "qc", "x", "y"));
        press("p", "s");
        assertThat(text("item")).contains("qc", "FIRST OUTPUT", "SECOND OUTPUT");
        press("p", "2");
        assertThat(text("end")).contains("1 skipped");
        press("r", "n", "puffs, 1 time", Keys.ENTER, "f", Keys.ARROW_LEFT);
        assertThat(browser.findElement(By.cssSelector("[aria-pressed=true]")).getText())
                .contains("Fail");
        press("p");
        assertThat(text("end")).contains("All labelled");
        assertThat(labels()).containsExactly("a PASS ", "c SECOND ", "b FAIL puffs, 1 time", "b PASS puffs, 1 time");
        assertThat(desk.stored).allMatch(label -> label.spent().toMillis() >= 250);
        press("q");
        page.awaitFinish();
        assertThat(text("end")).contains("Finished");
    }

    @Test
    void aFailedSaveIsShownAndHoldsThePage() throws Exception {
        open(asking("a", "qa", "x"), asking("b", "qb", "x"));
        desk.diskFull = true;
        press("n", "why", Keys.ESCAPE, "f", "s");
        assertThat(text("trouble")).contains("Not saved: the disk is full");
        assertThat(text("item")).contains("qa");
        desk.diskFull = false;
        press(Keys.ENTER);
        assertThat(labels()).containsExactly("a FAIL why");
        assertThat(text("trouble")).isEmpty();

        page.close();
        press("p");
        assertThat(text("trouble")).contains("Not saved: Trialgate does not answer");
        assertThat(text("count")).isEqualTo("1 of 2 labelled");
        browser.findElement(By.id("discard")).click();
    }

    @Test
    void aKeyThatIsStruckTwiceLabelsOneTrial() throws Exception {
        open(asking("a", "qa", "x"), asking("b", "qb", "x"));
        // In the page, at the very moment that the next trial appears, so that a slow machine makes no difference.
        browser.executeScript("""
                new MutationObserver(() => setTimeout(() => document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "p", bubbles: true}))))
                    .observe(document.getElementById("given"), {childList: true})""");
        press("p");
        Thread.sleep(300);
        assertThat(labels()).containsExactly("a PASS ");
    }

    @Test
    void textStaysTextAndNeverWidensThePage() throws Exception {
        String markup = "</p><img src=x onerror=alert(1)><script>alert(1)</script> &amp;";
        open(asking(
                "a",
                List.of(Map.of("role", "<b>", "content", markup)),
                markup + "返金します" + "w".repeat(100_000) + " the end"));
        assertThat(text("given")).contains("<b>", markup);
        assertThat(text("judged")).contains(markup).endsWith("the end");
        assertThat(browser.findElements(By.cssSelector("main img, main script, main b")))
                .isEmpty();
        assertThat(browser.findElements(By.cssSelector("#judged [lang=ja]"))).hasSize(1);
        assertThat(browser.executeScript(
                        "const main = document.querySelector('main'); return main.scrollWidth - main.clientWidth"))
                .isEqualTo(0L);
        assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
    }

    private void open(ReviewItem... items) throws Exception {
        desk = new FakeDesk(items);
        page = desk.serve();
        browser.manage().logs().get("browser");
        browser.get(page.address().toString());
        awaitRest();
    }

    private void press(CharSequence... keys) throws InterruptedException {
        for (CharSequence key : keys) {
            new Actions(browser).pause(Duration.ofMillis(260)).sendKeys(key).perform();
            awaitRest();
        }
    }

    private void awaitRest() throws InterruptedException {
        while (browser.findElements(By.cssSelector("body[aria-busy=false]")).isEmpty()) {
            Thread.sleep(10);
        }
    }

    private String text(String id) {
        return browser.findElement(By.id(id)).getText();
    }

    private List<String> labels() {
        return desk.stored.stream()
                .map(label -> label.key() + " " + label.choice() + " " + label.note())
                .toList();
    }
}
