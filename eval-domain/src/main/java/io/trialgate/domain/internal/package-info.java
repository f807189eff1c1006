/** What only the runtime needs of the domain. Nothing in or under this package is API. */
@NullMarked
package io.trialgate.domain.internal;

import org.jspecify.annotations.NullMarked;
