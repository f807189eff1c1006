package io.trialgate.runtime;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.function.Function;

/**
 * One page of a longer list. A page past the end is empty.
 *
 * @param number from 1
 * @param size the most items that a page holds
 * @param total how many items all pages hold
 */
public record Page<T>(List<T> items, int number, int size, long total) {
    private static final int MAX_SIZE = 1000;

    public Page {
        checkArgument(number >= 1, "pages are numbered from 1");
        checkArgument(size >= 1 && size <= MAX_SIZE, "a page holds 1 to %s items", MAX_SIZE);
        items = List.copyOf(items);
    }

    static <T> Page<T> of(List<T> all, int number, int size) {
        long offset = new Page<T>(List.of(), number, size, all.size()).offset();
        return new Page<>(
                all.subList((int) Math.min(offset, all.size()), (int) Math.min(offset + size, all.size())),
                number,
                size,
                all.size());
    }

    /** How many items the earlier pages hold. */
    public long offset() {
        return (number - 1L) * size;
    }

    /** How many pages there are; at least one. */
    public int pages() {
        return (int) Math.max(1, (total + size - 1) / size);
    }

    /** True if a later page has items. */
    public boolean hasNext() {
        return number < pages();
    }

    <R> Page<R> with(Function<List<T>, List<R>> reader) {
        return new Page<>(reader.apply(items), number, size, total);
    }
}
