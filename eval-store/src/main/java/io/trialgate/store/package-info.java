/** The stored formats. Internal: it can change in any release, though what it has stored stays readable. */
@NullMarked
package io.trialgate.store;

import org.jspecify.annotations.NullMarked;
