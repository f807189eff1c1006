package io.trialgate.springai;

import java.lang.reflect.Modifier;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.aopalliance.intercept.MethodInterceptor;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.DefaultChatClient;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.resolution.ToolCallbackResolver;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;

/**
 * Adds Trialgate's advisors to every client and builder that is a bean, since a service's fields do not lead to those behind
 * an {@code ObjectProvider}, a lazy proxy, a tool or an advisor. Spring Boot loads it as an auto-configuration.
 */
final class ChatClientBeans implements BeanPostProcessor {
    private final Set<ObservedTurn> running = ConcurrentHashMap.newKeySet();

    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
        // A builder gives the client that shares its defaults.
        if ((bean instanceof ChatClient.Builder builder ? builder.build() : bean) instanceof DefaultChatClient client) {
            ChatClients.addAdvisors(client, new RequestAdvisor(running));
        }
        return bean;
    }

    /** A model of 1.1 carries out calls where no advisor sees them, and looks here for a tool that it was not offered. */
    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (!(bean instanceof ToolCallbackResolver)) {
            return bean;
        }
        ProxyFactory proxies = new ProxyFactory(bean);
        proxies.setProxyTargetClass(!Modifier.isFinal(bean.getClass().getModifiers())
                && !bean.getClass().isHidden());
        proxies.addAdvice((MethodInterceptor) invocation -> {
            Object found = invocation.proceed();
            if (found instanceof ToolCallback tool) {
                ObservedTurn.ofThisThread()
                        .map(Set::of)
                        .orElse(running)
                        .forEach(turn ->
                                turn.checkToolBean(tool.getToolDefinition().name()));
            }
            return found;
        });
        return proxies.getProxy();
    }
}
