/** Reads YAML and JSON into specs that know their lines. */
@NullMarked
package io.trialgate.adapters.file.yaml;

import org.jspecify.annotations.NullMarked;
