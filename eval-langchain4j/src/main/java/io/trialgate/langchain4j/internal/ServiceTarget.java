package io.trialgate.langchain4j.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.langchain4j.service.tool.ToolProvider;
import io.trialgate.domain.Task;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Target;
import java.util.function.Consumer;
import java.util.function.Function;

/** An application that is made of AI services, as a target. */
public final class ServiceTarget implements Target.WithSessions {
    private final MemoryOwners memories = new MemoryOwners();
    private final Application application;
    private final Consumer<Task> check;

    /** Makes what answers the turns of one attempt. */
    public interface Application {
        Target.Answerer open(Attempt attempt, ToolProvider evalTools);
    }

    /** The check throws an {@link IllegalArgumentException} for a task that the application cannot be given. */
    public ServiceTarget(Application application, Consumer<Task> check) {
        this.application = application;
        this.check = check;
    }

    /** An application whose method takes the input as this type, and so cannot be given attachments. */
    public static <I> Target taking(Class<I> type, Function<ToolProvider, Function<I, ?>> newMethod) {
        Application application = (attempt, tools) -> {
            Function<I, ?> method = newMethod.apply(tools);
            return task -> method.apply(input(task, type));
        };
        return new ServiceTarget(application, task -> {
            checkArgument(
                    task.attachments().isEmpty(),
                    "it has attachments, and the method takes none; use LangChain4j.target((task, attempt) -> …) "
                            + "with LangChain4j.contents(task)");
            var unused = input(task, type);
        });
    }

    @Override
    public Session open(Attempt attempt) {
        return new ServiceSession(attempt, memories, application);
    }

    @Override
    public void check(Task task) {
        check.accept(task);
    }

    private static <I> I input(Task task, Class<I> type) {
        return type == String.class ? type.cast(task.userText()) : task.input(type);
    }
}
