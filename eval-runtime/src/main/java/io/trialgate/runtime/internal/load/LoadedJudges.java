package io.trialgate.runtime.internal.load;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Options;
import io.trialgate.ports.Problem;
import io.trialgate.runtime.internal.call.CalledModel;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The judges and the embedding models that an eval's graders can ask. Thread-safe. */
public final class LoadedJudges {
    private final GraderModels judges;
    private final GraderModels embeddings;

    LoadedJudges(Options eval) {
        judges = new GraderModels(eval, "a", "judge", options -> ModelOptions.read(options, "judge"));
        embeddings = new GraderModels(eval, "an", "embedding", ModelOptions::readEmbedding);
    }

    /** A copy of {@code loading} from which graders can get these judges and embedding models. */
    Loading offeredIn(Loading loading) {
        return loading.withJudges(judges::of).withEmbeddings(embeddings::of);
    }

    /** Whether any grader could ask a model, also one that a data file brings. */
    public boolean any() {
        return !judges.all().isEmpty() || !embeddings.all().isEmpty();
    }

    /** True if there is an embedding model, and no other. */
    boolean onlyEmbed() {
        return any() && judges.all().isEmpty();
    }

    /** What this machine needs before they can be asked, such as a key. */
    public List<Problem> lacks() {
        return all().flatMap(model -> model.lacks().stream()).toList();
    }

    public boolean arePriced() {
        return judges.arePriced();
    }

    public boolean areEmbeddingsPriced() {
        return embeddings.arePriced();
    }

    /** For the manifest: their prices, retries and time limits, where they state any. */
    public Value harness() {
        List<Value> stated = all().map(CalledModel::harness)
                .filter(harness -> !harness.fields().isEmpty())
                .distinct()
                .sorted(Comparator.comparing(Value::toString))
                .toList();
        return stated.isEmpty() ? Value.MISSING : Value.list(stated);
    }

    private Stream<CalledModel> all() {
        return Stream.concat(judges.all().stream(), embeddings.all().stream());
    }
}
