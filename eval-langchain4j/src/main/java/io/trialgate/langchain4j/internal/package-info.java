/** The adapters behind {@code LangChain4j}. They may change in any release. */
@NullMarked
package io.trialgate.langchain4j.internal;

import org.jspecify.annotations.NullMarked;
