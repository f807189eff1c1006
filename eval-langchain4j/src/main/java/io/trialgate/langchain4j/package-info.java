/** LangChain4j's models, AI services and tools in evals. */
@NullMarked
package io.trialgate.langchain4j;

import org.jspecify.annotations.NullMarked;
