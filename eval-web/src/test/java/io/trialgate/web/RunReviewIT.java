package io.trialgate.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.Response;
import io.trialgate.domain.review.ReviewItem.Choice;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Pile;
import io.trialgate.runtime.ReviewOptions;
import io.trialgate.runtime.Reviews;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reviews a stored run from the pages of {@code view}. */
class RunReviewIT extends InBrowser {
    @TempDir
    static Path folder;

    private final Trialgate trialgate = Trialgate.builder().store(folder).build();
    private final Run run = trialgate.run(Eval.builder("replies")
            .target(Target.of(task -> Response.of("Thank you.")))
            .suite(Suite.regression("tone").cases(Case.of("a", "Hello", "Hi")).grader(Graders.human("Is it polite?")))
            .build());
    private final Reviews reviews = trialgate.reviews(run);
    private WebServer server;

    @BeforeEach
    void serve() throws IOException {
        server = WebServer.start(trialgate, 0);
    }

    @AfterEach
    void close() {
        server.close();
        trialgate.close();
    }

    @Test
    void aDiscardedLabelWhoseReplyWasLostDoesNotCount() throws Exception {
        start("ana", "waiting");
        awaitTrial();
        browser.executeScript("""
                const send = fetch;
                window.fetch = (...request) => send(...request).then(() => { window.fetch = send; throw new Error(); })""");
        find("button[value=pass]").click();
        await(() -> find("#discard").isDisplayed());
        assertThat(trialgate.gate(run).decision()).hasToString("PASS");
        find("#discard").click();
        await(() -> !find("#trouble").isDisplayed());
        assertThat(reviews.labels()).isEmpty();
        assertThat(trialgate.find(run.id()).hasNewerReviews()).isTrue();
        assertThat(trialgate.gate(run).decision()).hasToString("INCONCLUSIVE");
    }

    @Test
    void onlySomeoneElseAdjudicatesADispute() throws Exception {
        label("ana", Choice.PASS);
        label("ben", Choice.FAIL);
        start("ANA", "disputes");
        assertThat(find("main").getText()).contains("ANA is a party to every dispute");
        start("cho", "disputes");
        awaitTrial();
        assertThat(findAll("a")).isEmpty();
        find("button[value=pass]").click();
        await(() -> find("#done").isDisplayed());
        find("#done").click();
        await(() -> !findAll("#standing").isEmpty());
        assertThat(find("#standing").getText()).isEqualTo("0 waiting, 0 disputed, 1 settled");
    }

    @Test
    void aDisputeIsNamedWithTheCommandThatSettlesIt() {
        label("ana", Choice.PASS);
        label("ben", Choice.FAIL);
        visit(server.address(), "runs/" + trialgate.gate(run).id());
        assertThat(find("main").getText()).contains("Disputed: reviewers disagree on 1 trial");
        assertThat(find(".next code").getText()).contains("--adjudicate");
        visit(server.address(), "runs/" + run.id() + "/trials");
        assertThat(find("main").getText()).contains("Disputed by ana, ben");
    }

    private void label(String reviewer, Choice choice) {
        Pile pile = reviews.pile(new ReviewOptions(reviewer));
        pile.label(pile.next("").orElseThrow().key(), choice, "", Duration.ZERO);
    }

    private void start(String reviewer, String what) throws InterruptedException {
        visit(server.address(), "runs/" + run.id() + "/review");
        find("[name=reviewer]").sendKeys(reviewer);
        find("[value=" + what + "]").click();
        find("form button").click();
        await(() -> findAll("#standing").isEmpty());
    }

    private static void awaitTrial() throws InterruptedException {
        await(() -> !findAll("body[aria-busy=false]").isEmpty());
        Thread.sleep(260); // The page ignores an answer that comes sooner.
    }
}
