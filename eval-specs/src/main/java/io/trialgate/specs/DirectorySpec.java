package io.trialgate.specs;

import io.trialgate.domain.value.Spec;
import java.util.Map;

/** The options of a folder as the environment. */
public final class DirectorySpec extends TypedSpec<DirectorySpec> {
    DirectorySpec(Spec keys) {
        super(keys, DirectorySpec::new);
    }

    /** Starts as a copy of this folder. By default, it starts empty. */
    public DirectorySpec fixture(String folder) {
        return with("fixture", folder);
    }

    /** Starts with these files, given as paths with their texts. */
    public DirectorySpec fixture(Map<String, String> texts) {
        return with("fixture", texts);
    }
}
