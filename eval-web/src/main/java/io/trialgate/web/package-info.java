/** Trialgate in a browser, over the runtime's API. */
@NullMarked
package io.trialgate.web;

import org.jspecify.annotations.NullMarked;
