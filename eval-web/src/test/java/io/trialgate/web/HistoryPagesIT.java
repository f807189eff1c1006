package io.trialgate.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Approval;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Suite;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

/** An eval's history, a case across its runs, and the promotions. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class HistoryPagesIT extends InBrowser {
    private ShopStore shop;

    @BeforeAll
    void serve(@TempDir Path folder) throws IOException {
        shop = new ShopStore(folder);
    }

    @AfterAll
    void stop() {
        shop.close();
    }

    @AfterEach
    void nothingWasRefused() {
        assertThat(consoleErrors()).isEmpty();
    }

    @Test
    void theDipLeadsToItsRunAndTickedRunsToTheirComparison() throws InterruptedException {
        visit(shop.server.address(), "evals/shop");
        find(".trend [href='#run-2'] .dot").click();
        assertThat(find("#run-2").getText()).contains(ShopStore.MARKUP, "The target's build changed from 1 to 2");
        assertThat(address("Regressed cases")).endsWith("/runs/" + shop.bad.id() + "/trials?status=regressed");
        findAll(".steps input").forEach(WebElement::click);
        find("#ticked button").click();
        await(() -> String.valueOf(browser.getCurrentUrl()).contains("/compare"));
        assertThat(browser.getCurrentUrl()).endsWith("/compare?run=" + shop.bad.id() + "&run=" + shop.good.id());
    }

    @Test
    void aCaseShowsWhereItBeganToFailAndNoWithheldText() {
        visit(shop.server.address(), "evals/shop/case?suite=faq&case=c1");
        assertThat(find("main").getText())
                .containsSubsequence("failed in 1 of the 2 runs", "q1", "Began to fail", "wrong: q1", "right: q1");
        assertThat(find(".events .mark").getDomAttribute("href"))
                .endsWith(shop.bad.id() + "/trial?suite=faq&case=c1&trial=1");
        for (String withheld : new String[] {"suite=unseen&case=h", "suite=personal&case=p"}) {
            visit(shop.server.address(), "evals/shop/case?" + withheld);
            assertThat(browser.getPageSource()).contains("Began to fail").doesNotContain("hidden-");
        }
    }

    @Test
    void aChangeIsFoundAcrossTheEndOfAPage() {
        for (int i = 1; i <= 51; i++) {
            shop.trialgate.run(tiny("long", i == 1 ? "1" : "2", i <= 31 ? "right" : "wrong"));
        }
        visit(shop.server.address(), "evals/long");
        assertThat(findAll(".steps > li")).hasSize(50);
        assertThat(find("#run-2").getText()).contains("build changed from 1 to 2");
        browser.get(String.valueOf(find("[rel=next]").getDomProperty("href")));
        assertThat(findAll(".steps > li"))
                .extracting(each -> each.getDomAttribute("id"))
                .containsExactly("run-1");
        visit(shop.server.address(), "evals/long/case?suite=faq&case=c");
        assertThat(find(".events li:last-child").getText()).contains("Began to fail", "Its content changed");
    }

    @Test
    void aPromotionShowsItsLineageAndItsRevocation() {
        Run production = shop.trialgate.run(tiny("tiny", "good", "right"));
        shop.trialgate.releases().promote(production, Approval.by("owner"));
        Eval failing = Eval.builder("tiny")
                .target(Target.of(task -> "wrong"), Identity.of("build", "bad"))
                .suite(ShopStore.graded(Suite.regression("faq").cases(Case.of("c", "right", "right"))))
                .build();
        Run earlier = shop.trialgate.run(failing);
        Run run = shop.trialgate.run(failing);
        shop.trialgate
                .releases()
                .promote(
                        run,
                        Approval.by("owner").override("a demo", Instant.now().plus(Duration.ofHours(1))));
        shop.trialgate.releases().revoke(run.id(), "on-call", "an incident");
        visit(shop.server.address(), "promotions");
        assertThat(find(".events").getText())
                .containsSubsequence("REVOCATION", "an incident", "REVOKED", "a demo", "PROMOTED");
        browser.get(String.valueOf(find(".events li:nth-child(2) a").getDomProperty("href")));
        assertThat(find("main").getText())
                .containsSubsequence(
                        "Revoked",
                        "owner approved",
                        "on-call",
                        "a demo",
                        run.id(),
                        production.id(),
                        "1 regressed case of faq",
                        earlier.id(),
                        run.manifest().digest());
        assertThat(address("1 regressed case of faq")).endsWith("/compare?run=" + production.id() + "&run=" + run.id());
    }

    /** One case, which passes if its input is "right". */
    private static Eval tiny(String name, String build, String input) {
        return Eval.builder(name)
                .target(Target.of(task -> task.text()), Identity.of("build", build))
                .suite(ShopStore.graded(Suite.regression("faq").cases(Case.of("c", input, "right"))))
                .build();
    }

    private static String address(String linkText) {
        return String.valueOf(browser.findElement(By.linkText(linkText)).getDomAttribute("href"));
    }
}
