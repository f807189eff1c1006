/** What the targets that are programs and services have in common. */
@NullMarked
package io.trialgate.adapters.agent;

import org.jspecify.annotations.NullMarked;
