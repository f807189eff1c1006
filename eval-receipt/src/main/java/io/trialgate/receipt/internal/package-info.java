/** The envelope, keys and identities that signing and checking share. */
@NullMarked
package io.trialgate.receipt.internal;

import org.jspecify.annotations.NullMarked;
