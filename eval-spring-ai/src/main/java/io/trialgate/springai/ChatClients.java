package io.trialgate.springai;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.DefaultChatClient;
import org.springframework.ai.chat.client.DefaultChatClient.DefaultChatClientRequestSpec;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.util.ReflectionUtils;

/**
 * The chat clients that an application holds, with Trialgate's advisors added.
 *
 * @param advisors the first advisor of each
 * @param canBeBypassed true if it also holds a bare model or a client of an unknown class, whose requests are not seen
 * @param toolsAtRisk the class of a tool that it holds and could offer in such a request
 */
record ChatClients(List<RequestAdvisor> advisors, boolean canBeBypassed, Optional<String> toolsAtRisk) {
    private static final List<Class<?>> CHAT_TYPES =
            List.of(ChatClient.class, ChatClient.Builder.class, ChatModel.class);

    /**
     * Observes each client and builder that can be reached from the object.
     *
     * @throws IllegalArgumentException if there is none
     */
    static ChatClients observe(Object application) {
        List<RequestAdvisor> advisors = new ArrayList<>();
        boolean canBeBypassed = false;
        Set<Object> seen = Sets.newIdentityHashSet();
        Queue<Object> waiting = new ArrayDeque<>(List.of(application));
        while (!waiting.isEmpty()) {
            Object next = waiting.remove();
            if (next instanceof DefaultChatClient client) {
                advisors.add(addAdvisors(client, new RequestAdvisor()));
            } else if ((next instanceof ChatModel || next instanceof ChatClient)
                    && AopProxyUtils.getSingletonTarget(next) == null) {
                canBeBypassed = true;
            } else {
                heldBy(next).stream()
                        .filter(held -> held != null && seen.add(held))
                        .forEach(waiting::add);
            }
        }
        checkArgument(
                !advisors.isEmpty(),
                "%s holds no ChatClient and no ChatClient.Builder, so its requests cannot be observed; keep one in a"
                        + " field, or use Target.of for an application that needs no observing",
                application.getClass().getName());
        Optional<String> toolsAtRisk = canBeBypassed
                ? seen.stream()
                        .map(Object::getClass)
                        .filter(ChatClients::hasTools)
                        .map(Class::getName)
                        .sorted()
                        .findFirst()
                : Optional.empty();
        return new ChatClients(List.copyOf(advisors), canBeBypassed, toolsAtRisk);
    }

    private static boolean hasTools(Class<?> type) {
        try {
            return ToolCallback.class.isAssignableFrom(type)
                    || ToolCallbackProvider.class.isAssignableFrom(type)
                    || Stream.of(ReflectionUtils.getAllDeclaredMethods(type))
                            .anyMatch(method -> method.isAnnotationPresent(Tool.class));
        } catch (IllegalStateException e) {
            // Its methods name a class that is missing, so Spring AI could not read tools from it either.
            return false;
        }
    }

    /** A builder gives the client that shares its defaults. Of the JDK's and Spring's objects, only containers are opened. */
    private static Collection<?> heldBy(Object object) {
        Object behindProxy = AopProxyUtils.getSingletonTarget(object);
        if (behindProxy != null) {
            return List.of(behindProxy);
        } else if (object instanceof ChatClient.Builder builder) {
            return List.of(builder.build());
        } else if (object instanceof Optional<?> optional) {
            return optional.stream().toList();
        } else if (object instanceof Object[] items) {
            return Arrays.asList(items);
        } else if (object instanceof AtomicReference<?> reference) {
            return Optional.ofNullable(reference.get()).stream().toList();
        } else if (object.getClass().getName().startsWith("java.util.")) {
            return object instanceof Map<?, ?> map
                    ? new ArrayList<>(map.values())
                    : object instanceof Collection<?> items ? new ArrayList<>(items) : List.of();
        }
        List<Object> held = new ArrayList<>();
        ReflectionUtils.doWithFields(
                object.getClass(),
                field -> Optional.ofNullable(field.get(object)).ifPresent(held::add),
                ChatClients::isTheApplications);
        return held;
    }

    /** Other static fields would lead to most of the heap. */
    private static boolean isTheApplications(Field field) {
        return (!Modifier.isStatic(field.getModifiers())
                        || CHAT_TYPES.stream().anyMatch(type -> type.isAssignableFrom(field.getType())))
                && !field.getDeclaringClass().getName().startsWith("org.springframework.")
                && field.trySetAccessible();
    }

    /**
     * Returns the client's first advisor, which is the given one unless it had one already. Spring AI has no public way to
     * add an advisor to a client that is already built.
     */
    @CanIgnoreReturnValue
    static synchronized RequestAdvisor addAdvisors(DefaultChatClient client, RequestAdvisor first) {
        DefaultChatClientRequestSpec defaults = field(client, DefaultChatClientRequestSpec.class);
        if (defaults.getAdvisors().stream().noneMatch(RequestAdvisor.class::isInstance)) {
            defaults.advisors(first, new ModelAdvisor(field(defaults, ChatModel.class)));
        }
        return defaults.getAdvisors().stream()
                .filter(RequestAdvisor.class::isInstance)
                .map(RequestAdvisor.class::cast)
                .findFirst()
                .orElseThrow();
    }

    private static <T> T field(Object owner, Class<T> type) {
        Field field = requireNonNull(
                ReflectionUtils.findField(owner.getClass(), null, type), "this version of Spring AI is not supported");
        ReflectionUtils.makeAccessible(field);
        return type.cast(requireNonNull(ReflectionUtils.getField(field, owner)));
    }
}
