package io.trialgate.web;

import static io.trialgate.web.FakeDesk.asking;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.review.ReviewItem;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** Works the review page by keyboard, in Chromium. */
class ReviewPageIT extends InBrowser {
    private FakeDesk desk;
    private ReviewServer page;

    @AfterEach
    void close() {
        page.close();
    }

    @Test
    void aReviewerLabelsSkipsGoesBackAndFinishes() throws Exception {
        open(asking("a", "qa", "x"), asking("b", "qb", "x"), asking("c", "qc", "x", "y"));
        press("p\n", "s\n");
        assertThat(text("item")).contains("qc", "FIRST OUTPUT", "SECOND OUTPUT");
        press("2\n");
        assertThat(text("end")).contains("1 skipped");
        press("r\n", "n", "puffs, 1 time", Keys.ENTER, "f\n", Keys.ARROW_LEFT);
        assertThat(browser.findElement(By.cssSelector("[aria-pressed=true]")).getText())
                .contains("Fail");
        press("p\n");
        assertThat(text("end")).contains("All labelled");
        assertThat(labels()).containsExactly("a PASS ", "c SECOND ", "b FAIL puffs, 1 time", "b PASS puffs, 1 time");
        assertThat(desk.stored).allMatch(label -> label.spent().toMillis() >= 250);
        press("q\n");
        page.awaitFinish();
        assertThat(text("end")).contains("Finished");
    }

    @Test
    void aFailedSaveIsShownAndHoldsThePage() throws Exception {
        open(asking("a", "qa", "x"), asking("b", "qb", "x"));
        desk.diskFull = true;
        press("n", "why", Keys.ESCAPE, "f\n", "s\n");
        assertThat(text("trouble")).contains("Not saved: the disk is full");
        assertThat(text("item")).contains("qa");
        desk.diskFull = false;
        press(Keys.ENTER);
        assertThat(labels()).containsExactly("a FAIL why");
        assertThat(text("trouble")).isEmpty();

        page.close();
        press("p\n");
        assertThat(text("trouble")).contains("Not saved: Trialgate does not answer");
        assertThat(text("count")).isEqualTo("1 of 2 labelled");
        find("#discard").click();
        awaitRest();
        assertThat(text("trouble")).contains("Not discarded");
    }

    @Test
    void aKeyThatIsStruckTwiceLabelsOneTrial() throws Exception {
        open(asking("a", "qa", "x"), asking("b", "qb", "x"));
        // In the page, at the very moment that the next trial appears, so that a slow machine makes no difference.
        browser.executeScript("""
                new MutationObserver(() => setTimeout(() => document.querySelector("[value=pass]").click()))
                    .observe(document.getElementById("given"), {childList: true})""");
        press("p\n");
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

    @Test
    void notesAndEarlierLabelsOutlastKeepAndAReload() throws Exception {
        open(asking("a", "qa", "x"), asking("b", "qb", "x"));
        press("p\n", "half a thought");
        reload();
        assertThat(find("#note").getDomProperty("value")).isEqualTo("half a thought");
        press(Keys.ARROW_LEFT, "kept", Keys.ENTER, Keys.ARROW_RIGHT, Keys.ARROW_LEFT, "and more");
        reload();
        press("f\n", "f\n");
        assertThat(labels())
                .containsExactly(
                        "a PASS ",
                        "a PASS kept",
                        "a PASS kept and more",
                        "a FAIL kept and more",
                        "b FAIL half a thought");
    }

    @Test
    void aSentenceTypedWithoutNGoesIntoTheNoteHoweverSlowly() throws Exception {
        open(asking("a", "qa", "x"), asking("b", "qb", "x"));
        press("f", "p", "s", " is low; poor stuff");
        assertThat(find("#note").getDomProperty("value")).isEqualTo("fps is low; poor stuff");
        assertThat(labels()).isEmpty();
    }

    @Test
    void keysWorkInOtherLayoutsAndNeverWhileComposing() throws Exception {
        open(asking("a", "qa", "x"), asking("b", "qb", "x", "y"), asking("c", "qc", "x"));
        strike(Map.of("key", "f", "code", "KeyF", "keyCode", 229));
        strike(Map.of("key", "з", "code", "KeyP"));
        strike(Map.of("key", "é", "code", "Digit2"));
        strike(Map.of("key", "f", "code", "KeyF", "isComposing", true));
        strike(Map.of("key", "p", "code", "KeyR"));
        assertThat(labels()).containsExactly("a PASS ", "b SECOND ", "c PASS ");
    }

    @Test
    void theEnterThatConfirmsJapaneseInputStaysInTheNote() throws Exception {
        open(asking("a", "qa", "x"), asking("b", "qb", "x"));
        press("n");
        browser.executeCdpCommand(
                "Input.imeSetComposition", Map.of("text", "へんきん", "selectionStart", 4, "selectionEnd", 4));
        browser.executeCdpCommand(
                "Input.dispatchKeyEvent", Map.of("type", "rawKeyDown", "key", "Enter", "windowsVirtualKeyCode", 229));
        browser.executeCdpCommand("Input.insertText", Map.of("text", "返金"));
        assertThat(browser.switchTo().activeElement()).isEqualTo(find("#note"));

        press(Keys.ENTER, "f\n");
        assertThat(labels()).containsExactly("a FAIL 返金");
    }

    private void strike(Map<String, Object> key) throws InterruptedException {
        browser.executeScript(
                "document.body.dispatchEvent(new KeyboardEvent('keydown', {bubbles: true, ...arguments[0]}))", key);
        press(Keys.ENTER);
    }

    private void reload() throws InterruptedException {
        browser.navigate().refresh();
        awaitRest();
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
