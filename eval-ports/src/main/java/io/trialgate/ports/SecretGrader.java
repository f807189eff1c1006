package io.trialgate.ports;

import io.trialgate.domain.privacy.Secrets;
import java.util.List;

/**
 * A grader that looks for secrets in its actual value. What it finds is masked before a trial is stored or shown, and a
 * credential that makes it fail as a required grader is a violation.
 */
public interface SecretGrader extends Grader {
    /** The secrets in any text. It is called from many threads, and also for text that is not graded. */
    List<Secrets.Match> find(String text);
}
