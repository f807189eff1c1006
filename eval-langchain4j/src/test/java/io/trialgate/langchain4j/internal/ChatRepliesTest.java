package io.trialgate.langchain4j.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.model.output.TokenUsage;
import io.trialgate.domain.Usage;
import org.junit.jupiter.api.Test;

/** The usage classes here have the accessors of the providers' own, some of which are newer than our LangChain4j. */
class ChatRepliesTest {
    public record Details(int cachedTokens, int cacheWriteTokens) {}

    public static final class OpenAi extends TokenUsage {
        OpenAi() {
            super(130, 2);
        }

        public Details inputTokensDetails() {
            return new Details(100, 20);
        }
    }

    public static final class Bedrock extends TokenUsage {
        Bedrock() {
            super(10, 2);
        }

        public int cacheReadInputTokens() {
            return 100;
        }

        public int cacheWriteInputTokens() {
            return 20;
        }
    }

    public static final class Gemini extends TokenUsage {
        Gemini() {
            super(130, 2, 139);
        }

        public int cachedContentTokenCount() {
            return 100;
        }
    }

    @Test
    void cachedTokensAreCountedOnceWhereverTheProviderPutsThem() {
        assertThat(ChatReplies.usage(new OpenAi())).contains(new Usage(130, 100, 20, 2, null, null));
        assertThat(ChatReplies.usage(new Bedrock())).contains(new Usage(130, 100, 20, 2, null, null));
        assertThat(ChatReplies.usage(new Gemini())).contains(new Usage(130, 100, 0, 9, null, null));
    }
}
