package io.trialgate.testkit.contract;

import io.trialgate.domain.Usage;
import io.trialgate.domain.value.Value;
import java.util.List;

/**
 * What a model's stand-in is to reply, which it writes in its provider's protocol. Where the protocol has no place for
 * reasoning, a signature, cached tokens or a call's id, do not call that method: the adapter is then not held to it.
 */
public final class ScriptedReply {
    /** Why the model stopped. */
    enum Stop {
        COMPLETE,
        TOOL_CALLS,
        CUT_OFF,
        UNKNOWN
    }

    /** It has the characters of Base64 that careless encoding would change. */
    static final String SIGNATURE = "c2lnbmVk+/Zm9yIGxhdGVy0w==";

    private static final int CACHED_TOKENS = 300;

    private final String text;
    private final List<Call> calls;
    private final Stop stop;
    private volatile boolean signed;
    private volatile boolean cached;

    /** A call of a tool. */
    public static final class Call {
        private final String id;
        private final String name;
        private final Value arguments;
        private volatile boolean identified;

        Call(String id, String name, Value arguments) {
            this.id = id;
            this.name = name;
            this.arguments = arguments;
        }

        /** The id, by which the adapter must then name the call and its result. */
        public String id() {
            identified = true;
            return id;
        }

        public String name() {
            return name;
        }

        /** An object. Its {@code toString} is JSON. */
        public Value arguments() {
            return arguments;
        }

        boolean isIdentified() {
            return identified;
        }
    }

    ScriptedReply(String text, List<Call> calls, Stop stop) {
        this.text = text;
        this.calls = List.copyOf(calls);
        this.stop = stop;
    }

    static ScriptedReply saying(String text) {
        return new ScriptedReply(text, List.of(), Stop.COMPLETE);
    }

    /** The answer, or what the model says beside its calls. It is never empty. */
    public String text() {
        return text;
    }

    /** What the model thought first, which the adapter must keep out of the answer. */
    public String reasoning() {
        return "The model thinks it over.";
    }

    /** Something that the provider needs back untouched in the next request, such as the signature of its reasoning. */
    public String signature() {
        signed = true;
        return SIGNATURE;
    }

    public List<Call> calls() {
        return calls;
    }

    /** Takes the protocol's words for three reasons to stop. Returns the one that applies, or a word that no protocol has. */
    public String stopReason(String complete, String toolCalls, String cutOff) {
        return switch (stop) {
            case COMPLETE -> complete;
            case TOOL_CALLS -> toolCalls;
            case CUT_OFF -> cutOff;
            case UNKNOWN -> "newly_invented";
        };
    }

    /** All the input tokens, including the cached ones. */
    public int inputTokens() {
        return 1234;
    }

    /** The input tokens that were read from the provider's cache. */
    public int cachedInputTokens() {
        cached = true;
        return CACHED_TOKENS;
    }

    /** All the output tokens, including those of reasoning. */
    public int outputTokens() {
        return 567;
    }

    boolean isSigned() {
        return signed;
    }

    /** The usage as far as the stand-in stated it. */
    Usage statedUsage() {
        return new Usage(inputTokens(), cached ? CACHED_TOKENS : 0, outputTokens(), null, null);
    }
}
