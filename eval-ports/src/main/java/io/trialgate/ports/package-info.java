/** The SPI: what adapters implement, and what they are given to do it with. */
@NullMarked
package io.trialgate.ports;

import org.jspecify.annotations.NullMarked;
