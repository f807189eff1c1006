package io.trialgate.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Suite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** Browses a run, its trials and a comparison in Chromium. */
class RunPagesIT extends InBrowser {
    private static ShopStore shop;

    @BeforeAll
    static void serve(@TempDir Path folder) throws IOException {
        shop = new ShopStore(folder);
        consoleErrors();
    }

    @AfterAll
    static void close() {
        shop.close();
    }

    @Test
    void aRegressedCaseThatIsSearchedForOpensWithBothOutputs() throws InterruptedException {
        visit(shop.server.address(), "runs/" + shop.bad.id() + "/trials");
        find("[name=q]").sendKeys("q119", Keys.ENTER);
        await(() -> browser.getCurrentUrl().contains("q=q119"));
        assertThat(find(".rows").getText()).contains("regressed", "right: q119", "wrong: q119");
        assertThat(consoleErrors()).isEmpty();
    }

    @Test
    void runsArePickedAndCompared() throws InterruptedException {
        visit(shop.server.address(), "runs/" + shop.bad.id());
        find(".tabs").findElement(By.linkText("Compare")).click();
        find("[value='" + shop.good.id() + "']").click();
        find("#picker button").click();
        await(() -> !findAll("#grid").isEmpty());
        find(".results .case").click();
        assertThat(find(".outputs").getText()).contains("right: q1", "wrong: q1");
        assertThat(consoleErrors()).isEmpty();
    }

    @Test
    void aRunInProgressUpdatesAndKeepsTheReadersPlace() throws Exception {
        Semaphore answers = new Semaphore(30);
        Eval slow = Eval.builder("slow")
                .target(Target.of(task -> {
                    answers.acquire();
                    return "right";
                }))
                .suite(ShopStore.graded(Suite.regression("faq").cases(ShopStore.numbered(40))))
                .build();
        CompletableFuture<Run> running = CompletableFuture.supplyAsync(() -> shop.trialgate.run(slow));
        await(answers::hasQueuedThreads);
        visit(shop.server.address(), "runs/" + shop.trialgate.idOf("latest", "slow") + "/trials");
        assertThat(find(".going").getText()).contains("In progress");
        find("[name=q]").sendKeys("half a wo");
        browser.executeScript("scrollTo(0, 300)");

        answers.release(10);
        running.get();
        await(() -> findAll(".going").isEmpty());
        assertThat(find(".choices").getText()).contains("Passed 40");
        assertThat(find("[name=q]").getDomProperty("value")).isEqualTo("half a wo");
        assertThat((Number) browser.executeScript("return scrollY")).matches(y -> Math.abs(y.intValue() - 300) < 100);
        assertThat(consoleErrors()).isEmpty();
    }
}
