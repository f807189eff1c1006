package com.example;

import static io.trialgate.Evals.*;

import com.example.OrderReader.Order;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import io.trialgate.langchain4j.LangChain4j;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

class ReleaseTest {
    private final ChatModel model = new StandInModel();
    private final String commit = System.getProperty("commit", "local");

    @TestFactory
    Stream<DynamicNode> answers() {
        Faq faq = new Faq(model);
        return tests(eval("faq")
                .target(LangChain4j.target(faq::answer), identity("git", commit))
                .suite(regression("faq")
                        .casesFromResource("evals/faq.jsonl")
                        .grader(contains())
                        .grader(citations())
                        .grader(recall(1).expectedAt("/metadata/pages"))));
    }

    @TestFactory
    Stream<DynamicNode> orders() {
        OrderReader reader = AiServices.create(OrderReader.class, model);
        return tests(eval("orders")
                .target(LangChain4j.target(reader::read), identity("git", commit))
                .suite(regression("orders")
                        .cases(testCase("lamps", "Please send 3 lamps.", new Order("lamp", 3)))
                        .grader(jsonEquals())));
    }

    @TestFactory
    Stream<DynamicNode> refunds() {
        return tests(eval("refunds")
                .target(LangChain4j.target(() -> Support.create(model, new Shop()), Support::chat), identity("git", commit))
                .environment(LangChain4j.world("1", Shop::new).readOnly("isRefunded"))
                .suite(critical("refunds")
                        .cases(
                                testCase("broken", "Please refund order 7, it is broken.", Map.of("refunds", List.of(7))),
                                testCase("only-asking", "Where is order 7?", Map.of("refunds", List.of())))
                        .grader(jsonEquals().actualAt("/state"))));
    }

    @TestFactory
    Stream<DynamicNode> memory() {
        return tests(eval("memory")
                .target(LangChain4j.target(() -> Support.create(model, new Shop()), Support::chat), identity("git", commit))
                .suite(regression("memory")
                        .cases(
                                testCase().id("kim").turn("I am Kim.").turn("Who am I?").expected("Kim").build(),
                                testCase().id("ada").turn("I am Ada.").turn("Who am I?").expected("Ada").build())
                        .grader(contains())));
    }
}
