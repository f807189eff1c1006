/** Puts trials before people, and takes their labels. */
@NullMarked
package io.trialgate.runtime.internal.review;

import org.jspecify.annotations.NullMarked;
