package io.trialgate.support.grading;

import io.trialgate.domain.Spend;
import io.trialgate.domain.Trial;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Embedding;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Judge;
import io.trialgate.ports.Model;
import java.util.List;
import java.util.function.Consumer;

/** What a run offers the graders of one trial, beyond its evidence. */
public interface GradingContext {
    /** Offers no judge and no baseline. */
    GradingContext NONE = new GradingContext() {};

    default Model.Reply ask(Judge judge, Model.Request request) throws Failure, InterruptedException {
        throw Failure.grader("there is no judge here");
    }

    /** The vectors of texts. {@code charge} is told what they cost, even if some of them fail. */
    default List<Embedding> embed(Judge model, List<String> texts, Consumer<Spend> charge)
            throws Failure, InterruptedException {
        throw Failure.grader("there is no embedding model here");
    }

    /** What the baseline said to the same case. */
    default Value baselineOutput() throws Failure {
        throw Failure.grader("there is no baseline to compare with; give --baseline RUN");
    }

    /** Called with the name of each grader before it grades. */
    default void onGraderStart(String grader) {}

    /** Called with what a grader, or the model that it asked, threw. */
    default void onThrown(String grader, Throwable thrown) {}

    /** Called, on another thread, if a grader is past its time limit and does not stop. It gets the trial as it then stands. */
    default void onStuck(Trial givenUp) {}

    /** Called with each place in the trial that a grader reads. */
    default void onRead(Pointer at) {}
}
