package io.trialgate.springai;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.DefaultChatClient;
import org.springframework.ai.chat.client.DefaultChatClient.DefaultChatClientRequestSpec;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.util.ReflectionUtils;

/**
 * The chat clients that an application holds, with Trialgate's advisors added.
 *
 * @param advisors the first advisor of each
 * @param canBeBypassed true if it also holds a bare model or a client of an unknown class, whose requests are not seen
 */
record ChatClients(List<RequestAdvisor> advisors, boolean canBeBypassed) {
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
                advisors.add(addAdvisors(client));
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
        return new ChatClients(List.copyOf(advisors), canBeBypassed);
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

    private static boolean isTheApplications(Field field) {
        return !Modifier.isStatic(field.getModifiers())
                && !field.getDeclaringClass().getName().startsWith("org.springframework.")
                && field.trySetAccessible();
    }

    /** Spring AI has no public way to add an advisor to a client that is already built. */
    private static synchronized RequestAdvisor addAdvisors(DefaultChatClient client) {
        DefaultChatClientRequestSpec defaults = field(client, DefaultChatClientRequestSpec.class);
        if (defaults.getAdvisors().stream().noneMatch(RequestAdvisor.class::isInstance)) {
            defaults.advisors(new RequestAdvisor(), new ModelAdvisor(field(defaults, ChatModel.class)));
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
