package io.trialgate.runtime;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.trialgate.domain.agreement.Alpha;
import io.trialgate.domain.agreement.Level;
import io.trialgate.domain.agreement.Ratings;
import io.trialgate.domain.review.QuestionLabels;
import io.trialgate.domain.review.ReviewQuestion;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.review.ItemRef;
import io.trialgate.runtime.internal.review.ReviewedRun;
import io.trialgate.runtime.internal.review.SheetReader;
import io.trialgate.store.ReviewLog;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** People's labels on one run, as they stand when a method is called. They count once {@link Trialgate#gate} has decided again. Thread-safe. */
public final class Reviews {
    private final ReviewedRun reviewedRun;

    /**
     * Where the pending grades stand, and those of samples.
     *
     * @param waiting pending grades that nobody has labelled, or fewer people than their grader asks for
     * @param disputed grades, pending or sampled, on which people disagree
     * @param settled pending grades on which people agree
     * @param sampled judges' grades on which people agree
     */
    public record Progress(long waiting, long disputed, long settled, long sampled) {}

    /** A judge's grade beside the people's. Both are as the trial would have them, so after any {@code negate}. */
    public record Sampled(ReviewQuestion question, boolean peoplePassed, boolean judgePassed) {}

    /** How many of a sheet's rows were stored, had been stored before, and had no label. */
    public record Imported(int stored, int unchanged, int blank, List<String> warnings) {}

    Reviews(ReviewedRun reviewedRun) {
        this.reviewedRun = reviewedRun;
    }

    /** Chooses a reviewer's trials. */
    public Pile pile(ReviewOptions options) {
        return new Pile(reviewedRun, options.sampler());
    }

    /**
     * Stores the labels in a sheet from {@link Pile#writeCsv} or {@link Pile#writeWorkbook}.
     *
     * @throws InvalidInputException if any row is refused; nothing was stored
     */
    public Imported importSheet(Path file, String reviewer) {
        SheetReader.Result read = new SheetReader(reviewedRun, reviewer).read(file);
        return new Imported(read.stored(), read.unchanged(), read.blank(), read.warnings());
    }

    /** The labels on each question that has any. */
    public Map<ReviewQuestion, QuestionLabels> labels() {
        return Collections.unmodifiableMap(Maps.filterValues(
                reviewedRun.run().reviewLog().all(), each -> !each.labels().isEmpty()));
    }

    /** How far the run's review has come. */
    public Progress progress() {
        ReviewLog log = reviewedRun.run().reviewLog();
        LongAdder waiting = new LongAdder();
        LongAdder disputed = new LongAdder();
        LongAdder settled = new LongAdder();
        LongAdder sampled = new LongAdder();
        ItemRef.scan(reviewedRun.run(), item -> {
            QuestionLabels opinions = log.labelsOf(item.question());
            boolean pending = item.question().pending();
            if (opinions.isDisputed()) {
                disputed.increment();
            } else if (opinions.settled().isPresent()) {
                (pending ? settled : sampled).increment();
            } else if (pending) {
                waiting.increment();
            }
        });
        return new Progress(waiting.sum(), disputed.sum(), settled.sum(), sampled.sum());
    }

    /** The sampled grades of this judge on which people agree, in the order of the cases. */
    public List<Sampled> sample(String grader) {
        ReviewLog log = reviewedRun.run().reviewLog();
        List<Sampled> sample = new ArrayList<>();
        ItemRef.scan(reviewedRun.run(), item -> {
            ReviewQuestion question = item.question();
            if (!question.pending() && question.grader().equals(grader)) {
                log.labelsOf(question)
                        .settled()
                        .ifPresent(people -> sample.add(new Sampled(question, people.passed(), item.passed())));
            }
        });
        return List.copyOf(sample);
    }

    /**
     * How far reviewers agree, by the latest label that each gave without seeing the others.
     *
     * @param grader null if only one has labels; answers to different rubrics are never pooled
     * @throws InvalidInputException if there are no such labels
     */
    public Alpha agreement(@Nullable String grader) {
        Map<String, Ratings> byGrader = new TreeMap<>();
        labels().forEach((question, opinions) -> {
            Ratings ratings = byGrader.computeIfAbsent(question.grader(), unused -> new Ratings(Level.NOMINAL));
            String item = question.row() + " " + question.trial() + " " + question.caseId();
            opinions.independent()
                    .forEach(label -> ratings.add(item, label.reviewer(), Value.of(Words.of(label.answer()))));
        });
        if (byGrader.isEmpty()) {
            throw new InvalidInputException("run " + reviewedRun.run().record().id() + " has no reviews yet");
        } else if (grader == null && byGrader.size() > 1) {
            throw new InvalidInputException(
                    "several graders have labels; choose one with --grader: " + String.join(", ", byGrader.keySet()));
        }
        Ratings chosen =
                byGrader.get(grader == null ? byGrader.keySet().iterator().next() : grader);
        if (chosen == null) {
            throw new InvalidInputException(
                    Words.unknown("reviewed grader", requireNonNull(grader), byGrader.keySet()));
        }
        return chosen.alpha();
    }
}
