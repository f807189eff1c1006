/** A folder as an environment, with tools that read, list and write its files. */
@NullMarked
package io.trialgate.adapters.agent.directory;

import org.jspecify.annotations.NullMarked;
