package io.trialgate.langchain4j.internal;

import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolService;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The parts of an AI service's tools that newer versions of LangChain4j keep in private fields. */
final class ToolServices {
    private static final String COMPENSATIONS = "compensatingExecutors";
    private static final boolean CAN_COMPENSATE =
            ToolService.class.getResource("/dev/langchain4j/agent/tool/CompensateFor.class") != null;

    private ToolServices() {}

    static boolean hasTools(ToolService tools) {
        return !tools.toolExecutors().isEmpty()
                || providers(tools).map(all -> !all.isEmpty()).orElseGet(() -> tools.toolProvider() != null);
    }

    static void wrapProviders(ToolService tools, UnaryOperator<ToolProvider> wrapper) {
        Optional<Set<?>> providers = providers(tools);
        List<ToolProvider> own = providers
                .map(all -> all.stream().map(ToolProvider.class::cast))
                .orElseGet(() -> Stream.ofNullable(tools.toolProvider()))
                .toList();
        providers.ifPresent(Set::clear);
        own.forEach(provider -> tools.toolProvider(wrapper.apply(provider)));
    }

    /** True if a failed call makes the service undo earlier ones, which it does on its own objects. */
    static boolean compensates(ToolService tools) {
        return compensates(tools, CAN_COMPENSATE);
    }

    /** A version that can compensate, and keeps its actions where they cannot be found, is taken to do so. */
    static boolean compensates(ToolService tools, boolean canCompensate) {
        if (declared(tools, COMPENSATIONS).isEmpty()) {
            return canCompensate;
        }
        return field(tools, COMPENSATIONS)
                        .filter(actions -> !((Map<?, ?>) actions).isEmpty())
                        .isPresent()
                && (field(tools, "compensateOnToolErrors")
                                .map(Boolean.class::cast)
                                .orElse(true)
                        || field(tools, "onCompensableToolExecution").isPresent());
    }

    /** Empty where LangChain4j allows only one provider. */
    private static Optional<Set<?>> providers(ToolService tools) {
        return field(tools, "toolProviders").map(all -> (Set<?>) all);
    }

    /** Empty if the field is null, or if this version of LangChain4j lacks it. */
    private static Optional<Object> field(ToolService tools, String name) {
        return declared(tools, name).flatMap(field -> read(field, tools));
    }

    private static Optional<Field> declared(ToolService tools, String name) {
        return Stream.<Class<?>>iterate(tools.getClass(), Objects::nonNull, Class::getSuperclass)
                .flatMap(type -> Stream.of(type.getDeclaredFields()))
                .filter(field -> field.getName().equals(name))
                .findFirst();
    }

    private static Optional<Object> read(Field field, ToolService tools) {
        try {
            field.setAccessible(true);
            return Optional.ofNullable(field.get(tools));
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
