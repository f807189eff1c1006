/** The network of a sandbox that may reach only some hosts. */
@NullMarked
package io.trialgate.adapters.agent.network;

import org.jspecify.annotations.NullMarked;
