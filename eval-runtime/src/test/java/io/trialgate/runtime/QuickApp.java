package io.trialgate.runtime;

import io.trialgate.domain.Status;
import io.trialgate.domain.Task;
import io.trialgate.domain.gate.Rule;
import io.trialgate.ports.Target;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** An application that counts its calls, and evals of it that a quick run can settle early. */
final class QuickApp {
    static final Rule HALF = Rule.passRate().atLeast(0.5);

    final Queue<String> asked = new ConcurrentLinkedQueue<>();
    volatile Target.Answerer answerer = Task::text;

    /** One trial at a time, so that the calls are in the order drawn. */
    static RunOptions quick(long seed) {
        return new RunOptions().quick(seed).concurrency(1).onCallingThread();
    }

    /** 400 cases, of which every seventh fails. */
    static Suite faq() {
        return Evals.suite("faq", Evals.numbered(400));
    }

    static long count(Run run, Status status) {
        return run.outcome().suites().stream()
                .mapToLong(suite -> suite.figures().count(status))
                .sum();
    }

    Eval.Builder draft(Suite... suites) {
        return Evals.draft(
                Target.of(task -> {
                    asked.add(task.text());
                    return answerer.answer(task);
                }),
                suites);
    }

    Eval eval() {
        return draft(faq()).rule(HALF).build();
    }
}
