package io.trialgate.runtime.internal.call;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.EmbeddingModel;
import io.trialgate.ports.Failure;
import io.trialgate.runtime.internal.call.EmbeddingBatcher.Item;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Sends a batch of texts. One that fails for what may be a single text is halved, until that text fails alone. */
record EmbeddingRequests(EmbeddingModel model, ModelConnection connection) implements EmbeddingBatcher.Sender {
    private static final Set<Failure.Kind> NOT_DUE_TO_A_TEXT =
            EnumSet.of(Failure.Kind.FATAL, Failure.Kind.UNREACHABLE, Failure.Kind.THROTTLED, Failure.Kind.TIMEOUT);

    private interface Caller {
        List<EmbeddedText> call(RequestTimer timer, RetryingCaller.Request<List<EmbeddedText>> request)
                throws Failure, InterruptedException;
    }

    @Override
    public void send(Supplier<List<Item>> items, BiConsumer<Item, EmbeddedText> onResult) throws InterruptedException {
        send(items, onResult, connection::call);
    }

    private void send(Supplier<List<Item>> batch, BiConsumer<Item, EmbeddedText> onResult, Caller caller)
            throws InterruptedException {
        try {
            List<EmbeddedText> embedded = caller.call(new RequestAlarm(), () -> ask(batch.get()));
            Streams.forEachPair(batch.get().stream(), embedded.stream(), onResult);
        } catch (Failure failure) {
            List<Item> items = batch.get();
            if (items.size() == 1 || NOT_DUE_TO_A_TEXT.contains(failure.kind())) {
                fail(items, failure, onResult);
                return;
            }
            for (List<Item> half : Lists.partition(items, (items.size() + 1) / 2)) {
                // These texts have had their retries if the failure allowed any.
                send(() -> half, onResult, failure.isRetryable() ? connection::callOnce : caller);
            }
        }
    }

    private List<EmbeddedText> ask(List<Item> items) throws Failure, InterruptedException {
        List<String> texts = items.stream().map(Item::text).toList();
        EmbeddingModel.Reply reply = requireNonNull(model.embed(texts), "the model returned null");
        if (reply.vectors().size() != texts.size()) {
            throw Failure.environment(
                            "the model gave " + Words.count(reply.vectors().size(), "vector") + " for "
                                    + Words.count(texts.size(), "text"))
                    .withoutRetry();
        }
        return EmbeddedText.of(texts, reply);
    }

    /** A server may echo any text of a batch, so its words are withheld from all the trials if they are from one. */
    private void fail(List<Item> items, Failure failure, BiConsumer<Item, EmbeddedText> onResult) {
        Failure shown = items.stream()
                .map(Item::context)
                .filter(context -> context.withheld() && items.size() > 1 && failure.kind() != Failure.Kind.UNREACHABLE)
                .findFirst()
                .map(context -> context.displayMessage(failure.getMessage()))
                .map(message ->
                        failure.kind() == Failure.Kind.FATAL ? Failure.fatal(message) : Failure.environment(message))
                .orElse(failure);
        for (Item item : items) {
            connection.recordFailure(shown, item.context());
            onResult.accept(item, EmbeddedText.failed(shown));
        }
    }
}
