package com.example;

import static io.trialgate.Evals.*;

import com.example.Triage.Route;
import com.example.Triage.Team;
import com.example.Triage.Ticket;
import io.trialgate.springai.SpringAi;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

@SpringBootTest
class ReleaseTest {
    private static final String COMMIT = System.getProperty("commit", "local");

    @TestFactory
    Stream<DynamicNode> answers(@Autowired Faq faq, @Autowired ChatModel model) {
        return tests(eval("faq")
                .target(SpringAi.target(faq, Faq::answer), identity("git", COMMIT))
                .judge(SpringAi.model(model), identity("model", "stand-in"))
                .suite(regression("faq")
                        .casesFromResource("evals/faq.jsonl")
                        .grader(contains())
                        .grader(recall(1).expectedAt("/context/pages"))
                        .grader(rubric("The answer is one plain sentence.")))
                .rule(passRate().atLeast(0.9)));
    }

    @TestFactory
    Stream<DynamicNode> routes(@Autowired Triage triage) {
        return tests(eval("triage")
                .target(SpringAi.target(triage, Ticket.class, Triage::route), identity("git", COMMIT))
                .suite(regression("routing")
                        .cases(
                                testCase("twice", new Ticket("Invoice", "I paid twice."), new Route(Team.BILLING)),
                                testCase("late", new Ticket("Help", "My parcel is late."), new Route(Team.SHIPPING)))
                        .grader(jsonEquals())));
    }

    @TestFactory
    Stream<DynamicNode> refunds(@Autowired RefundAgent agent) {
        return tests(eval("refunds")
                .target(SpringAi.agent(agent, RefundAgent::handle), identity("git", COMMIT))
                .environment(SpringAi.world("1", Orders::new).readOnly("isRefunded"))
                .suite(critical("refunds")
                        .casesFromResource("evals/refunds.jsonl")
                        .grader(jsonEquals().actualAt("/state"))
                        .trials(3)));
    }

    @TestFactory
    Stream<DynamicNode> remembers(@Autowired Concierge concierge) {
        return tests(eval("concierge")
                .target(SpringAi.target(concierge, (app, text) -> app.reply("guest", text)), identity("git", COMMIT))
                .suite(regression("memory")
                        .cases(
                                testCase().id("ada").turn("I am Ada.").turn("Who am I?").expected("Ada").build(),
                                testCase().id("ben").turn("I am Ben.").turn("Who am I?").expected("Ben").build())
                        .grader(contains())
                        .trials(3)));
    }
}
