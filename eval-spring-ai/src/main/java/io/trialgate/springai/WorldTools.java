package io.trialgate.springai;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.ToolResult;
import io.trialgate.runtime.Tool;
import io.trialgate.runtime.World;
import io.trialgate.support.json.Json;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.execution.ToolExecutionException;

/** Both ends of a call that goes from an application, through its attempt, to a world's {@code @Tool} method. */
final class WorldTools {
    /** An attempt carries a call out on the caller's thread. */
    private static final ThreadLocal<@Nullable Call> CURRENT = new ThreadLocal<>();

    /** What the two ends tell each other beside the JSON that the attempt records. */
    private static final class Call {
        final @Nullable ToolContext context;

        /** The result as the tool's converter wrote it, which the model must get unchanged. */
        @Nullable
        String text;

        @Nullable
        ToolExecutionException error;

        Call(@Nullable ToolContext context) {
            this.context = context;
        }
    }

    private WorldTools() {}

    /** The tools of an object or a list of objects, by name, since reflection gives methods in any order. */
    static <S> Map<Tool, World.Action<S>> of(S sample) {
        Map<Tool, World.Action<S>> tools = new LinkedHashMap<>();
        callbacks(sample)
                .map(ToolCallback::getToolDefinition)
                .sorted(Comparator.comparing(ToolDefinition::name))
                .forEach(tool -> tools.put(
                        Tool.write(tool.name(), tool.description())
                                .with("parameters", Json.parseOrText(tool.inputSchema())),
                        (world, arguments) -> run(world, tool.name(), arguments)));
        return tools;
    }

    /** Calls a tool through the attempt. A failure is thrown as Spring AI's own are, for the application to handle. */
    static String callThrough(Attempt attempt, ToolDefinition tool, String arguments, @Nullable ToolContext context) {
        Call call = new Call(context);
        CURRENT.set(call);
        try {
            ToolResult result = attempt.call(tool.name(), arguments);
            if (result.failed()) {
                throw call.error != null
                        ? call.error
                        : new ToolExecutionException(tool, new IllegalStateException(result.text()));
            }
            return call.text != null ? call.text : result.text();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the trial was stopped");
        } finally {
            CURRENT.remove();
        }
    }

    private static Value run(Object world, String name, Value arguments) throws Exception {
        Call caller = CURRENT.get();
        Call call = caller == null ? new Call(null) : caller;
        ToolCallback tool = callbacks(world)
                .filter(each -> each.getToolDefinition().name().equals(name))
                .findFirst()
                .orElseThrow();
        try {
            call.text = tool.call(Json.write(arguments), call.context);
            return Json.parseOrText(call.text);
        } catch (ToolExecutionException e) {
            call.error = e;
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }

    /** Tools that are no annotated methods are {@link ToolCallback} objects already. */
    private static Stream<ToolCallback> callbacks(Object world) {
        if (world instanceof Collection<?> several) {
            return several.stream().flatMap(WorldTools::callbacks);
        }
        return world instanceof ToolCallback tool ? Stream.of(tool) : Stream.of(ToolCallbacks.from(world));
    }
}
