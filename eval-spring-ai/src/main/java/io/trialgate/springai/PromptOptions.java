package io.trialgate.springai;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.model.tool.StructuredOutputChatOptions;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Reads and changes a prompt's options, which is all that differs between the two generations of Spring AI: those of 2.0
 * have builders, and those of 1.1 have setters. This module is compiled against 2.0, so the setters are called by name.
 */
final class PromptOptions {
    private static final boolean HAVE_SETTERS = !ClassUtils.hasMethod(ChatOptions.class, "mutate");

    private PromptOptions() {}

    static ChatOptions defaultsOf(ChatModel model) {
        return HAVE_SETTERS ? (ChatOptions) requireNonNull(invoke(model, "getDefaultOptions")) : model.getOptions();
    }

    static List<ToolCallback> tools(@Nullable ChatOptions options) {
        return options instanceof ToolCallingChatOptions calling
                ? requireNonNullElse(calling.getToolCallbacks(), List.of())
                : List.of();
    }

    /** The names of the tools that only a 1.1 model can see: those given as beans' names, and its own defaults. */
    static List<String> hiddenTools(@Nullable ChatOptions options, ChatModel model) {
        if (!HAVE_SETTERS) {
            return List.of();
        }
        ChatOptions defaults = defaultsOf(model);
        return Stream.concat(
                        Stream.of(options, defaults).flatMap(PromptOptions::beanNames),
                        tools(tools(options).isEmpty() ? defaults : null).stream()
                                .map(tool -> tool.getToolDefinition().name()))
                .toList();
    }

    /** A copy with these tools in place of its own. The options must be {@link ToolCallingChatOptions}. */
    static ChatOptions withTools(ChatOptions options, List<ToolCallback> tools) {
        return HAVE_SETTERS
                ? copyWith(options, "setToolCallbacks", tools)
                : ((ToolCallingChatOptions) options)
                        .mutate()
                        .toolCallbacks(tools)
                        .build();
    }

    /** True if a model that is given these options must carry out its own tool calls, as one of 1.1 does by default. */
    static boolean modelExecutesTools(@Nullable ChatOptions options) {
        return HAVE_SETTERS
                && options instanceof ToolCallingChatOptions
                && !Boolean.FALSE.equals(invoke(options, "getInternalToolExecutionEnabled"));
    }

    /** A copy with which a model returns its tool calls and does not carry them out, as one of 2.0 always does. */
    static ChatOptions withoutToolExecution(ChatOptions options) {
        return HAVE_SETTERS && options instanceof ToolCallingChatOptions
                ? copyWith(options, "setInternalToolExecutionEnabled", false)
                : options;
    }

    /** A copy that asks for JSON of this schema. The options must be {@link StructuredOutputChatOptions}. */
    static ChatOptions withSchema(ChatOptions options, String schema) {
        return HAVE_SETTERS
                ? copyWith(options, "setOutputSchema", schema)
                : ((StructuredOutputChatOptions) options)
                        .mutate()
                        .outputSchema(schema)
                        .build();
    }

    private static Stream<String> beanNames(@Nullable ChatOptions options) {
        return options instanceof ToolCallingChatOptions && invoke(options, "getToolNames") instanceof Set<?> names
                ? names.stream().map(String::valueOf)
                : Stream.empty();
    }

    private static ChatOptions copyWith(ChatOptions options, String setter, Object value) {
        ChatOptions copy = (ChatOptions) requireNonNull(invoke(options, "copy"));
        var unused = invoke(copy, setter, value);
        return copy;
    }

    private static @Nullable Object invoke(Object target, String name, Object... arguments) {
        Method method = Stream.of(
                        ChatModel.class,
                        ChatOptions.class,
                        ToolCallingChatOptions.class,
                        StructuredOutputChatOptions.class)
                .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                .filter(each -> each.getName().equals(name))
                .findFirst()
                .orElseThrow();
        return ReflectionUtils.invokeMethod(method, target, arguments);
    }
}
