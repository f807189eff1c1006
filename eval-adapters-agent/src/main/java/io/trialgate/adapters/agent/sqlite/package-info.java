/** A SQLite database as an environment, with tools written in SQL. */
@NullMarked
package io.trialgate.adapters.agent.sqlite;

import org.jspecify.annotations.NullMarked;
