/** A service that is sent each task as JSON. */
@NullMarked
package io.trialgate.adapters.agent.http;

import org.jspecify.annotations.NullMarked;
