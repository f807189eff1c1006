/** The one pass over the cases of an eval, which checks them and makes the manifest. */
@NullMarked
package io.trialgate.runtime.internal.scan;

import org.jspecify.annotations.NullMarked;
