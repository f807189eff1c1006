package io.trialgate.springai;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.DefaultChatClient;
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
}
