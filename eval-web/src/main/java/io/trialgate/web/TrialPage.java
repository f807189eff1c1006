package io.trialgate.web;

import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.value.Words;
import io.trialgate.pages.Links;
import io.trialgate.pages.TrialHtml;
import io.trialgate.runtime.CaseDetail;
import io.trialgate.runtime.Neighbours;
import io.trialgate.runtime.Queries;
import io.trialgate.runtime.Run;
import io.trialgate.support.page.Passage;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One trial with nothing cut, and its attachments. */
record TrialPage(Queries queries, Links links, Run run, CaseDetail detail, TrialRecord trial) {
    static TrialPage of(Queries queries, Request request) {
        String id = request.get("run");
        Run run = request.run(queries);
        CaseDetail detail = queries.caseOf(id, request.get("suite"), request.get("case"))
                .orElseThrow(() -> new NotFoundException(
                        "this run has no case " + Words.quote(request.get("suite") + "/" + request.get("case"))));
        int number = request.number("trial");
        TrialRecord trial =
                detail.trial(number).orElseThrow(() -> new NotFoundException("this case has no trial " + number));
        return new TrialPage(queries, request.links(), run, detail, trial);
    }

    @SuppressWarnings("NullAway") // A template takes null for no interceptor.
    Reply page() {
        Neighbours failing = queries.neighbours(run.id(), trial, Status::isFailure);
        return Shell.ofRun(links, run.manifest().eval(), run.id(), "Trials")
                .crumb(trial.name(), address(run.id(), trial))
                .style("trial.css")
                .around(html -> JtetrialGenerated.render(html, null, this, new TrialHtml(this::download), failing));
    }

    /** Whatever it is, it is sent as bytes to save, so that no browser opens or runs it here. */
    Reply attachment(String sha256) throws IOException {
        Attachment attachment = TrialHtml.attachments(trial)
                .filter(each -> each.sha256().equals(sha256))
                .findFirst()
                .orElseThrow(() -> new NotFoundException("this trial shows no such attachment"));
        return Reply.bytes("application/octet-stream", attachment.bytes());
    }

    /** The baseline's trial to set beside this one: one that passed, if any did. */
    Optional<TrialRecord> baseline() {
        return detail.baseline().stream()
                .filter(each -> each.status() == Status.PASSED)
                .findFirst()
                .or(() -> detail.baseline().stream().findFirst());
    }

    long passedInBaseline() {
        return detail.baseline().stream()
                .filter(each -> each.status() == Status.PASSED)
                .count();
    }

    @Nullable
    String address(String runId, TrialRecord other) {
        return links.trial(
                runId, other.suite(), other.label().id(), other.trial().number());
    }

    @Nullable
    String address(Optional<Neighbours.Place> place) {
        return place.map(each -> links.trial(run.id(), each.suite(), each.caseId(), each.number()))
                .orElse(null);
    }

    static String verdict(TrialRecord trial) {
        return trial.isUngraded() ? "Ungraded" : Passage.labelOf(Words.of(trial.status()));
    }

    private @Nullable String download(Attachment attachment) {
        return links.to("/runs/" + URLEncoder.encode(run.id(), StandardCharsets.UTF_8) + "/attachment"
                + Links.query(
                        "suite",
                        trial.suite(),
                        "case",
                        trial.label().id(),
                        "trial",
                        Integer.toString(trial.trial().number()),
                        "sha256",
                        attachment.sha256()));
    }
}
