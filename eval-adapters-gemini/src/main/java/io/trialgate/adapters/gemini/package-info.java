/** Models behind Google's Gemini API. */
@NullMarked
package io.trialgate.adapters.gemini;

import org.jspecify.annotations.NullMarked;
