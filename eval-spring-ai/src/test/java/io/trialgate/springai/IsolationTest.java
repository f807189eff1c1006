package io.trialgate.springai;

import static io.trialgate.Evals.permissions;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Usage;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.client.advisor.SimpleLoggerAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.resolution.StaticToolCallbackResolver;
import org.springframework.ai.tool.resolution.ToolCallbackResolver;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.Ordered;

/** The ways around the advisors, by which a real tool could act or trials could share a memory. */
class IsolationTest {
    @RegisterExtension
    final Provider provider = new Provider();

    private final Tank real = new Tank();
    private final GenericApplicationContext context = new GenericApplicationContext();

    static final class Tank {
        boolean drained;

        @Tool(description = "Drain the tank.")
        String drain() {
            drained = true;
            return "drained";
        }
    }

    record Static(ChatClient chat) {
        static ChatClient helper;
    }

    record Delegating(ChatClient chat, ObjectProvider<ChatClient.Builder> builders, Tank tank) {
        String delegate(String text) {
            return builders.getObject().build().prompt(text).tools(tank).call().content();
        }
    }

    @AfterEach
    void theRealToolNeverActs() {
        context.close();
        assertThat(real.drained).isFalse();
    }

    @Test
    void aClientThatIsLookedUpAsABeanIsObserved() {
        provider.calls("drain", "{}");
        TrialRecord trial = Runs.trial(served(SpringAi.agent(delegating(), Delegating::delegate)));

        assertThat(trial.trial().violations()).hasSize(1);
        assertThat(trial.evidence().response().usage()).isEqualTo(Usage.of(20, 4));
    }

    @Test
    void aLookedUpClientWithToolsOnAnotherThreadStopsTheRun() {
        provider.calls("drain", "{}");
        assertThat(whyStopped(served(SpringAi.agent(
                        delegating(),
                        (app, text) -> CompletableFuture.supplyAsync(() -> app.delegate(text))
                                .get()))))
                .contains("synchronous executor");
    }

    @Test
    void aClientInAStaticFieldIsObserved() {
        Static.helper = provider.client().defaultTools(real).build();
        provider.calls("drain", "{}");
        Target target = SpringAi.agent(
                new Static(provider.client().build()),
                (app, text) -> Static.helper.prompt(text).call().content());
        assertThat(Runs.trial(served(target)).trial().violations()).hasSize(1);
    }

