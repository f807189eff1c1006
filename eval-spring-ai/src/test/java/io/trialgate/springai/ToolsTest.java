package io.trialgate.springai;

import static io.trialgate.Evals.eval;
import static io.trialgate.Evals.identity;
import static io.trialgate.Evals.jsonEquals;
import static io.trialgate.Evals.permissions;
import static io.trialgate.Evals.regression;
import static io.trialgate.Evals.testCase;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.CaseSetup;
import io.trialgate.domain.Permissions;
import io.trialgate.domain.Status;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.ToolFault;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Usage;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.SimpleLoggerAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.function.FunctionToolCallback;

class ToolsTest {
    /** Tests are compiled without parameters' names. */
    private static final String SEVEN = "{\"arg0\": 7}";

    private static final World<Shop> WORLD = SpringAi.world("1", Shop::new).readOnly("receipt");

    @RegisterExtension
    final Provider provider = new Provider();

    private final Shop real = new Shop();

    static final class Shop {
        final List<String> refunds = new ArrayList<>();

        @Tool(description = "Refund an order.")
        String refund(int order, ToolContext context) {
            if (order < 0) {
                throw new IllegalArgumentException("no such order");
            }
            refunds.add(order + " for " + context.getContext().get("customer"));
            return "refunded";
        }

        @Tool(description = "Show the receipt.", returnDirect = true)
        Map<String, String> receipt() {
            return Map.of("state", "Done");
        }
    }

    static final class Clock {
        @Tool(description = "Tell the time.")
        String clock() {
            return "noon";
        }
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void callsReachAFreshObjectAndNeverTheRealOne(boolean streamed) {
        for (int trial = 0; trial < 2; trial++) {
            provider.calls("refund", SEVEN);
            provider.says("Done.", "stop");
        }
        Target target = streamed ? SpringAi.streamingTarget(client()) : SpringAi.agent(client());
        Suite suite = regression("s")
                .cases(testCase("Refund 7", Map.of("refunds", List.of("7 for ann"))))
                .grader(jsonEquals().actualAt("/state"))
                .trials(2);

        assertThat(Runs.run(Runs.of(target).environment(WORLD).suite(suite))
                        .requirePass()
                        .trials())
                .hasSize(2)
                .allSatisfy(trial -> {
                    assertThat(trial.evidence().toolCalls())
                            .extracting(ToolCall::result)
                            .containsExactly(Value.of("refunded"));
                    assertThat(trial.evidence().response().usage()).isEqualTo(Usage.of(20, 4));
                });
        assertThat(real.refunds).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"7", "-1"})
    void theModelIsSentWhatItIsSentInProduction(int order) {
        provider.calls("refund", "{\"arg0\": " + order + "}");
        var unused = client().prompt("hello").call().content();
        provider.calls("refund", "{\"arg0\": " + order + "}");
        Runs.run(served(Runs.greeting())).requirePass();

        assertThat(provider.requests.subList(2, 4)).isEqualTo(provider.requests.subList(0, 2));
    }

    @Test
    void aToolMayReturnDirectly() {
        provider.calls("receipt", "{}");
        TrialRecord trial = Runs.trial(served(Runs.greeting()));
        assertThat(trial.status()).as(trial.cause()).isEqualTo(Status.PASSED);
        assertThat(trial.output().text()).isEqualTo("{\"state\":\"Done\"}");
        assertThat(provider.requests).hasSize(1);
    }

    @Test
    void aRetryAfterAnInjectedTimeoutIsADuplicate() {
        provider.calls("refund", SEVEN);
        provider.calls("refund", SEVEN);
        CaseSetup timeout = new CaseSetup(
                Value.MISSING, Permissions.UNLIMITED, List.of(new ToolFault("refund", ToolFault.Kind.TIMEOUT, 1)));
        TrialRecord trial = Runs.trial(served(Runs.suite(
                testCase().input("hello").expected("Done").setup(timeout).build())));

        assertThat(trial.cause()).contains("duplicate side effect");
        assertThat(provider.contents(1).get(2)).contains("timed out");
    }

