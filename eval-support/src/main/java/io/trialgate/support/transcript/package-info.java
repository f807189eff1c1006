/** Reads conversations, tool calls and usage in the forms that providers and frameworks write. */
@NullMarked
package io.trialgate.support.transcript;

import org.jspecify.annotations.NullMarked;
