package io.trialgate.adapters.file.edit;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a value of JSON or YAML stands in a text.
 *
 * @param name a single value's text, or the anchor that an alias names
 * @param anchor empty if it has none
 * @param keys an object's, one for each of its values
 */
record Part(Form form, int start, int end, String name, String anchor, List<Part> keys, List<Part> values) {
    enum Form {
        SINGLE,
        /** Text below {@code |} or {@code >}, to which its last line end belongs. */
        BLOCK_TEXT,
        ALIAS,
        /** In brackets or braces. */
        FLOW,
        BLOCK
    }

    Optional<Part> get(String key) {
        return IntStream.range(0, keys.size())
                .filter(i -> keys.get(i).name().equals(key))
                .mapToObj(values::get)
                .findFirst();
    }

    /** Where its last item or key starts. */
    int lastStart() {
        return (keys.isEmpty() ? values : keys).get(values.size() - 1).start();
    }

    Part last() {
        return values.get(values.size() - 1);
    }

    /** This part and all within it. */
    Stream<Part> all() {
        return Stream.concat(
                Stream.of(this), Stream.concat(keys.stream(), values.stream()).flatMap(Part::all));
    }

    boolean endsInBlockText() {
        return form == Form.BLOCK_TEXT || (form == Form.BLOCK && last().endsInBlockText());
    }
}
