/** A store in PostgreSQL, which many machines can share. */
@NullMarked
package io.trialgate.adapters.postgres;

import org.jspecify.annotations.NullMarked;
