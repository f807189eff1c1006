package io.trialgate.support.text;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.Task;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Finds a target's templates that would not pass a case's input on. */
public final class InputUse {
    private InputUse() {}

    /**
     * Checks that the templates of one request, taken together, would pass the task on.
     *
     * @throws IllegalArgumentException if none names the input or a field of it, or a field stands only in single braces
     */
    public static void require(List<Template> templates, Task task) {
        require(templates, task, Set.of());
    }

    /** The same, where the variables named in {@code carriers} hold the input too. */
    public static void require(List<Template> templates, Task task, Set<String> carriers) {
        if (task.input().isAbsent() && !task.attachments().isEmpty()) {
            return;
        }
        Set<String> given = new TreeSet<>(task.input().fields().keySet());
        given.add(Template.INPUT);
        boolean used = templates.stream().anyMatch(each -> carriers.stream().anyMatch(each::names));
        for (String name : given) {
            boolean named = templates.stream().anyMatch(each -> each.names(name));
            if (!named && templates.stream().anyMatch(each -> each.hasInSingleBraces(name))) {
                throw new IllegalArgumentException("{" + name + "} would be sent as typed; write {{" + name + "}}");
            }
            used |= named;
        }
        if (!used) {
            throw new IllegalArgumentException(
                    "the target's request never uses the input, so every case would ask the same; put "
                            + given.stream()
                                    .limit(5)
                                    .map(name -> "{{" + name + "}}")
                                    .collect(joining(" or ")) + " where it belongs");
        }
    }
}