    @Test
    void aForbiddenCallIsAViolationWithOrWithoutAWorld() {
        Suite suite = Runs.greeting().permissions(permissions().allowTools("receipt"));
        provider.calls("refund", SEVEN);
        assertThat(Runs.trial(served(suite)).trial().violations()).hasSize(1);
        assertThat(real.refunds).isEmpty();

        provider.calls("refund", SEVEN);
        assertThat(Runs.trial(Runs.of(SpringAi.target(client())).suite(suite))
                        .trial()
                        .violations())
                .hasSize(1);
        assertThat(real.refunds).containsExactly("7 for ann");
    }

    @Test
    void aToolThatTheEvalDoesNotServeStopsTheRunBeforeTheModelIsAsked() {
        Eval.Builder noWorld = Runs.of(SpringAi.agent(client())).suite(Runs.greeting());
        assertThat(Runs.run(noWorld).stopped().orElseThrow())
                .contains("would act for real", "refund", "SpringAi.world");

        ChatClient withOneMore = client().mutate().defaultTools(new Clock()).build();
        Eval.Builder smallWorld =
                Runs.of(SpringAi.target(withOneMore)).environment(WORLD).suite(Runs.greeting());
        assertThat(Runs.run(smallWorld).stopped().orElseThrow()).contains("for real: clock;");
        assertThat(provider.requests).isEmpty();
    }

    @Test
    void aToolThatAnAdvisorAddsStopsTheRun() {
        CallAdvisor adding = new SimpleLoggerAdvisor() {
            @Override
            public String getName() {
                return "adding";
            }

            @Override
            public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
                Prompt prompt = new Prompt(
                        request.prompt().getInstructions(),
                        PromptOptions.withTools(request.prompt().getOptions(), List.of(clock())));
                return chain.nextCall(request.mutate().prompt(prompt).build());
            }
        };
        Target target = SpringAi.agent(client().mutate().defaultAdvisors(adding).build());
        assertThat(Runs.run(Runs.of(target).environment(WORLD).suite(Runs.greeting()))
                        .stopped()
                        .orElseThrow())
                .contains("cannot be replaced", "clock");
        assertThat(provider.requests).isEmpty();
    }

    @Test
    void aServiceThatGoesAroundItsClientDoesNotPass() {
        record Careless(ChatClient unused, ChatModel model) {}
        Target target = SpringAi.target(
                new Careless(client(), provider.model()),
                (app, text) -> app.model().call(text));

        assertThat(Runs.trial(target).evidence().response().usage()).isNull();
        assertThat(Runs.run(Runs.of(target).environment(WORLD).suite(Runs.greeting()))
                        .stopped()
                        .orElseThrow())
                .contains("used none of its ChatClients");
    }

    @Test
    void aBareModelIsOfferedTheToolsOfSeveralObjects() {
        provider.calls("clock", "{}");
        TrialRecord trial = Runs.trial(eval("e")
                .target(SpringAi.model(provider.model()), identity("model", "m"))
                .environment(SpringAi.world("1", () -> List.of(new Shop(), clock())))
                .suite(Runs.greeting()));

        assertThat(trial.evidence().toolCalls()).extracting(ToolCall::result).containsExactly(Value.of("noon"));
        assertThat(trial.evidence().model().revision()).isEqualTo("m-2027");
        assertThat(provider.requests.get(0).get("tools").items())
                .extracting(tool -> tool.at("/function/description").text())
                .containsExactly("Tell the time.", "Show the receipt.", "Refund an order.");
    }

    private static FunctionToolCallback<Void, String> clock() {
        return FunctionToolCallback.builder("clock", () -> "noon")
                .description("Tell the time.")
                .build();
    }

    private ChatClient client() {
        return provider.client()
                .defaultTools(real)
                .defaultToolContext(Map.of("customer", "ann"))
                .build();
    }

    private Eval.Builder served(Suite suite) {
        return Runs.of(SpringAi.agent(client())).environment(WORLD).suite(suite);
    }
}
