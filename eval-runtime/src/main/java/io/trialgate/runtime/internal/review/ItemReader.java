package io.trialgate.runtime.internal.review;

import io.trialgate.domain.Case;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Response;
import io.trialgate.domain.Trial;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.review.ReviewItem.Kind;
import io.trialgate.domain.review.ReviewItem.Part;
import io.trialgate.domain.review.ReviewQuestion;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Briefing;
import io.trialgate.ports.Failure;
import io.trialgate.ports.FinalState;
import io.trialgate.ports.GraderProvider;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.TextFiles;
import io.trialgate.ports.TrialView;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.records.BaselineOutputs;
import io.trialgate.runtime.internal.records.BaselineSource;
import io.trialgate.store.RunResult;
import io.trialgate.store.RunRows;
import io.trialgate.store.StoredBatch;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.grading.GradingInput;
import io.trialgate.support.text.Template;
import io.trialgate.support.transcript.NumberedAttachments;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Reads the text of items, and holds that of one batch at a time. Not thread-safe. */
public final class ItemReader {
    private static final Pointer INPUT = Pointer.parse("/input");
    private static final Pointer CONTEXT = Pointer.parse("/context");
    private static final Pointer RETRIEVED = Pointer.parse("/retrieved");
    private static final Pointer MESSAGES = Pointer.parse("/messages");
    private static final Pointer TOOL_CALLS = Pointer.parse("/tool_calls");

    private final ReviewedRun reviewedRun;
    private final RunRows rows;
    private final Map<String, Optional<BaselineOutputs>> baselines = new HashMap<>();
    private @Nullable StoredBatch batch;
    private int batchNumber;

    public ItemReader(ReviewedRun reviewedRun) {
        this.reviewedRun = reviewedRun;
        this.rows = reviewedRun.run().rowsAsGraded();
    }

    public ItemContent of(ItemRef item) {
        if (batch == null || batchNumber != item.batch()) {
            batch = rows.batch(item.batch());
            batchNumber = item.batch();
        }
        ReviewQuestion question = item.question();
        CaseResult result = batch.result(question.caseId());
        Trial trial = result.trials().get(question.trial() - 1);
        Case testCase = batch.testCase(question.caseId()).orElse(null);
        Response response = batch.evidence(question.caseId(), trial).response();
        if (testCase == null || response == null) {
            return ItemContent.unavailable("its text is not in the store");
        }
        try {
            return content(item, result.label(), grader(question, testCase), graded(question, testCase, response));
        } catch (Failure failure) {
            return ItemContent.unavailable("what its grader read is not in the store: " + failure.getMessage());
        }
    }

    /** What the question's grader was given: for that of a turn, the conversation up to that turn's reply. */
    private static GradingInput graded(ReviewQuestion question, Case testCase, Response response) throws Failure {
        GradingInput whole = new GradingInput(testCase, response);
        OptionalInt turn = testCase.script().turnOf(question.grader());
        return turn.isEmpty()
                ? whole
                : whole.atTurn(turn.getAsInt(), FinalState.NONE)
                        .orElseThrow(() -> Failure.grader("the conversation had ended before that turn"));
    }

    private ItemContent content(ItemRef item, CaseLabel label, Value grader, GradingInput input) throws Failure {
        String type = grader.get("type").text();
        GraderProvider provider = reviewedRun
                .plugins()
                .find(GraderProvider.class, type)
                .orElseThrow(() -> new InvalidInputException(
                        Plugins.needs("reviewing the grades of '" + type + "'", GraderProvider.class, type)));
        Briefing briefing = provider.briefing(grader);
        TrialView view = ConfiguredGrader.viewOf(input, provider, grader);
        Value actual = view.actual();
        List<Part> parts = new ArrayList<>();
        List<Message> earlier = view.earlierMessages();
        addIfAny(parts, Kind.INPUT, earlier.isEmpty() ? view.at(INPUT) : Message.toValue(earlier));
        Briefing.Shown shown = briefing.shown();
        sources(shown, view).forEach(sources -> addIfAny(parts, Kind.SOURCES, sources));
        if (shown == Briefing.Shown.KEY_AS_RIVAL || shown == Briefing.Shown.BASELINE_AS_RIVAL) {
            Value rival = shown == Briefing.Shown.KEY_AS_RIVAL ? view.expected() : baselineOutput(item, label);
            parts.add(new Part(Kind.OUTPUT, item.isSwapped() ? rival : actual));
            parts.add(new Part(Kind.OUTPUT, item.isSwapped() ? actual : rival));
        } else {
            parts.add(new Part(Kind.OUTPUT, actual));
        }
        if (shown == Briefing.Shown.EVERYTHING || shown == Briefing.Shown.CONTEXT_AND_KEY) {
            addIfAny(parts, Kind.REFERENCE, view.expectedIfAny());
        }
        if (shown == Briefing.Shown.EVERYTHING) {
            addTranscript(parts, view, actual);
        }
        NumberedAttachments attachments = NumberedAttachments.of(view);
        parts.replaceAll(part -> new Part(part.kind(), attachments.takeFrom(part.content())));
        for (Attachment attachment : attachments.all()) {
            requireIntact(attachment);
        }
        return new ItemContent(
                Template.compile(briefing.rubric()).fill(view),
                parts,
                attachments.all(),
                grader.get("negate").isTrue(),
                item.isSwapped(),
                briefing.reviewers());
    }

