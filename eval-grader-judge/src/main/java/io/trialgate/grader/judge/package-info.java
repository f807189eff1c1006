/** Graders that ask a model, and take nothing but a clear verdict from it. */
@NullMarked
package io.trialgate.grader.judge;

import org.jspecify.annotations.NullMarked;
