package io.trialgate.langchain4j;

import static io.trialgate.Evals.*;
import static io.trialgate.langchain4j.Trials.*;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.exception.RateLimitException;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.rag.content.ContentMetadata;
import dev.langchain4j.rag.content.retriever.ContentRetriever;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import dev.langchain4j.store.memory.chat.InMemoryChatMemoryStore;
import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Suite;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApplicationTest {
    interface Assistant {
        String answer(String question);
    }

    interface Streaming {
        TokenStream answer(String question);
    }

    interface Chat {
        String chat(@MemoryId String id, @dev.langchain4j.service.UserMessage String message);
    }

    interface Viewer {
        String look(@dev.langchain4j.service.UserMessage List<Content> contents);
    }

    record Order(String item, int quantity) {}

    interface Reader {
        Result<Order> read(String message);
    }

    private static final FakeModel COUNTING =
            FakeModel.of(request -> AiMessage.from("seen " + request.messages().size()));
    private static final Suite TWO_TURNS = regression("s")
            .cases(testCase().turn("One.").turn("Two.").expected("seen 3").build())
            .grader(equalTo())
            .trials(3);

    @Test
    void retrievedContentIsGradedThoughTheMethodReturnsText() {
        ContentRetriever retriever = query -> List.of(dev.langchain4j.rag.content.Content.from(
                TextSegment.from("We open at nine.", Metadata.from("file_name", "hours.md")),
                Map.of(ContentMetadata.SCORE, 0.75, ContentMetadata.EMBEDDING_ID, "hours")));
        Assistant assistant = AiServices.builder(Assistant.class)
                .chatModel(FakeModel.saying("At nine [hours.md]."))
                .contentRetriever(retriever)
                .build();
        Suite suite = regression("s")
                .cases(testCase("When?", List.of("hours")))
                .grader(citations())
                .grader(recall(1));

        TrialRecord trial = only(evalOf(LangChain4j.target(assistant::answer), suite));

        assertThat(trial.status()).as(trial.cause()).isEqualTo(Status.PASSED);
        assertThat(responseOf(trial).retrieved())
                .hasToString("[{\"id\":\"hours\",\"metadata\":{\"file_name\":\"hours.md\"},\"score\":0.75,"
                        + "\"source\":\"hours.md\",\"text\":\"We open at nine.\"}]");
        assertThat(assistant.answer("And outside a trial?")).startsWith("At nine");
    }

    @Test
    void aJudgeIsShownTheRetrievedText() {
        Assistant assistant = AiServices.builder(Assistant.class)
                .chatModel(FakeModel.saying("At nine."))
                .contentRetriever(query -> List.of(dev.langchain4j.rag.content.Content.from("The doors open at 9.")))
                .build();
        FakeModel judge = FakeModel.of(
                request -> AiMessage.from("{\"claims\": [{\"claim\": \"c\", \"reason\": \"r\", \"verdict\": \"%s\"}]}"
                        .formatted(
                                request.messages().toString().contains("The doors open at 9.")
                                        ? "supported"
                                        : "unsupported")));

        TrialRecord trial = only(evalOf(
                        LangChain4j.target(assistant::answer),
                        asking("When?", "nine").grader(grounded()))
                .judge(LangChain4j.model(judge), identity("model", "fake")));

        assertThat(trial.status()).as(trial.cause()).isEqualTo(Status.PASSED);
    }

    @Test
    void aRecordIsTheOutputAlsoOfAServiceThatIsBuiltDuringTheCall() {
        ChatModel model = FakeModel.saying("{\"item\": \"lamp\", \"quantity\": 3}");
        Target target = LangChain4j.target(
                text -> AiServices.create(Reader.class, model).read(text));
        Suite suite =
                regression("s").cases(testCase("3 lamps", new Order("lamp", 3))).grader(jsonEquals());

        assertThat(only(evalOf(target, suite)).status()).isEqualTo(Status.PASSED);
    }

    @Test
    void aTokenStreamIsJoinedAndTimed() {
        Streaming assistant = AiServices.create(
                Streaming.class, FakeModel.saying("We open at nine.").streaming());

        TrialRecord trial = only(evalOf(LangChain4j.target(assistant::answer), asking("When?", "nine")));

        assertThat(trial.output().text()).isEqualTo("We open at nine.");
        assertThat(trial.trial().effort().firstTokenMillis()).isNotNegative();
        assertThat(trial.trial().effort().target().tokens()).isEqualTo(12);
    }

    @ParameterizedTest
    @CsvSource({"LENGTH,TARGET_ERROR", "CONTENT_FILTER,TARGET_ERROR", "OTHER,ENVIRONMENT_ERROR", ",ENVIRONMENT_ERROR"})
    void aReplyThatIsNotWholeIsNeverGraded(@Nullable FinishReason finish, Status status) {
        FakeModel model = new FakeModel(request -> AiMessage.from("At nine, unless"), finish);
        Assistant plain = AiServices.create(Assistant.class, model);
        Streaming streaming = AiServices.create(Streaming.class, model.streaming());

        for (Target target : List.of(LangChain4j.target(apologising(plain)), LangChain4j.target(streaming::answer))) {
            assertThat(only(evalOf(target, asking("When?", "nine"))).status()).isEqualTo(status);
        }
    }

    @Test
    void eachAttemptHasItsOwnMemory() {
        Chat shared = AiServices.builder(Chat.class)
                .chatModel(COUNTING)
                .chatMemoryProvider(id -> MessageWindowChatMemory.withMaxMessages(20))
                .build();

        for (Target target : List.of(
                LangChain4j.target(() -> remembering(new InMemoryChatMemoryStore()), Assistant::answer),
                LangChain4j.target((task, attempt) -> shared.chat(attempt.session(), task.text())))) {
            assertThat(run(evalOf(target, TWO_TURNS))).hasSize(3).allMatch(trial -> trial.status() == Status.PASSED);
        }
    }

    @Test
    void aMemoryThatTrialsShareStopsTheRun() {
        Assistant shared = remembering(new InMemoryChatMemoryStore());
        ChatMemoryStore store = new InMemoryChatMemoryStore();

        for (Target target : List.of(
                LangChain4j.target(shared::answer), LangChain4j.target(() -> remembering(store), Assistant::answer))) {
            assertThat(run(evalOf(target, TWO_TURNS.trials(40))))
                    .anyMatch(trial -> trial.cause().contains("two trials share a chat memory"));
        }
    }

    @Test
    void aMemoryThatAnEarlierEvalFilledStopsTheRun() {
        Assistant shared = remembering(new InMemoryChatMemoryStore());

        assertThat(only(evalOf(LangChain4j.target(shared::answer), asking("One.", "seen")))
                        .status())
                .isEqualTo(Status.PASSED);
        assertThat(only(evalOf(LangChain4j.target(shared::answer), asking("Two.", "seen")))
                        .cause())
                .contains("two trials share a chat memory");
    }

    @Test
    void attachmentsArePassedOnOrTheCaseDoesNotPass() {
        Attachment pdf = Attachment.of("%PDF-1.4\n%%EOF\n".getBytes(UTF_8));
        Suite suite = regression("s")
                .cases(testCase().input("Read.").attachment(pdf).expected("ok").build())
                .grader(contains());
        Viewer viewer = AiServices.create(Viewer.class, FakeModel.saying("ok"));
        Assistant blind = AiServices.create(Assistant.class, FakeModel.saying("ok"));
        Target passing = LangChain4j.target((task, attempt) -> viewer.look(LangChain4j.contents(task)));
        Target dropping = LangChain4j.target((task, attempt) -> blind.answer(task.text()));

        assertThat(only(evalOf(passing, suite)).status()).isEqualTo(Status.PASSED);
        assertThat(only(evalOf(dropping, suite)).cause()).contains("did not send the case's attachments");
        assertThatThrownBy(() -> run(evalOf(LangChain4j.target(blind::answer), suite)))
                .hasMessageContaining("it has attachments");
    }

    @Test
    void aChatIsRefusedWhereOnlyTextFits() {
        Assistant assistant = AiServices.create(Assistant.class, FakeModel.saying("ok"));
        Object chat =
                List.of(Map.of("role", "system", "content", "Be brief."), Map.of("role", "user", "content", "Hi."));
        Suite suite = regression("s").cases(testCase(chat, "ok")).grader(contains());

        assertThatThrownBy(() -> run(evalOf(LangChain4j.target(assistant::answer), suite)))
                .hasMessageContaining("more than one text");
    }

    @Test
    void whatWasNotObservedDoesNotPass() {
        Assistant assistant = AiServices.create(Assistant.class, FakeModel.saying("ok"));
        Target elsewhere = LangChain4j.target(
                text -> CompletableFuture.supplyAsync(() -> assistant.answer(text), task -> new Thread(task).start())
                        .join());

        TrialRecord trial = only(evalOf(elsewhere, asking("Hi.", "ok")));

        assertThat(trial.status()).isEqualTo(Status.ENVIRONMENT_ERROR);
        assertThat(trial.cause()).contains("called no AI service");
    }

    @ParameterizedTest
    @CsvSource({
        "429,slow down,ENVIRONMENT_ERROR",
        "500,oops,ENVIRONMENT_ERROR",
        "503,busy,ENVIRONMENT_ERROR",
        "401,invalid_api_key,ENVIRONMENT_ERROR",
        "400,context_length_exceeded,TARGET_ERROR",
        "0,no connection,ENVIRONMENT_ERROR"
    })
    void aProvidersErrorsAreClassified(int code, String error, Status status) throws IOException {
        byte[] body = Json.write(Value.from(Map.of("error", Map.of("message", error))))
                .getBytes(UTF_8);
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(code, 0);
                exchange.getResponseBody().write(body);
            }
        });
        server.start();
        String address = "http://127.0.0.1:" + server.getAddress().getPort();
        Assistant assistant = AiServices.create(
                Assistant.class,
                OpenAiChatModel.builder()
                        .baseUrl(address)
                        .modelName("m")
                        .maxRetries(0)
                        .build());
        try {
            if (code == 0) {
                server.stop(0);
            }
            for (Target target :
                    List.of(LangChain4j.target(assistant::answer), Target.of(task -> assistant.answer("Hi.")))) {
                TrialRecord trial = only(evalOf(target, asking("Hi.", "nine")));
                assertThat(trial.status()).as(trial.cause()).isEqualTo(status);
            }
            assertThat(only(evalOf(LangChain4j.target(apologising(assistant)), asking("Hi.", "nine")))
                            .status())
                    .isEqualTo(status == Status.TARGET_ERROR ? Status.PASSED : status);
        } finally {
            server.stop(0);
        }
    }

    @Test
    void anAnswerWithoutTheRetrieverThatWasDownIsNotGraded() {
        Assistant withSources = AiServices.builder(Assistant.class)
                .chatModel(FakeModel.saying("At nine."))
                .contentRetriever(query -> {
                    throw new RateLimitException("too many embeddings");
                })
                .build();
        Assistant without = AiServices.create(Assistant.class, FakeModel.saying("At nine."));
        Target target = LangChain4j.target(text -> {
            try {
                return withSources.answer(text);
            } catch (RateLimitException e) {
                return without.answer(text);
            }
        });

        assertThat(only(evalOf(target, asking("When?", "nine"))).status()).isEqualTo(Status.ENVIRONMENT_ERROR);
    }

    @Test
    void anApologyForARetrieversOutageIsNotGraded() {
        Assistant assistant = AiServices.builder(Assistant.class)
                .chatModel(FakeModel.saying("At nine."))
                .contentRetriever(query -> {
                    throw new RateLimitException("too many embeddings");
                })
                .build();

        assertThat(only(evalOf(LangChain4j.target(apologising(assistant)), asking("When?", "nine")))
                        .status())
                .isEqualTo(Status.ENVIRONMENT_ERROR);
    }

    @Test
    void anExceptionWithNoReplyIsKnownByItsClass() {
        Target limited = Target.of(task -> {
            throw new RateLimitException("slow down");
        });

        assertThat(only(evalOf(limited, asking("Hi.", "ok"))).status()).isEqualTo(Status.ENVIRONMENT_ERROR);
    }

    private static Function<String, String> apologising(Assistant assistant) {
        return question -> {
            try {
                return assistant.answer(question);
            } catch (RuntimeException e) {
                return "Sorry, try again at nine.";
            }
        };
    }

    private static Assistant remembering(ChatMemoryStore store) {
        return AiServices.builder(Assistant.class)
                .chatModel(COUNTING)
                .chatMemory(MessageWindowChatMemory.builder()
                        .maxMessages(20)
                        .chatMemoryStore(store)
                        .build())
                .build();
    }
}
