package io.trialgate.web;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import org.junit.jupiter.api.Timeout;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.logging.LogEntry;

/** The base of the tests that drive pages. All of them share one Chromium, since it is slow to start. */
@Timeout(90)
abstract class InBrowser {
    static final ChromeDriver browser = Chromium.start();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(browser::quit));
    }

    /** Opens a path under a server's address, such as {@code runs/ID}. */
    static void visit(URI address, String path) {
        browser.get(address + path);
    }

    static WebElement find(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    static List<WebElement> findAll(String selector) {
        return browser.findElements(By.cssSelector(selector));
    }

    /** Waits until this is true, or the test's time is up. */
    static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(Duration.ofMillis(25).toMillis());
        }
    }

    /** What the console has reported since it was last asked, such as a breach of the content security policy. */
    static List<String> consoleErrors() {
        return browser.manage().logs().get("browser").getAll().stream()
                .filter(entry -> entry.getLevel().equals(Level.SEVERE))
                .map(LogEntry::getMessage)
                .toList();
    }
}
