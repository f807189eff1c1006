package io.trialgate.springai;

import static io.trialgate.Evals.citations;
import static io.trialgate.Evals.grounded;
import static io.trialgate.Evals.identity;
import static io.trialgate.Evals.jsonEquals;
import static io.trialgate.Evals.recall;
import static io.trialgate.Evals.regression;
import static io.trialgate.Evals.testCase;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Usage;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Target;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.client.advisor.SafeGuardAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.document.Document;
import org.springframework.ai.rag.advisor.RetrievalAugmentationAdvisor;
import org.springframework.aop.framework.ProxyFactory;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;

class ApplicationTest {
    private static final Attachment PDF = Attachment.of("%PDF-1.4 bill".getBytes(StandardCharsets.UTF_8));

    @RegisterExtension
    final Provider provider = new Provider();

    record Route(String team) {}

    static class Assistant {
        private final ChatClient chat;

        Assistant(ChatClient.Builder builder) {
            this.chat = builder.build();
        }

        public String answer(String question) {
            return chat.prompt(question)
                    .advisors(advisors -> advisors.param(ChatMemory.CONVERSATION_ID, "ann"))
                    .call()
                    .content();
        }

        Flux<String> stream(String question) {
            return chat.prompt(question).stream().content().subscribeOn(Schedulers.boundedElastic());
        }

