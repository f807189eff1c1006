package io.trialgate.support.failure;

import io.trialgate.ports.ExceptionClassifier;
import io.trialgate.ports.Failure;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Function;

/** The classifiers that the current thread's class loader finds, asked in turn. */
final class InstalledClassifiers implements ExceptionClassifier {
    private final List<ServiceLoader.Provider<ExceptionClassifier>> providers =
            ServiceLoader.load(ExceptionClassifier.class).stream().toList();

    @Override
    public Optional<HttpError> httpError(Throwable exception) {
        return ask(classifier -> classifier.httpError(exception));
    }

    @Override
    public Optional<Failure> classify(Throwable exception) {
        return ask(classifier -> classifier.classify(exception));
    }

    private <T> Optional<T> ask(Function<ExceptionClassifier, Optional<T>> question) {
        for (ServiceLoader.Provider<ExceptionClassifier> provider : providers) {
            try {
                Optional<T> answer = question.apply(provider.get());
                if (answer.isPresent()) {
                    return answer;
                }
            } catch (RuntimeException | LinkageError | ServiceConfigurationError e) {
                // A classifier whose framework is absent, or that breaks, must not replace the exception it was asked
                // about.
            }
        }
        return Optional.empty();
    }
}
