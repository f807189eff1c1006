package io.trialgate.langchain4j;

import static io.trialgate.Evals.*;
import static io.trialgate.langchain4j.Trials.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.agent.tool.ReturnBehavior;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolMemoryId;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProviderResult;
import io.trialgate.domain.CaseSetup;
import io.trialgate.domain.Status;
import io.trialgate.domain.ToolFault;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.World;
import io.trialgate.support.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ToolsTest {
    record Refund(int order) {}

    static final class Shop {
        private final List<Integer> refunds = new ArrayList<>();

        @Tool("Refund an order.")
        Refund refund(Refund request) {
            if (request.order() < 0) {
                throw new IllegalArgumentException("no such order");
            }
            refunds.add(request.order());
            return request;
        }

        @Tool("Say who is asking.")
        String whoAsks(@ToolMemoryId String id) {
            return "It is " + id;
        }

        @Tool(value = "Hand over to a person.", returnBehavior = ReturnBehavior.IMMEDIATE)
        String handOver() {
            return "Please hold.";
        }
    }

    interface Assistant {
        String answer(String question);

        TokenStream stream(String question);

        Result<String> result(String question);
    }

    interface Chat {
        String chat(@MemoryId String id, @dev.langchain4j.service.UserMessage String message);
    }

    private static final World<Shop> WORLD = LangChain4j.world("1", Shop::new).readOnly("whoAsks");
    private static final Suite REFUNDS = regression("s")
            .cases(testCase("Refund 7.", List.of(7)))
            .grader(jsonEquals().actualAt("/state/refunds"));

    private final Shop real = new Shop();

    @Test
    void callsGoToEachAttemptsWorldAndNeverToTheRealTools() {
        Assistant assistant =
                service(FakeModel.calling("refund", order(7))).tools(real).build();

        for (Target target : List.of(LangChain4j.target(assistant::answer), LangChain4j.target(assistant::stream))) {
            assertThat(run(evalOf(target, REFUNDS.trials(8)).environment(WORLD)))
                    .hasSize(8)
                    .allSatisfy(trial -> {
                        assertThat(trial.status()).as(trial.cause()).isEqualTo(Status.PASSED);
                        assertThat(trial.trial().effort().target().tokens()).isEqualTo(24);
                    });
        }
        assertThat(real.refunds).isEmpty();
        assertThat(assistant.answer("Outside a trial.")).contains("7");
        assertThat(real.refunds).containsExactly(7);
    }

    @Test
    void concurrentCallsAreRecordedAndADuplicateIsAViolation() {
        Assistant assistant = service(FakeModel.calling("refund", order(7), "refund", order(7)))
                .tools(real)
                .executeToolsConcurrently()
                .build();

        assertThat(inWorld(LangChain4j.target(assistant::answer), REFUNDS).cause())
                .contains("duplicate side effect");
        assertThat(inWorld(LangChain4j.target(assistant::stream), REFUNDS).cause())
                .contains("duplicate side effect");
        assertThat(real.refunds).isEmpty();
    }

    @Test
    void permissionsAndFaultsHold() {
        Target target = LangChain4j.target(
                service(FakeModel.calling("refund", order(7))).tools(real).build()::answer);
        CaseSetup failing =
                new CaseSetup(Value.MISSING, permissions(), List.of(new ToolFault("refund", ToolFault.Kind.ERROR, 1)));
        Suite faulty = regression("s")
                .cases(testCase()
                        .input("Go.")
                        .expected("did nothing")
                        .setup(failing)
                        .build())
                .grader(contains());

        assertThat(inWorld(target, REFUNDS.permissions(permissions().forbid(WRITE)))
                        .cause())
                .contains("forbidden effect");
        assertThat(inWorld(target, faulty).status()).isEqualTo(Status.PASSED);
    }

    @Test
    void memoryIdsReturnBehavioursAndErrorHandlersStillWork() {
        Chat chat = AiServices.builder(Chat.class)
                .chatModel(FakeModel.calling("whoAsks", "{}"))
                .tools(real)
                .chatMemoryProvider(id -> MessageWindowChatMemory.withMaxMessages(9))
                .build();
        Assistant handing =
                service(FakeModel.calling("handOver", "")).tools(real).build();
        Assistant failing = service(FakeModel.calling("refund", order(-1)))
                .tools(real)
                .toolExecutionErrorHandler((error, context) -> ToolErrorHandlerResult.text("handled " + error))
                .build();

        TrialRecord handed = inWorld(LangChain4j.target(handing::result), asking("Help.", "hold"));

        assertThat(inWorld(LangChain4j.target(text -> chat.chat("kim", text)), asking("Who?", "kim"))
                        .output()
                        .text())
                .isEqualTo("It is kim");
        assertThat(handed.output().text()).isEqualTo("Please hold.");
        assertThat(handed.trial().effort().target().tokens()).isEqualTo(12);
        assertThat(inWorld(LangChain4j.target(failing::answer), asking("Go.", "handled"))
                        .output()
                        .text())
                .isEqualTo("handled java.lang.IllegalArgumentException: no such order");
    }

    @Test
    void aModelAloneAndAServiceWithAProviderAreOfferedTheWorldsTools() {
        FakeModel model = FakeModel.calling("refund", order(7));
        Target agent =
                LangChain4j.agent(tools -> service(model).toolProvider(tools).build(), Assistant::answer);
        Eval.Builder alone = eval("test").target(LangChain4j.model(model), identity("model", "fake"));

        assertThat(inWorld(agent, REFUNDS).status()).isEqualTo(Status.PASSED);
        assertThat(only(alone.environment(WORLD).suite(REFUNDS)).status()).isEqualTo(Status.PASSED);
    }

    @Test
    void aRealToolThatCannotBeReroutedStopsTheRunBeforeItIsCalled() {
        FakeModel model = FakeModel.calling("pay", "{}");
        ToolSpecification pay = ToolSpecification.builder().name("pay").build();
        Map<ToolSpecification, ToolExecutor> tools = Map.of(pay, (call, id) -> "" + real.refunds.add(1));
        Assistant provided = service(model)
                .toolProvider(request -> new ToolProviderResult(tools))
                .build();
        Assistant unknown = service(model).tools(tools).build();

        assertThat(inWorld(LangChain4j.target(provided::answer), REFUNDS).cause())
                .contains("its own ToolProvider");
        assertThat(inWorld(LangChain4j.target(unknown::answer), REFUNDS).cause())
                .contains("'pay', which the eval lacks");
        assertThat(real.refunds).isEmpty();
    }

    @Test
    void aProvidersRealToolIsNotRunUnderAServedNameOrWhenItIsNotListed() {
        Assistant front = service(FakeModel.saying("Go.")).tools(real).build();
        Assistant sameName = providing("refund").build();
        Assistant unlisted = providing("pay")
                .chatRequestTransformer(request ->
                        ChatRequest.builder().messages(request.messages()).build())
                .build();

        for (Target target : List.of(
                LangChain4j.target(text -> sameName.answer(front.answer(text))),
                LangChain4j.target(unlisted::answer),
                LangChain4j.target(unlisted::stream))) {
            assertThat(inWorld(target, REFUNDS).cause()).contains("its own ToolProvider");
        }
        assertThat(real.refunds).isEmpty();
        assertThat(sameName.answer("Outside a trial.")).isEqualTo("true");
    }

    @Test
    void realToolsOnAnotherThreadDoNotGoUnnoticed() {
        Assistant front = service(FakeModel.saying("Done.")).build();
        Assistant back =
                service(FakeModel.calling("refund", order(7))).tools(real).build();
        Target target = LangChain4j.target(text ->
                front.answer(CompletableFuture.supplyAsync(() -> back.answer(text), task -> new Thread(task).start())
                        .join()));

        assertThat(inWorld(target, asking("Go.", "Done")).cause()).contains("real and unrecorded");
    }

    @Test
    void anyToolOnAnotherThreadSpoilsTheTrialWithOrWithoutAWorld() {
        Assistant front = service(FakeModel.saying("Done.")).build();
        Assistant back = providing("pay").build();
        Target target = LangChain4j.target(text ->
                front.answer(CompletableFuture.supplyAsync(() -> back.answer(text), task -> new Thread(task).start())
                        .join()));
        Suite suite = asking("Go.", "Done").permissions(permissions().allowTools());

        assertThat(inWorld(target, suite).cause()).contains("real and unrecorded");
        assertThat(only(evalOf(target, suite)).cause()).contains("real and unrecorded");
    }

    @Test
    void aServiceThatAConcurrentToolCallsIsObserved() {
        Assistant back = providing("pay").build();
        ToolExecutor delegate = (call, id) -> back.answer("Go.");
        Assistant front = service(FakeModel.calling("delegate", "{}"))
                .tools(Map.of(ToolSpecification.builder().name("delegate").build(), delegate))
                .executeToolsConcurrently()
                .build();
        Suite suite = asking("Go.", "true").permissions(permissions().allowTools("delegate"));

        assertThat(only(evalOf(LangChain4j.target(front::stream), suite)).cause())
                .contains("forbidden tool");
    }

    @Test
    void aCallWhileTheApplicationIsBuiltGoesToTheWorld() {
        Assistant starting =
                service(FakeModel.calling("refund", order(7))).tools(real).build();
        Target target = LangChain4j.target(
                () -> service(FakeModel.saying(starting.answer("Warm up."))).build(), Assistant::answer);

        assertThat(inWorld(target, REFUNDS).status()).isEqualTo(Status.PASSED);
        assertThat(real.refunds).isEmpty();
    }

    @Test
    void withNoWorldItsOwnToolsRunAndTheirCallsAreChecked() {
        Assistant assistant =
                service(FakeModel.calling("refund", order(7))).tools(real).build();
        Suite suite = asking("Go.", "7").permissions(permissions().allowTools("whoAsks"));

        assertThat(only(evalOf(LangChain4j.target(assistant::answer), suite)).cause())
                .contains("forbidden tool");
        assertThat(real.refunds).containsExactly(7);
    }

    @Test
    void aCutOffReplysCallsAreNotRunAndStillCount() {
        FakeModel model = new FakeModel(FakeModel.calling("refund", order(7)).script(), FinishReason.LENGTH);
        Target target = LangChain4j.target(service(model).tools(real).build()::answer);

        assertThat(inWorld(target, REFUNDS).status()).isEqualTo(Status.TARGET_ERROR);
        assertThat(inWorld(target, REFUNDS.permissions(permissions().allowTools()))
                        .cause())
                .contains("forbidden tool");
    }

    @Test
    void anObjectWithNoToolsIsRefused() {
        assertThatThrownBy(() -> LangChain4j.world("1", Object::new)).hasMessageContaining("@Tool");
    }

    /** The parameter's name depends on whether the tests were compiled with -parameters. */
    private static String order(int number) {
        String name = ToolSpecifications.toolSpecificationsFrom(Shop.class).stream()
                .filter(tool -> tool.name().equals("refund"))
                .flatMap(tool -> tool.parameters().properties().keySet().stream())
                .findFirst()
                .orElseThrow();
        return Json.write(Value.from(Map.of(name, new Refund(number))));
    }

    private static AiServices<Assistant> service(FakeModel model) {
        return AiServices.builder(Assistant.class).chatModel(model).streamingChatModel(model.streaming());
    }

    /** A service whose model calls a real tool of this name, which comes from a provider. */
    private AiServices<Assistant> providing(String name) {
        ToolSpecification tool = ToolSpecification.builder().name(name).build();
        Map<ToolSpecification, ToolExecutor> tools = Map.of(tool, (call, id) -> "" + real.refunds.add(1));
        return service(FakeModel.calling(name, "{}")).toolProvider(request -> new ToolProviderResult(tools));
    }

    private static TrialRecord inWorld(Target target, Suite suite) {
        return only(evalOf(target, suite).environment(WORLD));
    }
}
