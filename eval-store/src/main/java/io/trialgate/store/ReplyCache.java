package io.trialgate.store;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.trialgate.domain.Finish;
import io.trialgate.domain.Usage;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Embedding;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Model;
import io.trialgate.ports.Store;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Models' replies and vectors, by the model, the request, the case and the trial, so that a case's trials stay different. */
public final class ReplyCache {
    private static final String FOLDER = "cache";

    private final Store store;

    /** A reply, and how long it first took. */
    public record Entry(Model.Reply reply, long latencyMillis) {}

    /** The cache key of a reply. */
    public record Key(Value model, Model.Request request, String suite, String caseId, int trial) {
        String name() {
            // Not canonical JSON: the order of keys in a prompt or a schema is a part of the request.
            JsonWriter json = JsonWriter.asGiven().beginList().value(model).value(Message.toValue(request.messages()));
            request.tools()
                    .forEach(tool ->
                            json.value(tool.name()).value(tool.description()).value(tool.parameters()));
            json.value(request.format() == null ? Value.NULL : request.format().schema());
            return nameOf(json, suite, caseId, trial);
        }
    }

    /** The vectors that one grader asked for, with its share of their usage. They are kept together, so all are of one revision. */
    public record Vectors(
            List<Embedding> embeddings,
            @Nullable Usage usage,
            @Nullable String revision) {}

    /** The cache key of some texts' vectors. */
    public record VectorKey(Value model, List<String> texts, String suite, String caseId, int trial) {
        String name() {
            return nameOf(
                    JsonWriter.asGiven()
                            .beginList()
                            .value("embedding")
                            .value(model)
                            .value(Value.from(texts)),
                    suite,
                    caseId,
                    trial);
        }
    }

    private record Owner(String suite, @JsonProperty("case") String caseId) {}

    ReplyCache(Store store) {
        this.store = store;
    }

    /** All the text of an exchange, to be searched for secrets before it is kept. */
    public static Value textOf(Key key, Model.Reply reply) {
        return Value.list(List.of(Message.toValue(key.request().messages()), textOf(reply)));
    }

    /** The text that the cache would hold of a reply. */
    public static Value textOf(Model.Reply reply) {
        return Value.from(
                List.of(reply.message().toValue(), reply.text(), reply.reasoning(), String.valueOf(reply.revision())));
    }

    public Optional<Entry> get(Key key) {
        String name = key.name();
        return store.get(name).map(bytes -> Records.read(name, bytes, ReplyCache::read));
    }

    /** Returns false if the cache already has a reply under this key. */
    public boolean put(Key key, Entry entry) {
        Model.Reply reply = entry.reply();
        Value.Builder record = start(key.suite(), key.caseId(), key.trial())
                .put("message", reply.message().toValue())
                .put("text", reply.text())
                .put("reasoning", reply.reasoning())
                .put("finish", Words.of(reply.finish()))
                .put("usage", Values.unlessNull(reply.usage(), EvidenceRows::usage))
                .put("revision", reply.revision())
                .put("ttft_ms", EvidenceRows.millis(reply.firstToken()))
                .put("latency_ms", entry.latencyMillis());
        return store.put(key.name(), Records.bytes(record));
    }

    public Optional<Vectors> get(VectorKey key) {
        String name = key.name();
        return store.get(name)
                .map(bytes -> Records.read(
                        name, bytes, json -> readVectors(json, key.texts().size())));
    }

    /** Returns false if the cache already has vectors under this key. */
    public boolean put(VectorKey key, Vectors vectors) {
        Value.Builder record = start(key.suite(), key.caseId(), key.trial())
                .put(
                        "vectors",
                        Value.from(vectors.embeddings().stream()
                                .map(Embedding::encode)
                                .toList()))
                .put("usage", Values.unlessNull(vectors.usage(), EvidenceRows::usage))
                .put("revision", vectors.revision());
        return store.put(key.name(), Records.bytes(record));
    }

    /** Deletes vectors, and returns their key. */
    public VectorKey remove(VectorKey key) {
        store.delete(key.name());
        return key;
    }

    /** Deletes a reply, and returns its key. */
    public Key remove(Key key) {
        store.delete(key.name());
        return key;
    }

    /** The names of the replies whose suite and case match. */
    List<String> namesOf(BiPredicate<String, String> wanted) {
        return store.list(FOLDER).stream()
                .flatMap(part -> store.list(FOLDER + "/" + part).stream().map(name -> FOLDER + "/" + part + "/" + name))
                .filter(name -> mayBeOf(name, wanted))
                .toList();
    }

    /** An entry that cannot be read may hold anyone's text, and losing it costs only a request. */
    private boolean mayBeOf(String name, BiPredicate<String, String> wanted) {
        try {
            return Records.find(store, name, Owner.class)
                    .filter(owner -> wanted.test(owner.suite, owner.caseId))
                    .isPresent();
        } catch (InvalidInputException damage) {
            return true;
        }
    }

    /** Ends the list that describes a request with its trial, and names it by the hash of that. */
    private static String nameOf(JsonWriter request, String suite, String caseId, int trial) {
        String digest = Sha256.of(
                request.value(suite).value(caseId).value(trial).endList().toBytes());
        return FOLDER + "/" + digest.substring(0, 2) + "/" + digest + ".jsonl";
    }

    /** Every entry names its case, by which a purge finds it. */
    private static Value.Builder start(String suite, String caseId, int trial) {
        return Records.start().put("suite", suite).put("case", caseId).put("trial", trial);
    }

    private static Vectors readVectors(Value json, int texts) {
        List<String> encoded = Records.texts(json.get("vectors"));
        checkArgument(encoded.size() == texts, "it lacks a vector");
        return new Vectors(
                encoded.stream()
                        .map(each -> new Embedding(Embedding.decode(each)))
                        .toList(),
                EvidenceRows.readUsage(json.get("usage")),
                Records.optionalText(json, "revision"));
    }

    private static Entry read(Value json) {
        return new Entry(
                new Model.Reply(
                        Message.from(json.get("message"))
                                .withText(Records.text(json, "text"), Records.text(json, "reasoning")),
                        Records.constant(Finish.class, json, "finish"),
                        EvidenceRows.readUsage(json.get("usage")),
                        Records.optionalText(json, "revision"),
                        EvidenceRows.readMillis(json, "ttft_ms")),
                Records.whole(json, "latency_ms"));
    }
}
