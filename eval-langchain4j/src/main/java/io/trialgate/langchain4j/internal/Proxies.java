package io.trialgate.langchain4j.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.reflect.Reflection;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Wraps LangChain4j's interfaces as proxies, because newer versions add methods that must reach the application's own object. */
final class Proxies {
    private Proxies() {}

    /** A call on its way to the wrapped object. Its arguments may be changed before it proceeds. */
    record Call(Object target, Method method, List<Object> arguments) {
        <T> Optional<T> argument(Class<T> type) {
            return arguments.stream().filter(type::isInstance).map(type::cast).findFirst();
        }

        @Nullable
        Object proceed() throws Throwable {
            try {
                return method.invoke(target, arguments.toArray());
            } catch (InvocationTargetException e) {
                throw requireNonNull(e.getCause());
            }
        }
    }

    interface Interceptor {
        @Nullable
        Object intercept(Call call) throws Throwable;
    }

    static <T> T wrap(Class<T> type, T target, Interceptor interceptor) {
        return Reflection.newProxy(
                type,
                (proxy, method, arguments) -> interceptor.intercept(
                        new Call(target, method, arguments == null ? List.of() : Arrays.asList(arguments))));
    }
}
