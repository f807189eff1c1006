package io.trialgate.domain.value;

import com.google.common.collect.Comparators;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An object's fields, in order. Most objects are small, where scanning two arrays beats a hash table. */
final class Fields extends AbstractMap<String, Value> {
    private static final int MAX_SCAN_LENGTH = 16;
    private static final String[] NO_KEYS = {};
    private static final Value[] NO_VALUES = {};

    private String[] keys = NO_KEYS;
    private Value[] values = NO_VALUES;
    private int size;
    private @Nullable Map<String, Integer> places;

    /** Only for a builder, before the fields are shared. */
    void set(String key, Value value) {
        int place = indexOf(key);
        if (place >= 0) {
            values[place] = value;
            return;
        }
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, Math.max(6, 2 * size));
            values = Arrays.copyOf(values, keys.length);
        }
        keys[size] = key;
        values[size++] = value;
        if (size > MAX_SCAN_LENGTH) {
            if (places == null) {
                places = new HashMap<>();
            }
            for (int i = places.size(); i < size; i++) {
                places.put(keys[i], i);
            }
        }
    }

    /** Parsers refuse half a surrogate pair in a key, and what is stored must be readable, so it is replaced. */
    static String wellFormed(String key) {
        for (int i = 0; i < key.length(); i++) {
            if (Character.isSurrogate(key.charAt(i))) {
                return key.replaceAll("\\p{Cs}", "\uFFFD");
            }
        }
        return key;
    }

    String[] sortedKeys() {
        String[] sorted = Arrays.copyOf(keys, size);
        Arrays.sort(sorted);
        return sorted;
    }

    boolean isSorted() {
        return Comparators.isInOrder(Arrays.asList(keys).subList(0, size), Comparator.naturalOrder());
    }

    private int indexOf(@Nullable Object key) {
        if (places != null) {
            return places.getOrDefault(key, -1);
        }
        for (int i = 0; i < size; i++) {
            if (keys[i].equals(key)) {
                return i;
            }
        }
        return -1;
    }

    @Override
    public @Nullable Value get(@Nullable Object key) {
        int place = indexOf(key);
        return place < 0 ? null : values[place];
    }

    @Override
    public Value getOrDefault(@Nullable Object key, Value fallback) {
        int place = indexOf(key);
        return place < 0 ? fallback : values[place];
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return indexOf(key) >= 0;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void forEach(BiConsumer<? super String, ? super Value> action) {
        for (int i = 0; i < size; i++) {
            action.accept(keys[i], values[i]);
        }
    }

    @Override
    public Set<Entry<String, Value>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return size;
            }

            @Override
            public Iterator<Entry<String, Value>> iterator() {
                return IntStream.range(0, size)
                        .mapToObj(i -> Map.entry(keys[i], values[i]))
                        .iterator();
            }
        };
    }
}
