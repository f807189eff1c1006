package io.trialgate.support.provider;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Embedding;
import java.util.List;

/** Reads the vectors in providers' replies. */
public final class Vectors {
    private Vectors() {}

    /**
     * Reads a list of numbers, or their bytes in Base64. What is missing gives an empty vector, and an item that is no
     * number gives NaN, so that only this vector's text fails.
     *
     * @throws IllegalArgumentException if it is text, and no Base64 of floats
     */
    public static float[] read(Value written) {
        if (written.isText()) {
            return Embedding.decode(written.text());
        }
        List<Value> items = written.items();
        float[] vector = new float[items.size()];
        for (int i = 0; i < vector.length; i++) {
            vector[i] = items.get(i).isNumber() ? items.get(i).number().floatValue() : Float.NaN;
        }
        return vector;
    }
}
