/** Credentials and personal identifiers in text. */
@NullMarked
package io.trialgate.domain.privacy;

import org.jspecify.annotations.NullMarked;
