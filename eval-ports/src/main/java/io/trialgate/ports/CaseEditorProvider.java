package io.trialgate.ports;

/** Provides an editor of cases. The one named {@code file} is given the eval file's path as {@code eval}. */
public interface CaseEditorProvider extends Provider<CaseEditor> {}
