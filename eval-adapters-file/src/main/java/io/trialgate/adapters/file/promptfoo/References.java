package io.trialgate.adapters.file.promptfoo;

import com.google.common.base.Splitter;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Replaces {@code $ref} objects by what they point to. One that points nowhere stays, as it may belong to a schema. */
final class References {
    private static final String REF = "$ref";
    private static final int MAX_PARTS = 2_000_000;
    private static final int MAX_DEPTH = 300;

    private final ConfigFiles files;
    private final Set<String> open = new HashSet<>();
    private int parts;

    private References(ConfigFiles files) {
        this.files = files;
    }

    static Spec resolve(Spec document, ConfigFiles files) {
        return new References(files).resolve(document, document, 0);
    }

    /** A copy of a list or an object with each of its parts changed. */
    static Spec mapParts(Spec whole, UnaryOperator<Spec> change) {
        if (whole.value().isList()) {
            return Spec.list(whole.oneOrMany().stream().map(change).toList(), whole.location());
        } else if (!whole.value().isObject()) {
            return whole;
        }
        Map<String, Spec> fields = new LinkedHashMap<>();
        whole.value().fields().keySet().forEach(key -> fields.put(key, change.apply(whole.get(key))));
        return Spec.object(fields, whole.location());
    }

    /** The fields of both objects; those of the second win. */
    static Spec merge(Spec under, Spec over) {
        Map<String, Spec> fields = new LinkedHashMap<>();
        for (Spec object : List.of(under, over)) {
            object.value().fields().keySet().forEach(key -> fields.put(key, object.get(key)));
        }
        return Spec.object(fields, over.location());
    }

    private Spec resolve(Spec part, Spec document, int depth) {
        if (++parts > MAX_PARTS || depth > MAX_DEPTH) {
            throw new InvalidInputException(part.location(), "its $ref entries make the document too large");
        }
        Spec reference = part.get(REF);
        String key = reference.location().source() + " " + reference.text();
        if (reference.value().isText() && open.add(key)) {
            try {
                Optional<Spec> found = follow(reference, document, depth);
                if (found.isPresent()) {
                    return found.get().value().isObject() ? withSiblings(found.get(), part) : found.get();
                }
            } finally {
                open.remove(key);
            }
        }
        return mapParts(part, each -> resolve(each, document, depth + 1));
    }

    private static Spec withSiblings(Spec target, Spec part) {
        Spec result = target;
        for (String key : part.value().fields().keySet()) {
            result = key.equals(REF) ? result : result.with(key, part.get(key));
        }
        return result;
    }

    private Optional<Spec> follow(Spec reference, Spec document, int depth) {
        List<String> halves = Splitter.on('#').limit(2).splitToList(reference.text());
        try {
            Spec root = halves.get(0).isEmpty()
                    ? document
                    : ConfigFiles.data(files.find(Spec.of(Value.of(halves.get(0)), reference.location()))
                            .get(0));
            Spec found = root;
            for (String step : halves.size() < 2
                    ? List.<String>of()
                    : Pointer.parse(halves.get(1)).steps()) {
                boolean isItem = found.value().isList()
                        && !Pointer.step(found.value(), step).isMissing();
                found = isItem ? found.oneOrMany().get(Integer.parseInt(step)) : found.get(step);
            }
            boolean usable = !found.value().isMissing() && !reference.text().equals("#");
            return usable ? Optional.of(resolve(found, root, depth + 1)) : Optional.empty();
        } catch (Unsupported | IllegalArgumentException e) {
            // What holds the $ref reports it as an unknown key.
            return Optional.empty();
        }
    }
}
