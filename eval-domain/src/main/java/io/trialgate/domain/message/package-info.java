/** The messages of a conversation, whichever provider or framework wrote them. */
@NullMarked
package io.trialgate.domain.message;

import org.jspecify.annotations.NullMarked;
