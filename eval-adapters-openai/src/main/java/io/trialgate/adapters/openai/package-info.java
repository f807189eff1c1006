/** Models behind OpenAI's protocols, at OpenAI and at compatible servers. */
@NullMarked
package io.trialgate.adapters.openai;

import org.jspecify.annotations.NullMarked;
