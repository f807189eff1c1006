/** What only {@link java.util.ServiceLoader} needs to be public. */
@NullMarked
package io.trialgate.springai.internal;

import org.jspecify.annotations.NullMarked;
