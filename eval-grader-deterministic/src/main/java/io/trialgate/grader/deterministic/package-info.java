/** Graders of text, numbers, JSON, sets and tool calls, which need no model. */
@NullMarked
package io.trialgate.grader.deterministic;

import org.jspecify.annotations.NullMarked;
