/** The grader that evaluates a CEL expression over a trial. */
@NullMarked
package io.trialgate.grader.cel;

import org.jspecify.annotations.NullMarked;
