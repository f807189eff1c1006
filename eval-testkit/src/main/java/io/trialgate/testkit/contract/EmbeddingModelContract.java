package io.trialgate.testkit.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.primitives.Floats;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.trialgate.domain.Usage;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.EmbeddingModel;
import io.trialgate.ports.Failure;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** The duties of an {@link EmbeddingModel}. */
public final class EmbeddingModelContract {
    /** The input tokens that a stand-in reports for each request, if its protocol has a place for them. */
    public static final int TOKENS = 37;

    private static final String UNUSABLE = "a text whose vector is all zeros";
    private static final int DIMENSIONS = 8;
    private static final float TOLERANCE = 1e-5f;

    private EmbeddingModelContract() {}

    /**
     * Tests an embedding model.
     *
     * @param factory builds the model against a stand-in for its provider, anew for each test. The stand-in gives each
     *     text its {@link #vectorOf}; {@link HttpStandIn#startEmbedding} starts such a one
     * @param impossible states that this model's provider cannot be in, whose tests are left out
     */
    public static Stream<DynamicNode> of(Function<Backend, EmbeddingModel> factory, Backend.State... impossible) {
        CallContract calls = new CallContract(
                factory.andThen(model -> question -> {
                    embed(model, List.of(question));
                    return question;
                }),
                List.of(impossible));
        return Stream.concat(
                calls.tests(),
                Stream.of(
                        duty(
                                "gives a whole batch's vectors in order",
                                factory,
                                model -> embed(
                                        model,
                                        IntStream.range(0, model.batchSize())
                                                .mapToObj(i -> "text " + i)
                                                .toList())),
                        duty(
                                "sends a long text whole",
                                factory,
                                model -> embed(model, List.of("word ".repeat(20_000) + "end"))),
                        duty(
                                "keeps the other vectors beside one that is unusable",
                                factory,
                                model -> embed(
                                        model,
                                        Stream.of(UNUSABLE, "other")
                                                .limit(model.batchSize())
                                                .toList())),
                        duty("reports the stated usage or none", factory, EmbeddingModelContract::reportsUsage)));
    }

    /** The vector that a stand-in gives a text. */
    public static List<Float> vectorOf(String text) {
        Random random = new Random(text.hashCode());
        double[] numbers = random.doubles(DIMENSIONS, -1, 1).toArray();
        double length =
                Math.sqrt(Arrays.stream(numbers).map(each -> each * each).sum());
        return Arrays.stream(numbers)
                .mapToObj(each -> text.equals(UNUSABLE) ? 0 : (float) (each / length))
                .toList();
    }

    private static DynamicNode duty(
            String name, Function<Backend, EmbeddingModel> factory, ThrowingConsumer<EmbeddingModel> check) {
        return Checks.contractTest(
                name, () -> Backend.during(Backend.State.ECHOING, backend -> check.accept(factory.apply(backend))));
    }

    @CanIgnoreReturnValue
    private static EmbeddingModel.Reply embed(EmbeddingModel model, List<String> texts)
            throws Failure, InterruptedException {
        EmbeddingModel.Reply reply = model.embed(texts);
        assertEquals(texts.size(), reply.vectors().size(), "the number of vectors");
        for (int i = 0; i < texts.size(); i++) {
            assertArrayEquals(
                    Floats.toArray(vectorOf(texts.get(i))),
                    reply.vectors().get(i),
                    TOLERANCE,
                    "the vector of " + Words.quote(texts.get(i)));
        }
        return reply;
    }

    private static void reportsUsage(EmbeddingModel model) throws Failure, InterruptedException {
        Usage usage = embed(model, List.of("text")).usage();
        assertTrue(
                usage == null || usage.tokens() == TOKENS,
                () -> "expected " + TOKENS + " tokens or no usage, found " + usage);
    }
}
