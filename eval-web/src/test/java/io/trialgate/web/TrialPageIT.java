package io.trialgate.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.message.Attachment;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Tool;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.openqa.selenium.WebElement;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TrialPageIT extends InBrowser {
    private static final Attachment PDF = Attachment.of("%PDF-1.4\n%%EOF\n".getBytes(UTF_8));
    private static final String LONG = "word ".repeat(4000) + "end";

    private final Trialgate trialgate = Trialgate.builder().build();
    private WebServer server;
    private Run run;

    @BeforeAll
    void start() throws IOException {
        Run before = trialgate.run(eval(Target.agent((task, attempt) -> "yes")));
        Target worse = Target.agent((task, attempt) -> {
            if (task.text().equals("fine")) {
                return "yes";
            }
            attempt.call("look", Map.of());
            attempt.call("wipe", Map.of());
            return "no";
        });
        run = trialgate.run(eval(worse), new RunOptions().baseline(before));
        server = WebServer.start(trialgate, 0);
    }

    @AfterAll
    void stop() {
        server.close();
        trialgate.close();
    }

    @Test
    void aViolationLeadsToItsRefusedCallInAnUncutTimeline() {
        open("trial?suite=open&case=a%26b");
        assertThat(find(".lead").getText()).containsSubsequence("a&b", "Failed", "forbidden tool", "regressed");
        assertThat(findAll("#timeline dt"))
                .extracting(WebElement::getText)
                .containsExactly("Call 1", "Result", "Call 2", "Refused");
        assertThat(find("#timeline .result dd").getDomProperty("textContent")).isEqualTo(LONG);
        find("#grades .jump a").click();
        assertThat(find("#call-2:target").getText()).contains("Violation: forbidden tool");
        assertThat(find(".sides").getText()).containsSubsequence("Baseline", "2 of 2 passed", "yes", "This run", "no");
        assertThat(consoleErrors()).isEmpty();
    }

    @Test
    void itLeadsToItsOtherTrialsAndToTheFailuresAroundIt() {
        open("trial?suite=open&case=a%26b");
        assertThat(find("[rel=prev]").getDomAttribute("href")).isNull();
        findAll(".siblings a").get(1).click();
        find("[rel=next]").click();
        assertThat(find(".lead .case").getText()).isEqualTo("closed/secret");
        find("[rel=prev]").click();
        assertThat(find(".lead .case").getText()).isEqualTo("open/a&b, trial 2 of 2");
    }

    @Test
    void anAttachmentIsOnlySaved() throws IOException {
        open("trial?suite=open&case=a%26b");
        HttpURLConnection download = get(find("a[download]").getDomProperty("href"));
        assertThat(download.getContentType()).isEqualTo("application/octet-stream");
        assertThat(download.getInputStream()).hasBinaryContent(PDF.bytes());
    }

    @Test
    void whatIsWithheldOrMissingIsNotServed() throws IOException {
        open("trial?suite=closed&case=secret");
        assertThat(browser.getPageSource()).contains("restricted").doesNotContain("walrus", "wipe", PDF.fileName());
        for (String path : List.of(
                "attachment?suite=closed&case=secret&sha256=" + PDF.sha256(),
                "trial?suite=open&case=none",
                "trial?suite=open&case=fine&trial=3")) {
            assertThat(get(server.address() + "runs/" + run.id() + "/" + path).getResponseCode())
                    .isEqualTo(404);
        }
    }

    private void open(String path) {
        consoleErrors();
        visit(server.address(), "runs/" + run.id() + "/" + path);
    }

    private static HttpURLConnection get(String address) throws IOException {
        return (HttpURLConnection) URI.create(address).toURL().openConnection();
    }

    private static Eval eval(Target target) {
        return Eval.builder("demo")
                .target(target, Identity.of("git", "1"))
                .tool(Tool.read("look", "Looks.").result(LONG))
                .tool(Tool.write("wipe", "Wipes."))
                .suite(suite("open", withPdf("a&b", "Look."), Case.of("fine", "fine", "yes"))
                        .trials(2))
                .suite(suite("closed", withPdf("secret", "walrus")).sensitivity("confidential"))
                .build();
    }

    private static Case withPdf(String id, String input) {
        return Case.builder()
                .id(id)
                .input(input)
                .expected("yes")
                .attachment(PDF)
                .build();
    }

    private static Suite suite(String name, Case... cases) {
        return Suite.regression(name)
                .cases(cases)
                .with("allowed_tools", List.of("look"))
                .grader(
                        "yes",
                        "1",
                        trial -> trial.actual().text().equals("yes") ? Grade.pass() : Grade.fail("it is not yes"));
    }
}
