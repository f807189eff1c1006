package io.trialgate.springai;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.Task;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.EmbeddingModel;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import io.trialgate.runtime.World;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClient.ChatClientRequestSpec;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.content.Media;
import org.springframework.ai.document.Document;

/**
 * Spring AI's models, applications and tools as Trialgate's, for Spring AI 1.1 and 2.0.
 *
 * <p>A {@code target} or an {@code agent} observes the application's chat clients. The documents that their advisors find
 * are {@code /retrieved}, their usage is added up, each attempt has a chat memory of its own, and a reply that was cut off
 * is an error. If the eval has tools, it serves every call, and the application's own tools never run.
 */
public final class SpringAi {
    private SpringAi() {}

    /** A method of an application, such as {@code Faq::answer}. */
    @FunctionalInterface
    public interface Call<A, I> {
        /** Returns text, a record, a {@code Flux} of text, a {@code Mono}, a {@code ChatResponse} or a {@code Response}. */
        @Nullable
        Object answer(A application, I input) throws Exception;
    }

    /** A call of an application that needs more than the input, such as the attachments or the session's id. */
    @FunctionalInterface
    public interface TaskCall<A> {
        /** Returns what {@link Call#answer} does. */
        @Nullable
        Object answer(A application, Task task, Attempt attempt) throws Exception;
    }

    /** A chat model as a target, a judge or a simulated user. Trialgate carries out its tool calls. */
    public static Model model(ChatModel model) {
        return new SpringChatModel(model, false);
    }

    /** Like {@link #model}, with its replies streamed, so that the time to the first token is measured. */
    public static Model streamingModel(ChatModel model) {
        return new SpringChatModel(model, true);
    }

    /** An embedding model, for the graders that compare meanings. */
    public static EmbeddingModel embedding(org.springframework.ai.embedding.EmbeddingModel model) {
        return new SpringEmbeddingModel(model);
    }

    /** A client with its defaults and advisors. It is sent each task's messages and attachments, and its text is the output. */
    public static Target target(ChatClient client) {
        return ofClient(client, request -> request.call().chatResponse());
    }

    /** Like {@link #target(ChatClient)}, where the output is an entity of this type, such as a record. */
    public static Target target(ChatClient client, Class<?> outputType) {
        return ofClient(client, request -> request.call().entity(outputType));
    }

    /** Like {@link #target(ChatClient)}, with the answer streamed, so that the time to the first token is measured. */
    public static Target streamingTarget(ChatClient client) {
        return ofClient(client, request -> request.stream().chatResponse());
    }

    /**
     * A method of your own service that takes the input as text. Two advisors are added to each {@code ChatClient} and
     * {@code ChatClient.Builder} that is a bean or is reached through the service's fields. They do nothing outside a run.
     *
     * @throws IllegalArgumentException if it holds neither
     */
    public static <A> Target target(A application, Call<A, String> method) {
        return ofMethod(application, Task::userText, method);
    }

    /** Like {@link #target(Object, Call)}, with the input as a record or another type. A case that does not fit is refused. */
    public static <A, I> Target target(A application, Class<I> inputType, Call<A, I> method) {
        return ofMethod(application, task -> task.input(inputType), method);
    }

    /** Like {@link #target(Object, Call)}, with the whole task and its attempt. */
    public static <A> Target target(A application, TaskCall<A> call) {
        return ofCall(application, call);
    }

    /** Like {@link #target(ChatClient)}, but its own tools never run, even if the eval was given no {@link #world}. */
    public static Target agent(ChatClient client) {
        return ofClient(client, request -> request.call().chatResponse()).withServedTools();
    }

    /** Like {@link #target(Object, Call)}, but its own tools never run, even if the eval was given no {@link #world}. */
    public static <A> Target agent(A application, Call<A, String> method) {
        return ofMethod(application, Task::userText, method).withServedTools();
    }

    /** Like {@link #agent(Object, Call)}, with the input as a record or another type. */
    public static <A, I> Target agent(A application, Class<I> inputType, Call<A, I> method) {
        return ofMethod(application, task -> task.input(inputType), method).withServedTools();
    }

    /** Like {@link #agent(Object, Call)}, with the whole task and its attempt. */
    public static <A> Target agent(A application, TaskCall<A> call) {
        return ofCall(application, call).withServedTools();
    }

    /**
     * An object's {@code @Tool} methods as the eval's tools, and its fields as {@code /state}. Every tool counts as a write
     * unless {@link World#readOnly} names it.
     *
     * @param version stands for the tools' code in the manifest
     * @param fresh makes a new object for every attempt, or a list of such objects and of {@code ToolCallback}s
     */
    public static <S> World<S> world(String version, Supplier<S> fresh) {
        return World.of(version, fresh).toolsOf(WorldTools::of);
    }

    /** A chat model that gives a script's replies, such as a {@code ScriptedModel}'s, for tests that need no key. */
    public static ChatModel fake(Model script) {
        return new FakeChatModel(script);
    }

    /** A task's attachments, for an application that takes images or documents. */
    public static List<Media> media(Task task) {
        return task.attachments().stream().map(SpringMessages::media).toList();
    }

    /** Documents in the form of {@code /retrieved}, for an application that searches without an advisor and returns them. */
    public static Value retrieved(List<Document> documents) {
        return Documents.toValue(documents);
    }

    private static ApplicationTarget ofClient(
            ChatClient client, Function<ChatClientRequestSpec, @Nullable Object> send) {
        return ofCall(
                        client.mutate().build(),
                        (copy, task, attempt) -> send.apply(copy.prompt().messages(SpringMessages.of(task.messages()))))
                .withCheck(task -> SpringMessages.of(new Task(task.input()).messages()));
    }

    private static <A, I> ApplicationTarget ofMethod(A application, Function<Task, I> input, Call<A, I> method) {
        return ofCall(application, (same, task, attempt) -> method.answer(same, input.apply(task)))
                .withCheck(task -> {
                    checkArgument(
                            task.attachments().isEmpty(),
                            "the application would not be given the attachments; call it as (application, task, attempt)"
                                    + " -> …, and pass it SpringAi.media(task)");
                    var unused = input.apply(task);
                });
    }

    private static <A> ApplicationTarget ofCall(A application, TaskCall<A> call) {
        return new ApplicationTarget(
                ChatClients.observe(application),
                (task, attempt) -> call.answer(application, task, attempt),
                task -> {},
                false);
    }
}
