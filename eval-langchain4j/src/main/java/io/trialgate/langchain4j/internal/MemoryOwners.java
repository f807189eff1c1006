package io.trialgate.langchain4j.internal;

import com.google.common.collect.Iterables;
import com.google.common.collect.MapMaker;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.memory.ChatMemory;
import io.trialgate.ports.Failure;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Notices when two attempts would share a chat memory, as an object or through a store. Thread-safe. */
final class MemoryOwners {
    /** All targets share this, since a service may outlive one eval and remember it in the next. */
    private static final Map<ChatMemory, Object> OWNERS =
            new MapMaker().weakKeys().makeMap();

    /** The hashes of every attempt's questions. Replies are left out, since an example's may be the same short word. */
    private final Set<Integer> said = ConcurrentHashMap.newKeySet();

    /** One attempt's claims. */
    final class Owner {
        private final Set<Integer> own = ConcurrentHashMap.newKeySet();

        void claim(ChatMemory memory) throws Failure {
            if (OWNERS.computeIfAbsent(memory, unused -> this) != this) {
                throw shared();
            }
        }

        /** The earlier messages may be examples, or this attempt's own, but never another's. */
        void sending(List<ChatMessage> messages) throws Failure {
            if (Iterables.getLast(messages) instanceof UserMessage question) {
                own.add(question.hashCode());
                said.add(question.hashCode());
            }
            if (messages.stream().map(Object::hashCode).anyMatch(hash -> said.contains(hash) && !own.contains(hash))) {
                throw shared();
            }
        }
    }

    private static Failure shared() {
        return Failure.fatal("two trials share a chat memory; build the application for each attempt, as in "
                + "LangChain4j.target(App::new, App::chat), or give it attempt.session() as its @MemoryId");
    }
}
