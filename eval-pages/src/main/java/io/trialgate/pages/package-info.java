/** The templates of the HTML pages and what they show, for both the report files and the served pages. It is no API. */
@NullMarked
package io.trialgate.pages;

import org.jspecify.annotations.NullMarked;
