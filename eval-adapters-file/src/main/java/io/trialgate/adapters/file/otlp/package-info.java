/** Reads OpenTelemetry traces from OTLP JSON. */
@NullMarked
package io.trialgate.adapters.file.otlp;

import org.jspecify.annotations.NullMarked;
