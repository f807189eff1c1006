package io.trialgate.springai;

import java.lang.reflect.Method;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.document.MetadataMode;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.openai.OpenAiEmbeddingModel;
import org.springframework.ai.openai.OpenAiEmbeddingOptions;
import org.springframework.beans.BeanUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Spring AI's real OpenAI models with no retries of their own, in whichever generation is on the class path. */
final class OpenAi {
    private static final String API = "ai.openai.api.OpenAiApi";
    static final boolean IS_1_1 = ClassUtils.isPresent("org.springframework." + API, null);

    private OpenAi() {}

    static ChatModel chat(String url) {
        Map<String, Object> settings = IS_1_1
                ? Map.of(
                        "openAiApi",
                        api(url),
                        "retryTemplate",
                        noRetries(),
                        "defaultOptions",
                        build(OpenAiChatOptions.class, Map.of("model", "m", "streamUsage", true)))
                : Map.of("options", build(OpenAiChatOptions.class, connection(url)));
        return build(OpenAiChatModel.class, settings);
    }

    static EmbeddingModel embedding(String url) {
        if (!IS_1_1) {
            return build(
                    OpenAiEmbeddingModel.class,
                    Map.of("options", build(OpenAiEmbeddingOptions.class, connection(url))));
        }
        Object options = build(OpenAiEmbeddingOptions.class, Map.of("model", "m"));
        return (EmbeddingModel) BeanUtils.instantiateClass(
                Stream.of(OpenAiEmbeddingModel.class.getConstructors())
                        .filter(constructor -> constructor.getParameterCount() == 4)
                        .findFirst()
                        .orElseThrow(),
                api(url),
                MetadataMode.EMBED,
                options,
                noRetries());
    }

    private static Map<String, Object> connection(String url) {
        return Map.of("baseUrl", url, "apiKey", "unused", "model", "m", "maxRetries", 0);
    }

    /** Spring would pick Apache's HTTP client, which tries again after a 429 or a 503. */
    private static Object api(String url) {
        Object rest = ReflectionUtils.invokeMethod(
                ClassUtils.getMethod(type("web.client.RestClient"), "builder", new Class<?>[0]), null);
        call(rest, "requestFactory", BeanUtils.instantiateClass(type("http.client.JdkClientHttpRequestFactory")));
        return build(type(API), Map.of("baseUrl", url, "apiKey", "unused", "restClientBuilder", rest));
    }

    private static Object noRetries() {
        return build(type("retry.support.RetryTemplate"), Map.of("maxAttempts", 1));
    }

    private static Class<?> type(String name) {
        return ClassUtils.resolveClassName("org.springframework." + name, null);
    }

    private static <T> T build(Class<T> type, Map<String, Object> settings) {
        Object builder = ReflectionUtils.invokeMethod(ClassUtils.getMethod(type, "builder", new Class<?>[0]), null);
        settings.forEach((name, value) -> call(builder, name, value));
        return type.cast(call(builder, "build"));
    }

    private static Object call(Object builder, String name, Object... arguments) {
        Method method = Stream.of(builder.getClass().getMethods())
                .filter(each -> each.getName().equals(name) && each.getParameterCount() == arguments.length)
                .filter(each -> arguments.length == 0
                        || ClassUtils.isAssignableValue(each.getParameterTypes()[0], arguments[0]))
                .findFirst()
                .orElseThrow();
        ReflectionUtils.makeAccessible(method);
        return ReflectionUtils.invokeMethod(method, builder, arguments);
    }
}
