package io.trialgate.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.collect.Lists;
import com.google.common.primitives.Floats;
import io.trialgate.domain.Usage;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.EmbeddingModel;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;

/** The contract fails an adapter that would give a text the wrong vector. */
class BrokenEmbeddingTest {
    private static EmbeddingModel.Reply right(List<String> texts) {
        return EmbeddingModel.Reply.of(texts.stream()
                .map(text -> Floats.toArray(EmbeddingModelContract.vectorOf(text)))
                .toList());
    }

    private static List<String> failures(EmbeddingModel model) {
        Backend.State[] others =
                EnumSet.complementOf(EnumSet.of(Backend.State.ECHOING)).toArray(Backend.State[]::new);
        return EmbeddingModelContract.of(backend -> model, others)
                .filter(test -> catchThrowable(((DynamicTest) test).getExecutable()::execute) != null)
                .map(DynamicNode::getDisplayName)
                .toList();
    }

    @Test
    void eachFaultFailsItsDuty() {
        assertThat(failures(BrokenEmbeddingTest::right)).isEmpty();
        assertThat(failures(texts -> right(Lists.reverse(texts)))).contains("gives a whole batch's vectors in order");
        assertThat(failures(texts -> right(Lists.transform(texts, text -> Words.shorten(text, 8000)))))
                .containsExactly("sends a long text whole");
        assertThat(failures(texts -> EmbeddingModel.Reply.of(right(texts).vectors().stream()
                        .filter(vector -> vector[0] != 0)
                        .toList())))
                .containsExactly("keeps the other vectors beside one that is unusable");
        assertThat(failures(texts -> new EmbeddingModel.Reply(right(texts).vectors(), Usage.of(0, 0), null)))
                .containsExactly("reports the stated usage or none");
    }
}
