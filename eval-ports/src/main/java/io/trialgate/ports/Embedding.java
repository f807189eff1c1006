package io.trialgate.ports;

import static com.google.common.base.Preconditions.checkArgument;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;

/** A text's vector. It has a direction: its numbers are finite, and not all zero. Immutable. */
public final class Embedding {
    private final float[] values;
    private final double length;

    /**
     * Copies the numbers.
     *
     * @throws IllegalArgumentException if they have no direction
     */
    public Embedding(float... values) {
        this.values = values.clone();
        this.length = Math.sqrt(dot(this.values, this.values));
        checkArgument(values.length > 0, "the vector is missing");
        checkArgument(Double.isFinite(length), "the vector holds what is not a finite number");
        checkArgument(length > 0, "the vector is all zeros");
    }

    public int dimensions() {
        return values.length;
    }

    /** The cosine of the angle between two vectors of the same dimensions, from -1 to 1. */
    public double cosine(Embedding other) {
        checkArgument(dimensions() == other.dimensions(), "the vectors have different dimensions");
        return Math.max(-1, Math.min(1, dot(values, other.values) / (length * other.length)));
    }

    /** Its numbers as little-endian 32-bit floats, in Base64. */
    public String encode() {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(values);
        return Base64.getEncoder().encodeToString(bytes.array());
    }

    /** Reads the form that {@link #encode} writes, which is also OpenAI's, or throws an {@link IllegalArgumentException}. */
    public static float[] decode(String base64) {
        byte[] bytes = Base64.getDecoder().decode(base64);
        checkArgument(bytes.length % Float.BYTES == 0, "a vector ends within a number");
        float[] values = new float[bytes.length / Float.BYTES];
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(values);
        return values;
    }

    private static double dot(float[] first, float[] second) {
        double sum = 0;
        for (int i = 0; i < first.length; i++) {
            sum += (double) first[i] * second[i];
        }
        return sum;
    }
}
