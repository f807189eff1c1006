package io.trialgate.grader.judge;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Response;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.FinalState;
import io.trialgate.ports.Judge;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Model.Reply;
import io.trialgate.ports.Model.Request;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.grading.GradingContext;
import io.trialgate.support.grading.GradingInput;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** Gives its replies in turn, and keeps what it was asked. */
final class FakeJudge implements Judge, GradingContext {
    static final Case CASE = Case.builder()
            .id("a")
            .input("QUESTION")
            .expected("KEY")
            .context(Value.of("BACKGROUND"))
            .build();
    static final Case BARE = Case.builder().id("a").input("QUESTION").build();

    final List<Request> requests = new ArrayList<>();
    private final Deque<Reply> replies = new ArrayDeque<>();

    /** In these replies, an apostrophe stands for a double quote. */
    FakeJudge(String... replies) {
        Stream.of(replies).forEach(text -> this.replies.add(Reply.of(text.replace('\'', '"'))));
    }

    FakeJudge(Reply reply) {
        replies.add(reply);
    }

    static String verdict(String word) {
        return "{'reason': 'because', 'verdict': '" + word + "'}";
    }

    ConfiguredGrader load(Spec spec) {
        return Loading.defaults().withJudges(options -> this).require(spec, ConfiguredGrader::read);
    }

    Grade grade(Spec spec, String output) throws InterruptedException {
        return grade(spec, CASE, Response.of(output));
    }

    Grade grade(Spec spec, Case testCase, Response response) throws InterruptedException {
        return load(spec).grade(new GradingInput(testCase, response, FinalState.NONE, this));
    }

    String instructions() {
        return requests.get(0).messages().get(0).text();
    }

    String material(int request) {
        return requests.get(request).messages().get(1).text();
    }

    @Override
    public Reply ask(Judge judge, Request request) throws Failure {
        requests.add(request);
        if (replies.isEmpty()) {
            throw Failure.environment("overloaded");
        }
        return replies.remove();
    }

    @Override
    public Value description() {
        return Value.of("fake");
    }
}
