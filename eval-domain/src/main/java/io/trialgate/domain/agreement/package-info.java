/** How far people agree with each other. */
@NullMarked
package io.trialgate.domain.agreement;

import org.jspecify.annotations.NullMarked;
