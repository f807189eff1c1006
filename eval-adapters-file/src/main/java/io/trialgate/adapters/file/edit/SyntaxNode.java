package io.trialgate.adapters.file.edit;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A JSON or YAML value with its offsets in the text.
 *
 * @param name a single value's text, or the anchor that an alias names
 * @param anchor empty if it has none
 * @param keys an object's, one for each of its values
 */
record SyntaxNode(
        Form form, int start, int end, String name, String anchor, List<SyntaxNode> keys, List<SyntaxNode> values) {
    enum Form {
        SINGLE,
        /** A block scalar, which includes its last line end. */
        BLOCK_TEXT,
        ALIAS,
        /** In brackets or braces. */
        FLOW,
        BLOCK
    }

    Optional<SyntaxNode> get(String key) {
        return IntStream.range(0, keys.size())
                .filter(i -> keys.get(i).name().equals(key))
                .mapToObj(values::get)
                .findFirst();
    }

    /** Where its last item or key starts. */
    int lastStart() {
        return (keys.isEmpty() ? values : keys).get(values.size() - 1).start();
    }

    SyntaxNode last() {
        return values.get(values.size() - 1);
    }

    /** This node and its descendants. */
    Stream<SyntaxNode> all() {
        return Stream.concat(
                Stream.of(this), Stream.concat(keys.stream(), values.stream()).flatMap(SyntaxNode::all));
    }

    boolean endsInBlockText() {
        return form == Form.BLOCK_TEXT || (form == Form.BLOCK && last().endsInBlockText());
    }
}
