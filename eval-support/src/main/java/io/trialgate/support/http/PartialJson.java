package io.trialgate.support.http;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.value.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value that is put together from a stream's pieces, in time that grows only with their size. A place that is
 * used as two kinds of value, such as text and a list, throws an {@link IllegalArgumentException}. For one thread.
 */
public final class PartialJson {
    /** The size that is charged for each node, so that empty ones count toward the limit. */
    private static final int PLACE = 64;

    private final AtomicLong size;
    private Value whole = Value.MISSING;
    private @Nullable StringBuilder text;
    private @Nullable Map<String, PartialJson> fields;
    private @Nullable SortedMap<Integer, PartialJson> items;

    public PartialJson() {
        this(new AtomicLong());
    }

    private PartialJson(AtomicLong size) {
        this.size = size;
    }

    /** This object's field, which is made if it is new. */
    public PartialJson field(String key) {
        if (fields == null) {
            Value start = open(Value.Kind.OBJECT);
            fields = new LinkedHashMap<>();
            start.fields().forEach((name, value) -> field(name).set(value));
        }
        return fields.computeIfAbsent(key, unused -> place(key.length()));
    }

    /** This list's item, which is made if it is new. Indexes only give the order, so they may have gaps. */
    public PartialJson item(int index) {
        return items().computeIfAbsent(index, unused -> place(0));
    }

    /** A new item at the end of this list. */
    public PartialJson nextItem() {
        return item(items().isEmpty() ? 0 : items().lastKey() + 1);
    }

    /** Adds a piece to this text. */
    public void append(String piece) {
        if (text == null) {
            Value start = open(Value.Kind.TEXT);
            text = new StringBuilder();
            append(start.isText() ? start.text() : "");
        }
        text.append(piece);
        size.addAndGet(piece.length());
    }

    /** Replaces what stands here. It can then be added to. A missing value leaves the place out. */
    public void set(Value value) {
        size.addAndGet(sizeOf(value) - sizeOf(toValue()));
        whole = value;
        text = null;
        fields = null;
        items = null;
    }

    /** False until something stands here. */
    public boolean isSet() {
        return text != null || fields != null || items != null || !whole.isMissing();
    }

    /** About how many characters the whole value holds, whichever of its places is asked. */
    public long size() {
        return size.get();
    }

    public Value toValue() {
        if (text != null) {
            return Value.of(text.toString());
        } else if (items != null) {
            return Value.list(items.values().stream()
                    .map(PartialJson::toValue)
                    .filter(item -> !item.isMissing())
                    .toList());
        } else if (fields != null) {
            Value.Builder object = Value.object();
            fields.forEach((key, field) -> object.put(key, field.toValue()));
            return object.build();
        }
        return whole;
    }

    /** About how many characters a value holds, as {@link #size} counts them. */
    public static long sizeOf(Value value) {
        long size = value.isText() ? value.text().length() : 0;
        for (Value item : value.items()) {
            size += PLACE + sizeOf(item);
        }
        for (Map.Entry<String, Value> field : value.fields().entrySet()) {
            size += PLACE + field.getKey().length() + sizeOf(field.getValue());
        }
        return size;
    }

    private SortedMap<Integer, PartialJson> items() {
        if (items == null) {
            Value start = open(Value.Kind.LIST);
            items = new TreeMap<>();
            start.items().forEach(item -> nextItem().set(item));
        }
        return items;
    }

    private PartialJson place(int keyLength) {
        size.addAndGet(PLACE + keyLength);
        return new PartialJson(size);
    }

    /** Empties this place so that it can grow as that kind, and returns what stood here. */
    private Value open(Value.Kind kind) {
        Value start = toValue();
        checkArgument(start.isAbsent() || start.kind() == kind, "its events give one field as two kinds of value");
        set(Value.MISSING);
        return start;
    }
}
