/** Requests to models and services over HTTP. */
@NullMarked
package io.trialgate.support.http;

import org.jspecify.annotations.NullMarked;
