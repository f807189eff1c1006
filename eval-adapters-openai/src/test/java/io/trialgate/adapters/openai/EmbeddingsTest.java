package io.trialgate.adapters.openai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Usage;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.EmbeddingModel;
import io.trialgate.ports.EmbeddingModelProvider;
import io.trialgate.ports.EnvironmentVariables;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Problems;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddingsTest extends LoopbackProvider {
    private EmbeddingModel model(Spec options) {
        Loading loading = new Loading(
                Plugins.installed(), Path.of(""), true, new Problems(), new EnvironmentVariables(variables));
        return loading.require(
                options.with("model", "e"),
                read -> read.provider(EmbeddingModelProvider.class, "embedding model")
                        .create(read));
    }

    private EmbeddingModel.Reply embed(String data) throws Exception {
        reply = "{'model': 'e-1', 'usage': {'prompt_tokens': 4, 'total_tokens': 4}, 'data': " + data + "}";
        Spec options = Spec.type("openai")
                .with("base_url", origin() + "/v1" + "/embeddings")
                .with("parameters", Map.of("dimensions", 2));
        return model(options).embed(List.of("a", "b"));
    }

    @Test
    void readsBase64AndNumbers() throws Exception {
        EmbeddingModel.Reply read =
                embed("[{'index': 1, 'embedding': 'AACAPwAAAMA='}, {'index': 0, 'embedding': [0.5, 3]}]");
        assertThat(read.vectors()).containsExactly(new float[] {0.5f, 3}, new float[] {1, -2});
        assertThat(read.usage()).isEqualTo(Usage.of(4, 0));
        assertThat(read.revision()).isEqualTo("e-1");
        assertThat(sent)
                .isEqualTo(json("{'model': 'e', 'input': ['a', 'b'], 'encoding_format': 'base64', 'dimensions': 2}"));
        assertThat(last.getRequestURI().getPath()).isEqualTo("/v1/embeddings");
    }

    @Test
    void aMissingVectorOrNumberStaysInItsPlace() throws Exception {
        assertThat(embed("[{'index': 1, 'embedding': [1, null]}]").vectors())
                .containsExactly(new float[0], new float[] {1, Float.NaN});
        assertThat(embed("[{'embedding': [1]}, {'embedding': [2]}]").vectors())
                .containsExactly(new float[] {1}, new float[] {2});
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[]",
                "null",
                "[{'embedding': [1]}]",
                "[{'index': 0, 'embedding': [1]}, {'index': 0, 'embedding': [2]}]",
                "[{'index': 1, 'embedding': [1]}, {'index': 2, 'embedding': [2]}]",
                "[{'index': 0, 'embedding': 'AAA='}]"
            })
    void vectorsThatCannotBeMatchedToTextsAreAnOutage(String data) {
        assertThatThrownBy(() -> embed(data))
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.kind()).isEqualTo(Failure.Kind.ENVIRONMENT));
    }

    @Test
    void onlyOpenAisOwnModelsAreKnownToRefuseALongText() {
        variables.put("OPENAI_API_KEY", "sk-made-up");
        assertThat(model(Spec.type("openai")).mayTruncate()).isFalse();
        assertThat(model(Spec.type("openai").with("base_url", origin() + "/v1")).mayTruncate())
                .isTrue();
    }
}