    private static void requireIntact(Attachment attachment) throws Failure {
        try {
            attachment.writeTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw Failure.grader("the attachment " + attachment + " cannot be read, as " + TextFiles.cause(e));
        }
    }

    /** Adds the transcript and the tool calls, but not the system prompt, which would tell which build it is. */
    private static void addTranscript(List<Part> parts, TrialView view, Value actual) {
        List<Value> turns = view.at(MESSAGES).items().stream()
                .filter(message -> !Message.from(message).role().isInstruction())
                .toList();
        int shown = Math.max(1, view.earlierMessages().size()) + 1;
        if (turns.size() > shown && !actual.equals(view.at(MESSAGES))) {
            parts.add(new Part(Kind.TRANSCRIPT, Value.list(turns)));
        }
        Value calls = view.at(TOOL_CALLS);
        if (!calls.items().isEmpty() && !actual.equals(calls)) {
            parts.add(new Part(Kind.TOOL_CALLS, calls));
        }
    }

    private static List<Value> sources(Briefing.Shown shown, TrialView view) throws Failure {
        return switch (shown) {
            case EVERYTHING -> List.of(view.at(CONTEXT), view.at(RETRIEVED));
            case SOURCES -> List.of(view.at(view.at(RETRIEVED).isAbsent() ? CONTEXT : RETRIEVED));
            case NOTHING_MORE -> List.of();
            case KEY_AS_SOURCES -> List.of(view.expectedIfAny());
            case CONTEXT_AND_KEY, KEY_AS_RIVAL, BASELINE_AS_RIVAL -> List.of(view.at(CONTEXT));
        };
    }

    /** The output in the baseline that the judge saw, even if the run was later compared with another. */
    private Value baselineOutput(ItemRef item, CaseLabel label) throws Failure {
        ReviewQuestion question = item.question();
        String id =
                reviewedRun.run().resultOf(question).map(RunResult::baseline).orElse("");
        return baselines
                .computeIfAbsent(
                        id,
                        unused -> reviewedRun
                                .runStore()
                                .runs(id::equals)
                                .findFirst()
                                .map(BaselineSource::of)
                                .map(BaselineOutputs::new))
                .orElseThrow(() -> Failure.grader("its baseline is unknown or gone"))
                .of(question.suite(), label, question.trial());
    }

    /** The options of the question's grader, which is the suite's, the case's own or a turn's. */
    private Value grader(ReviewQuestion question, Case testCase) throws Failure {
        Value evaluator = reviewedRun.run().record().manifest().evaluator();
        List<Value> graders = new ArrayList<>(
                evaluator.get("suites").get(question.suite()).get("graders").items());
        testCase.allGraders().forEach(own -> graders.add(described(own.value())));
        return Optional.ofNullable(CaseGraders.byName(graders).get(question.grader()))
                .orElseThrow(() -> Failure.grader("there is no grader " + Words.quote(question.grader())));
    }

    /** A case's own grader is stored as it was written, so with the name of a rubric's file and not its text. */
    private static Value described(Value written) {
        if (written.isText()) {
            return Value.object().put("type", written).build();
        }
        Value file = written.get("rubric_file");
        return file.isAbsent()
                ? written
                : written.toBuilder()
                        .put("rubric", "See the rubric in " + file.text())
                        .build();
    }

    private static void addIfAny(List<Part> parts, Kind kind, Value content) {
        if (!content.isAbsent()) {
            parts.add(new Part(kind, content));
        }
    }
}
