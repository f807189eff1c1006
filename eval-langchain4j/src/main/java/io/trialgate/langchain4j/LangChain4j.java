package io.trialgate.langchain4j;

import dev.langchain4j.data.message.Content;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.service.tool.ToolProvider;
import io.trialgate.domain.Task;
import io.trialgate.langchain4j.internal.AnnotatedTools;
import io.trialgate.langchain4j.internal.ChatMessages;
import io.trialgate.langchain4j.internal.ChatModelAdapter;
import io.trialgate.langchain4j.internal.EmbeddingModelAdapter;
import io.trialgate.langchain4j.internal.ServiceTarget;
import io.trialgate.ports.EmbeddingModel;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import io.trialgate.runtime.World;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * LangChain4j's models, AI services and tools in an eval.
 *
 * <p>A target from here observes every AI service that the application calls on the trial's thread, wherever it was built.
 * Retrieved content becomes {@code /retrieved}, usage is added up, and a reply that was cut off is a target error. If the eval
 * has a {@link #world}, calls of the service's tools go there, and its own are never run. The method may return text, a
 * record, a {@code Result} or a {@code TokenStream}.
 */
public final class LangChain4j {
    private LangChain4j() {}

    /** A chat model as a target, a judge or a simulated user. Build it with {@code maxRetries(0)}, since Trialgate retries. */
    public static Model model(ChatModel model) {
        return ChatModelAdapter.of(model);
    }

    /** Like {@link #model}, and it also measures the time to the first token. */
    public static Model streamingModel(StreamingChatModel model) {
        return ChatModelAdapter.streaming(model);
    }

    /** An embedding model, for the graders that compare meanings. */
    public static EmbeddingModel embedding(dev.langchain4j.model.embedding.EmbeddingModel model) {
        return new EmbeddingModelAdapter(model);
    }

    /** A method that all trials share, such as {@code assistant::answer}. The run stops if they would share a chat memory. */
    public static Target target(Function<String, ?> method) {
        return target(String.class, method);
    }

    /** Like {@link #target(Function)}, for a method that takes the input as a record or another type of your own. */
    public static <I> Target target(Class<I> inputType, Function<I, ?> method) {
        return ServiceTarget.taking(inputType, tools -> method);
    }

    /** An application that is built anew for each attempt, so that its memory holds that attempt's conversation alone. */
    public static <A> Target target(Supplier<A> newApplication, BiFunction<A, String, ?> method) {
        return target(newApplication, String.class, method);
    }

    /** Like {@link #target(Supplier, BiFunction)}, for a method that takes the input as a type of your own. */
    public static <A, I> Target target(Supplier<A> newApplication, Class<I> inputType, BiFunction<A, I, ?> method) {
        return agent(tools -> newApplication.get(), inputType, method);
    }

    /** A call that you write, as for a {@code @MemoryId}, which takes {@code attempt.session()}, or for {@link #contents}. */
    public static Target target(Target.Agent call) {
        return new ServiceTarget((attempt, tools) -> task -> call.answer(task, attempt), task -> {});
    }

    /** An application that is built for each attempt around a provider of the eval's tools, as it might be around MCP's. */
    public static <A> Target agent(Function<ToolProvider, A> newApplication, BiFunction<A, String, ?> method) {
        return agent(newApplication, String.class, method);
    }

    /** Like {@link #agent(Function, BiFunction)}, for a method that takes the input as a type of your own. */
    public static <A, I> Target agent(
            Function<ToolProvider, A> newApplication, Class<I> inputType, BiFunction<A, I, ?> method) {
        return ServiceTarget.taking(inputType, tools -> {
            A application = newApplication.apply(tools);
            return input -> method.apply(application, input);
        });
    }

    /**
     * A world whose tools are the {@code @Tool} methods of an object, or of a list of objects, and whose state is their fields.
     * Each tool is taken to write, unless {@link World#readOnly} or {@link World#sending} names it.
     *
     * @param version stands for the tools' code in the manifest
     * @param fresh makes the objects anew for every attempt
     */
    public static <S> World<S> world(String version, Supplier<S> fresh) {
        return World.of(version, fresh).toolsOf(AnnotatedTools::find);
    }

    /**
     * A task's attachments and text, for a method that takes a list of contents.
     *
     * @throws Failure if an attachment cannot be read, or the input is more than one message
     */
    public static List<Content> contents(Task task) throws Failure {
        if (task.messages().size() > 1) {
            throw Failure.environment("the input is several messages; write a conversation as turns")
                    .withoutRetry();
        }
        return ChatMessages.contents(task.messages().get(0));
    }
}