        String answerOrApologise(String question) {
            try {
                return answer(question);
            } catch (RuntimeException e) {
                return "Done what I could.";
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void anAdvisorsDocumentsAreRetrieved(boolean streamed) {
        Document hours = Document.builder()
                .id("hours")
                .text("Open at nine.")
                .score(0.75)
                .metadata("page", 3)
                .build();
        ChatClient client =
                provider.client().defaultAdvisors(finding(List.of(hours))).build();
        TrialRecord trial = Runs.trial(Runs.of(streamed ? SpringAi.streamingTarget(client) : SpringAi.target(client))
                .suite(regression("s")
                        .cases(testCase("When?", List.of("hours")))
                        .grader(recall(1))));

        assertThat(trial.status()).as(trial.cause()).isEqualTo(Status.PASSED);
        Response response = trial.evidence().response();
        assertThat(response.retrieved().items())
                .containsExactly(Value.from(
                        Map.of("id", "hours", "text", "Open at nine.", "score", 0.75, "metadata", Map.of("page", 3))));
        assertThat(response.output().text()).isEqualTo("Done.");
        assertThat(response.firstToken() != null).isEqualTo(streamed);
        assertThat(response.usage()).isEqualTo(Usage.of(10, 2));
    }

    @Test
    void aSpringModelJudgesTheAnswerAgainstTheDocuments() {
        provider.says("At nine [hours].", "stop");
        provider.says(
                "{\"claims\": [{\"claim\": \"Nine\", \"reason\": \"Stated.\", \"verdict\": \"supported\"}]}", "stop");
        Advisor rag = finding(
                List.of(Document.builder().id("hours").text("Open at nine.").build()));
        Runs.run(Runs.of(SpringAi.target(provider.client().defaultAdvisors(rag).build()))
                        .judge(SpringAi.model(provider.model()), identity("model", "m"))
                        .suite(Runs.suite(testCase("When?", "nine"))
                                .grader(citations())
                                .grader(grounded())))
                .requirePass();

        assertThat(provider.contents(1).toString()).contains("Open at nine.");
        assertThat(provider.requests.get(1).at("/response_format/type").text()).isEqualTo("json_schema");
    }

    @Test
    void aSearchThatFoundNothingIsNotTheSameAsNoSearch() {
        assertThat(retrieved(provider.client().defaultAdvisors(finding(List.of()))))
                .isEqualTo(Value.list(List.of()));
        assertThat(retrieved(provider.client())).isEqualTo(Value.MISSING);
    }

    @Test
    void aRecordIsTheOutput() {
        provider.says("{\"team\": \"billing\"}", "stop");
        Runs.run(Runs.of(SpringAi.target(provider.client().build(), Route.class))
                        .suite(regression("s")
                                .cases(testCase("Charged twice", new Route("billing")))
                                .grader(jsonEquals())))
                .requirePass();
    }

    @Test
    void aReplyThatIsNoRecordIsQuoted() {
        provider.says("I cannot tell which team.", "stop");
        TrialRecord trial = Runs.trial(SpringAi.target(provider.client().build(), Route.class));

        assertThat(trial.status()).isEqualTo(Status.TARGET_ERROR);
        assertThat(trial.cause()).endsWith("the model's last reply was: I cannot tell which team.");
    }

    @Test
    void aServiceTakesARecord() {
        Target target = SpringAi.target(
                new Assistant(provider.client()), Route.class, (app, route) -> app.answer(route.team()));
        Runs.run(Runs.of(target).suite(Runs.suite(testCase(new Route("billing"), "Done"))))
                .requirePass();
        assertThat(provider.contents(0)).containsExactly("billing");
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void turnsShareAMemoryAndTrialsDoNot(boolean namesItsOwnConversation) {
        ChatClient.Builder builder = provider.client()
                .defaultAdvisors(MessageChatMemoryAdvisor.builder(
                                MessageWindowChatMemory.builder().build())
                        .build());
        Target target = namesItsOwnConversation
                ? SpringAi.target(new Assistant(builder), Assistant::answer)
                : SpringAi.target(builder.build());
        Case chat = testCase().turn("one").turn("two").expected("Done").build();
        Runs.run(Runs.of(target).suite(Runs.suite(chat).trials(2))).requirePass();

        assertThat(provider.contents(2)).containsExactly("one");
        assertThat(provider.contents(3)).containsExactly("one", "Done.", "two");
    }

    @Test
    void aServiceIsObservedBehindAProxyAndOnlyOnce() {
        ProxyFactory proxies = new ProxyFactory(new Assistant(provider.client()));
        proxies.setProxyTargetClass(true);
        Assistant bean = (Assistant) proxies.getProxy();
        var unused = SpringAi.target(bean, Assistant::answer);

        assertThat(Runs.trial(SpringAi.target(bean, Assistant::answer))
                        .evidence()
                        .response()
                        .usage())
                .isEqualTo(Usage.of(10, 2));
        assertThat(bean.answer("outside a run")).isEqualTo("Done.");
    }

    @Test
    void aServiceMayBuildItsClientForEachQuestion() {
        record Lazy(Map<String, ChatClient.Builder> builders) {
            String answer(String question) {
                return builders.get("main")
                        .clone()
                        .build()
                        .prompt(question)
                        .call()
                        .content();
            }
        }
        Target target = SpringAi.target(new Lazy(Map.of("main", provider.client())), Lazy::answer);
        assertThat(Runs.trial(target).evidence().response().usage()).isEqualTo(Usage.of(10, 2));
    }

    @Test
    void aServiceWithNoClientIsRefused() {
        assertThatThrownBy(() -> SpringAi.target(new Route("x"), (app, text) -> text))
                .hasMessageContaining("holds no ChatClient");
    }

    @Test
    void aServicesStreamIsFollowedAcrossThreads() {
        Response response = Runs.trial(SpringAi.target(new Assistant(provider.client()), Assistant::stream))
                .evidence()
                .response();
        assertThat(response.output().text()).isEqualTo("Done.");
        assertThat(response.firstToken()).isPositive();
        assertThat(response.usage()).isEqualTo(Usage.of(10, 2));
    }

    @Test
    void aRequestFromAnotherThreadStopsTheRun() {
        Target target = SpringAi.target(
                new Assistant(provider.client()),
                (app, text) ->
                        CompletableFuture.supplyAsync(() -> app.answer(text)).get());
        assertThat(Runs.run(Runs.of(target).suite(Runs.greeting())).stopped().orElseThrow())
                .contains("synchronous executor");
    }

    @Test
    void anAdvisorMayAnswerWithNoModel() {
        Advisor guard = SafeGuardAdvisor.builder()
                .sensitiveWords(List.of("hello"))
                .failureResponse("Done here.")
                .build();
        assertThat(Runs.trial(SpringAi.streamingTarget(
                                provider.client().defaultAdvisors(guard).build()))
                        .status())
                .isEqualTo(Status.PASSED);
        assertThat(provider.requests).isEmpty();
    }

    @Test
    void attachmentsAreSentOrTheEvalIsRefused() {
        Case bill = testCase().input("Total?").attachment(PDF).expected("Done").build();
        Runs.run(Runs.of(SpringAi.target(provider.client().build())).suite(Runs.suite(bill)))
                .requirePass();
        Target passingThemOn = SpringAi.target(
                provider.client().build(),
                (chat, task, attempt) -> chat.prompt()
                        .user(user -> user.text(task.text())
                                .media(SpringAi.media(task).get(0)))
                        .call()
                        .content());
        Runs.run(Runs.of(passingThemOn).suite(Runs.suite(bill))).requirePass();
        assertThat(provider.requests)
                .hasSize(2)
                .allMatch(request -> request.toString().contains("application/pdf;base64,JVBERi0"));

        Target textOnly = SpringAi.target(new Assistant(provider.client()), Assistant::answer);
        assertThatThrownBy(() -> Runs.run(Runs.of(textOnly).suite(Runs.suite(bill))))
                .hasMessageContaining("SpringAi.media");
    }

    @ParameterizedTest
    @CsvSource({"length, TARGET_ERROR", "content_filter, TARGET_ERROR", "newly_invented, ENVIRONMENT_ERROR"})
    void onlyAWholeReplyIsGraded(String reason, Status status) {
        ChatClient client = provider.client().build();
        for (Target target : List.of(
                SpringAi.target(client), SpringAi.streamingTarget(client), SpringAi.target(client, Route.class))) {
            provider.says("{\"team\": \"Done", reason);
            TrialRecord trial = Runs.trial(target);
            assertThat(trial.status()).as(trial.cause()).isEqualTo(status);
            assertThat(trial.cause()).containsAnyOf("cut off", "finish reason", "cannot be read");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "429, rate_limit_exceeded, ENVIRONMENT_ERROR",
        "500, server_error, ENVIRONMENT_ERROR",
        "503, overloaded, ENVIRONMENT_ERROR",
        "400, context_length_exceeded, TARGET_ERROR"
    })
    void aProvidersErrorIsClassified(int httpStatus, String code, Status status) {
        ChatClient client = provider.client().build();
        Target plain = Target.of(task -> client.prompt(task.text()).call().content());
        for (Target target : List.of(SpringAi.target(client), SpringAi.streamingTarget(client), plain)) {
            provider.fails(httpStatus, code);
            TrialRecord trial = Runs.trial(target);
            assertThat(trial.status()).as(trial.cause()).isEqualTo(status);
            assertThat(trial.cause()).contains(String.valueOf(httpStatus));
        }
    }

    @Test
    void anEarlierCutOffReplyMattersOnlyIfItIsPassedOn() {
        Assistant assistant = new Assistant(provider.client());
        provider.says("Done, but", "length");
        Target checkingItsAnswer = SpringAi.target(assistant, (app, text) -> {
            String answer = app.answer(text);
            return app.answer("Is this safe? " + answer).isEmpty() ? "" : answer;
        });
        assertThat(Runs.trial(checkingItsAnswer).cause()).contains("cut off");

        provider.says("Done, but", "length");
        Target askingAgain = SpringAi.target(assistant, (app, text) -> app.answer(app.answer(text)));
        assertThat(Runs.trial(askingAgain).status()).isEqualTo(Status.PASSED);
    }

    @Test
    void aServiceMayStopReadingAStream() {
        Target target = SpringAi.target(
                new Assistant(provider.client()),
                (app, text) -> app.stream(text).take(1));
        assertThat(Runs.trial(target).status()).isEqualTo(Status.PASSED);
    }

    @Test
    void aBadKeyStopsTheRun() {
        provider.fails(401, "invalid_api_key");
        assertThat(Runs.run(Runs.of(SpringAi.target(provider.client().build())).suite(Runs.greeting()))
                        .stopped()
                        .orElseThrow())
                .contains("401");
    }

    @Test
    void anOutageIsNotGradedEvenIfTheServiceHidesIt() {
        Target target = SpringAi.target(new Assistant(provider.client()), Assistant::answerOrApologise);
        provider.fails(400, "context_length_exceeded");
        assertThat(Runs.trial(target).status()).isEqualTo(Status.PASSED);
        provider.stop();
        assertThat(Runs.trial(target).status()).isEqualTo(Status.ENVIRONMENT_ERROR);
    }

    @Test
    void anApologyForARetrieversOutageIsNotGraded() {
        Advisor down = RetrievalAugmentationAdvisor.builder()
                .documentRetriever(query -> {
                    throw new UncheckedIOException(new ConnectException("refused"));
                })
                .build();
        Target target =
                SpringAi.target(new Assistant(provider.client().defaultAdvisors(down)), Assistant::answerOrApologise);

        assertThat(Runs.trial(target).status()).isEqualTo(Status.ENVIRONMENT_ERROR);
    }

    @Test
    void aStreamThatIsGivenUpBeforeItsFirstChunkIsNoReply() {
        ReplyReader reader = new ReplyReader(true);
        reader.cancel();

        assertThatThrownBy(() -> reader.reply(0)).hasMessageContaining("empty");
    }

    private static Value retrieved(ChatClient.Builder client) {
        return Runs.trial(SpringAi.target(client.build())).evidence().response().retrieved();
    }

    private static Advisor finding(List<Document> documents) {
        return RetrievalAugmentationAdvisor.builder()
                .documentRetriever(query -> documents)
                .build();
    }
}