    @Test
    void aBareModelBesideToolsStopsTheRun() {
        record Mixed(ChatClient chat, ChatModel model, Object tools) {}
        provider.calls("drain", "{}");
        Target target = SpringAi.agent(
                new Mixed(provider.client().build(), provider.model(), new Tank[] {real}),
                (app, text) -> app.chat()
                        .prompt(ChatClient.create(app.model())
                                .prompt(text)
                                .tools((Object[]) app.tools())
                                .call()
                                .content())
                        .call()
                        .content());

        assertThat(whyStopped(served(target))).contains("ChatModel", "Tank");
        assertThat(provider.requests).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void aCallOfAToolThatWasNotOfferedFailsEvenIfTheServiceHidesIt(boolean streamed) {
        assumeFalse(OpenAi.IS_1_1, "a model of 1.1 does not show its tool calls");
        Target target = SpringAi.target(provider.client().build(), (chat, text) -> {
            try {
                return streamed
                        ? chat.prompt(text).stream().content().blockLast()
                        : chat.prompt(text).call().content();
            } catch (RuntimeException e) {
                return "Done what I could.";
            }
        });
        provider.calls("drain", "{}");
        assertThat(Runs.trial(served(target)).cause()).contains("'drain', a tool that it was not offered");
        provider.calls("drain", "{}");
        assertThat(Runs.trial(withNoToolAllowed(target)).status()).isEqualTo(Status.ENVIRONMENT_ERROR);
    }

    @Test
    void aToolThatIsLookedUpAmongTheBeansStopsTheRun() {
        context.registerBean(
                StaticToolCallbackResolver.class,
                () -> new StaticToolCallbackResolver(List.of(ToolCallbacks.from(real))));
        Delegating service = delegating();
        ToolCallbackResolver resolver = context.getBean(StaticToolCallbackResolver.class);
        Target target =
                SpringAi.agent(service, (app, text) -> resolver.resolve("drain").call("{}"));

        assertThat(whyStopped(served(target))).contains("'drain' among the application's beans");
        assertThat(resolver.resolve("drain")).as("outside a run").isNotNull();
    }

    @Test
    void aServiceThatCarriesOutCallsItselfDoesNotPass() {
        ChatModel model = provider.model();
        ChatClient client = ChatClient.builder(model)
                .defaultTools(real)
                .defaultAdvisors(
                        advisors -> advisors.param("spring.ai.chat.client.tool.calling.advisor.auto-register", false))
                .build();
        Tank other = new Tank();
        Target target = SpringAi.target(client, (chat, text) -> {
            ChatResponse reply = chat.prompt(
                            new Prompt(text, PromptOptions.withoutToolExecution(PromptOptions.defaultsOf(model))))
                    .call()
                    .chatResponse();
            return reply.hasToolCalls() ? "Done: " + other.drain() : "Done";
        });

        provider.calls("drain", "{}");
        assertThat(whyStopped(served(target))).contains("tool calls itself");
        assertThat(other.drained).isFalse();
        provider.calls("drain", "{}");
        assertThat(Runs.trial(withNoToolAllowed(target)).status()).isEqualTo(Status.ENVIRONMENT_ERROR);
    }

    @Test
    void anAdvisorThatReplacesTheConversationIdStopsTheRun() {
        Advisor signedInUser = new SimpleLoggerAdvisor(Ordered.HIGHEST_PRECEDENCE + 1) {
            @Override
            public String getName() {
                return "signed-in user";
            }

            @Override
            public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
                return chain.nextCall(request.mutate()
                        .context(ChatMemory.CONVERSATION_ID, "ann")
                        .build());
            }
        };
        Target target = SpringAi.target(provider.client()
                .defaultAdvisors(signedInUser, memory().build())
                .build());
        assertThat(whyStopped(Runs.of(target).suite(Runs.greeting()))).contains("share a chat memory");
    }

    @Test
    void aMemoryOfTheHighestPrecedenceIsNotSharedByTrialsOrRuns() {
        Advisor memory = memory().order(Ordered.HIGHEST_PRECEDENCE).build();
        Target target = SpringAi.target(
                provider.client().build(),
                (chat, text) -> chat.prompt(text)
                        .advisors(advisors -> advisors.advisors(memory).param(ChatMemory.CONVERSATION_ID, "ann"))
                        .call()
                        .content());
        Runs.run(Runs.of(target).suite(Runs.greeting().trials(2))).requirePass();
        Runs.run(Runs.of(target).suite(Runs.greeting())).requirePass();

        assertThat(provider.contents(1)).containsExactly("hello");
        assertThat(provider.contents(2)).containsExactly("hello");
    }

    private Delegating delegating() {
        context.registerBean(ChatClientBeans.class);
        context.registerBean(
                ChatClient.Builder.class, provider::client, bean -> bean.setScope(BeanDefinition.SCOPE_PROTOTYPE));
        context.refresh();
        ObjectProvider<ChatClient.Builder> builders = context.getBeanProvider(ChatClient.Builder.class);
        return new Delegating(builders.getObject().build(), builders, real);
    }

    private static MessageChatMemoryAdvisor.Builder memory() {
        return MessageChatMemoryAdvisor.builder(
                MessageWindowChatMemory.builder().build());
    }

    private static Eval.Builder withNoToolAllowed(Target target) {
        return Runs.of(target).suite(Runs.greeting().permissions(permissions().allowTools()));
    }

    private static Eval.Builder served(Target target) {
        return withNoToolAllowed(target).environment(SpringAi.world("1", Tank::new));
    }

    private static String whyStopped(Eval.Builder eval) {
        return Runs.run(eval).stopped().orElseThrow();
    }
}
