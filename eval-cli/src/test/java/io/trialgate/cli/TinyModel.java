package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.LittleEndianDataOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntBinaryOperator;

/**
 * Writes a GGUF file of a llama model that answers every prompt with one sentence. Its only layer is all zeros, so the
 * next token depends on the last alone: each word is embedded on an axis of its own, which points to the word after it.
 */
final class TinyModel {
    static final List<String> WORDS = List.of("Returns", " are", " free", " for", " thirty", " days", ".");
    static final String SENTENCE = String.join("", WORDS);

    private static final int WIDTH = 32;
    private static final int ALIGNMENT = 32;
    private static final int END = 2;
    private static final int FIRST_BYTE = 3;
    private static final int FIRST_WORD = FIRST_BYTE + 256;
    private static final int TOKENS = FIRST_WORD + WORDS.size();

    // The format's codes for types of value, and for kinds of token.
    private static final int UINT32 = 4;
    private static final int INT32 = 5;
    private static final int FLOAT32 = 6;
    private static final int BOOL = 7;
    private static final int STRING = 8;
    private static final int ARRAY = 9;
    private static final int NORMAL = 1;
    private static final int CONTROL = 3;
    private static final int BYTE = 6;

    private final Section settings = new Section();
    private final Section tensors = new Section();
    private final Section weights = new Section();

    private TinyModel() {}

    static int token(char ascii) {
        return FIRST_BYTE + ascii;
    }

    static Path write(Path file) throws IOException {
        TinyModel model = new TinyModel();
        model.describeShape();
        model.describeVocabulary();
        model.addTensors();

        Section whole = new Section();
        whole.out.write("GGUF".getBytes(UTF_8));
        whole.out.writeInt(3);
        whole.out.writeLong(model.tensors.entries);
        whole.out.writeLong(model.settings.entries);
        model.settings.bytes.writeTo(whole.out);
        model.tensors.bytes.writeTo(whole.out);
        whole.out.write(new byte[Math.floorMod(-whole.bytes.size(), ALIGNMENT)]);
        model.weights.bytes.writeTo(whole.out);
        return Files.write(file, whole.bytes.toByteArray());
    }

    private void describeShape() throws IOException {
        setting("general.architecture", STRING).text("llama");
        setting("llama.block_count", UINT32).out.writeInt(1);
        setting("llama.context_length", UINT32).out.writeInt(4096);
        setting("llama.embedding_length", UINT32).out.writeInt(WIDTH);
        setting("llama.feed_forward_length", UINT32).out.writeInt(WIDTH);
        setting("llama.attention.head_count", UINT32).out.writeInt(1);
        setting("llama.attention.layer_norm_rms_epsilon", FLOAT32).out.writeFloat(1e-6f);
    }

    private void describeVocabulary() throws IOException {
        setting("tokenizer.ggml.model", STRING).text("llama");
        // With a space put before every text, the server cannot start a grammar for structured output.
        setting("tokenizer.ggml.add_space_prefix", BOOL).out.writeBoolean(false);
        startTokenList("tokenizer.ggml.tokens", STRING);
        for (String control : List.of("<unk>", "<s>", "</s>")) {
            settings.text(control);
        }
        for (int octet = 0; octet < 256; octet++) {
            settings.text("<0x%02X>".formatted(octet));
        }
        for (String word : WORDS) {
            settings.text(word.replace(' ', '▁'));
        }
        startTokenList("tokenizer.ggml.token_type", INT32);
        for (int token = 0; token < TOKENS; token++) {
            settings.out.writeInt(token < FIRST_BYTE ? CONTROL : token < FIRST_WORD ? BYTE : NORMAL);
        }
    }

    private void addTensors() throws IOException {
        tensor("token_embd", TOKENS, (token, axis) -> axis == Math.max(0, token - FIRST_WORD + 1) ? 1 : 0);
        tensor("output", TOKENS, (token, axis) -> token == (axis < WORDS.size() ? FIRST_WORD + axis : END) ? 10 : 0);
        for (String norm : List.of("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm")) {
            tensor(norm, 1, (row, axis) -> 1);
        }
        for (String idle : List.of("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down")) {
            tensor("blk.0." + idle, WIDTH, (row, axis) -> 0);
        }
    }

    private Section setting(String key, int type) throws IOException {
        settings.entry(key);
        settings.out.writeInt(type);
        return settings;
    }

    private void startTokenList(String key, int itemType) throws IOException {
        setting(key, ARRAY).out.writeInt(itemType);
        settings.out.writeLong(TOKENS);
    }

    /** A matrix of 32-bit floats. A row is a multiple of the alignment, so none needs padding. */
    private void tensor(String name, int rows, IntBinaryOperator weight) throws IOException {
        tensors.entry(name + ".weight");
        tensors.out.writeInt(2);
        tensors.out.writeLong(WIDTH);
        tensors.out.writeLong(rows);
        tensors.out.writeInt(0);
        tensors.out.writeLong(weights.bytes.size());
        for (int cell = 0; cell < rows * WIDTH; cell++) {
            weights.out.writeFloat((float) weight.applyAsInt(cell / WIDTH, cell % WIDTH));
        }
    }

    private static final class Section {
        final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        final LittleEndianDataOutputStream out = new LittleEndianDataOutputStream(bytes);
        int entries;

        void entry(String name) throws IOException {
            entries++;
            text(name);
        }

        void text(String text) throws IOException {
            byte[] utf8 = text.getBytes(UTF_8);
            out.writeLong(utf8.length);
            out.write(utf8);
        }
    }
}
