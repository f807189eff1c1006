package io.trialgate.grader.deterministic;

import io.trialgate.domain.privacy.Secrets;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Words;
import io.trialgate.specs.GraderSpec;
import java.util.stream.Stream;

/** The options of {@link Graders#noSecrets}. */
public final class NoSecretsSpec extends GraderSpec<NoSecretsSpec> {
    NoSecretsSpec(Spec keys) {
        super(keys, NoSecretsSpec::new);
    }

    /** Looks only for these kinds. By default, for all but postal codes. */
    public NoSecretsSpec kinds(Secrets.Kind... kinds) {
        return with("kinds", Stream.of(kinds).map(Words::of).toList());
    }
}
