/** Cases, trials, evidence and grades: the words of an eval as immutable types. */
@NullMarked
package io.trialgate.domain;

import org.jspecify.annotations.NullMarked;
