/** Checks the signed receipt of a promotion. Start at {@link io.trialgate.receipt.Receipt#verify}. */
@NullMarked
package io.trialgate.receipt;

import org.jspecify.annotations.NullMarked;
