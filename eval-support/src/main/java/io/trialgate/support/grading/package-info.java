/** A grader together with the keys that all graders share. */
@NullMarked
package io.trialgate.support.grading;

import org.jspecify.annotations.NullMarked;
