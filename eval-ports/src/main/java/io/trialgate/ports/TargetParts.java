package io.trialgate.ports;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What a target finds that it is made of, beyond what its options say. The runtime puts hashes of it in the manifest.
 *
 * @param files by a name that is the same in every checkout, with {@code /} between folders
 * @param variables the values of environment variables that change what it does, with no credential in them
 * @param holdsCode true if the files hold the target's code, so that they tell one build from another
 * @param notes a sentence for each part that could not be listed
 */
public record TargetParts(
        Map<String, Path> files, Map<String, String> variables, boolean holdsCode, List<String> notes) {
    public static final TargetParts NONE = new TargetParts(Map.of(), Map.of(), false, List.of());

    public TargetParts {
        files = Map.copyOf(files);
        variables = Map.copyOf(variables);
        notes = List.copyOf(notes);
    }
}
