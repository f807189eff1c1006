package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The parts of JSON that are left out of a comparison.
 *
 * @param names of fields at any depth
 * @param paths the steps of pointers, where {@code *} stands for every item or field
 */
record IgnoredParts(Set<String> names, List<List<String>> paths) {
    static IgnoredParts of(List<String> written) {
        return new IgnoredParts(
                Set.copyOf(
                        written.stream().filter(each -> !each.startsWith("/")).toList()),
                written.stream()
                        .filter(each -> each.startsWith("/"))
                        .map(each -> Pointer.parse(each).steps())
                        .toList());
    }

    Value removeFrom(Value value) {
        if (names.isEmpty() && paths.isEmpty()) {
            return value;
        } else if (paths.contains(List.<String>of())) {
            return Value.MISSING;
        } else if (value.isObject()) {
            Value.Builder kept = Value.object();
            value.fields()
                    .forEach((name, field) -> kept.put(
                            name,
                            names.contains(name) ? Value.MISSING : below(name).removeFrom(field)));
            return kept.build();
        } else if (value.isList()) {
            return Value.list(IntStream.range(0, value.items().size())
                    .mapToObj(i -> below(Integer.toString(i)).removeFrom(value.get(i)))
                    .filter(item -> !item.isMissing())
                    .toList());
        }
        return value;
    }

    private IgnoredParts below(String step) {
        return new IgnoredParts(
                names,
                paths.stream()
                        .filter(path -> path.get(0).equals(step) || path.get(0).equals("*"))
                        .map(path -> path.subList(1, path.size()))
                        .toList());
    }
}
