package io.trialgate.runtime.internal.trial;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Judge;
import io.trialgate.ports.Model;
import io.trialgate.runtime.internal.call.Redactor;
import io.trialgate.runtime.internal.records.BaselineOutputs;
import io.trialgate.store.ReplyCache;
import io.trialgate.support.grading.GradingContext;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a segment offers graders: judges through the cache, and the baseline's outputs. Thread-safe. */
public final class Judging {
    /** After so many, of a judge or of the target, a segment stops. */
    public static final int OUTAGES_IN_A_ROW = 30;

    public static final String REVISIONS = "judge_revisions";

    private final Redactor redactor;
    private final @Nullable ReplyCache cache;
    private final @Nullable BaselineOutputs baseline;
    private final AtomicInteger outages = new AtomicInteger();

    public Judging(Redactor redactor, @Nullable ReplyCache cache, @Nullable BaselineOutputs baseline) {
        this.redactor = redactor;
        this.cache = cache;
        this.baseline = baseline;
    }

    Hearing begin(PendingTrial work, Consumer<String> stopRun) {
        return new Hearing(work, stopRun);
    }

    public static Evidence withoutRevisions(Evidence evidence) {
        return evidence.notes().get(REVISIONS).isMissing()
                ? evidence
                : new Evidence(
                        evidence.response(),
                        evidence.faults(),
                        Value.from(Maps.filterKeys(evidence.notes().fields(), key -> !key.equals(REVISIONS))));
    }

    /** The grading of one trial. */
    final class Hearing implements GradingContext {
        private final PendingTrial work;
        private final Consumer<String> stopRun;
        private final Map<ReplyCache.Key, Model.Reply> fresh = new HashMap<>();
        private final Set<String> revisions = new TreeSet<>();

        private Hearing(PendingTrial work, Consumer<String> stopRun) {
            this.work = work;
            this.stopRun = stopRun;
        }

        @Override
        public Model.Reply ask(Judge judge, Model.Request request) throws Failure, InterruptedException {
            ReplyCache.Key key = work.cacheKey(judge.description(), request);
            Model.Reply reply = cache == null || !work.mayBeCached()
                    ? null
                    : cache.get(key).map(ReplyCache.Entry::reply).orElse(null);
            if (reply == null) {
                reply = call(judge, request);
                fresh.put(key, reply);
            }
            revisions.add(Words.shorten(requireNonNullElse(reply.revision(), "unknown"), 200));
            return reply;
        }

        @Override
        public Value baselineOutput() throws Failure {
            return baseline == null
                    ? GradingContext.super.baselineOutput()
                    : baseline.of(
                            work.suite().name(), work.label(), work.earlier().number());
        }

        /** Returns the evidence with the models that judged it. A reply that was no verdict is never cached, or no resume could cure it. */
        Evidence end(Trial trial, Evidence evidence) {
            if (revisions.isEmpty()) {
                return evidence;
            }
            if (cache != null
                    && work.mayBeCached()
                    && trial.grades().stream().noneMatch(each -> each.grade().verdict() == Grade.Verdict.ERROR)) {
                fresh.forEach((key, reply) -> keep(cache, key, reply));
            }
            return new Evidence(
                    evidence.response(),
                    evidence.faults(),
                    evidence.notes().toBuilder()
                            .put(REVISIONS, Value.from(revisions))
                            .build());
        }

        private void keep(ReplyCache cache, ReplyCache.Key key, Model.Reply reply) {
            try {
                if (!redactor.findsSecretIn(ReplyCache.textOf(key, reply))) {
                    cache.put(key, new ReplyCache.Entry(reply, 0));
                }
            } catch (UncheckedIOException e) {
                stopRun.accept("the cache failed: " + e.getMessage());
            }
        }

        private Model.Reply call(Judge judge, Model.Request request) throws Failure, InterruptedException {
            try {
                Model.Reply reply = judge.complete(request);
                outages.set(0);
                return reply;
            } catch (Failure failure) {
                if (failure.kind() == Failure.Kind.FATAL) {
                    stopRun.accept("the judge: " + work.disclosed(failure.getMessage()));
                } else if (failure.kind().isOutage()
                        && work.earlier().status() == Status.NOT_RUN
                        && outages.incrementAndGet() >= OUTAGES_IN_A_ROW) {
                    stopRun.accept("the judge met " + OUTAGES_IN_A_ROW + " outages in a row, the last: "
                            + work.disclosed(failure.getMessage()));
                }
                throw failure;
            }
        }
    }
}
