package io.trialgate.adapters.agent.mcp;

import io.trialgate.domain.Task;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;

/** Lends an attempt's tools and folder to a program or a service. */
public final class Loan {
    public static final String TOOLS_URL = "tools_url";
    public static final String WORKDIR = "workdir";

    private Loan() {}

    /** What is done with the loan. */
    @FunctionalInterface
    public interface Borrower<T> {
        /** Is given an object with {@code tools_url} and {@code workdir}, as far as the attempt has them */
        T use(Value lent) throws Failure, InterruptedException;
    }

    /** However this ends, no call of a tool is then under way, and none can arrive. */
    public static <T> T during(Attempt attempt, Borrower<T> borrower) throws Failure, InterruptedException {
        Value.Builder lent = Value.object();
        attempt.workdir()
                .ifPresent(folder -> lent.put(WORKDIR, folder.toAbsolutePath().toString()));
        if (attempt.tools().isEmpty()) {
            return borrower.use(lent.build());
        }
        try (Endpoint endpoint = Endpoint.open(attempt)) {
            T result;
            try {
                result = borrower.use(lent.put(TOOLS_URL, endpoint.url()).build());
            } catch (Failure failure) {
                endpoint.finish();
                throw failure;
            }
            endpoint.finish();
            return result;
        }
    }

    /** What a program reads, and what a service is sent by default. */
    public static Value request(Task task, Value lent) {
        Value.Builder request = Value.object().put("input", task.input());
        lent.fields().forEach(request::put);
        return request.build();
    }
}
