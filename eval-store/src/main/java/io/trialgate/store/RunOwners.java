package io.trialgate.store;

import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Store;

/** Gives a run one owner at a time, and removes the rows of new runs whose owners died before they had stored the run. */
public final class RunOwners {
    /** Holds a blob for each run whose first rows are being stored. */
    static final String STAGING = "staging";

    private final Store store;

    public RunOwners(RunStore runStore) {
        this(runStore.store());
    }

    RunOwners(Store store) {
        this.store = store;
    }

    /**
     * Makes this process the only one that runs this run's trials.
     *
     * @throws InvalidInputException if the run is still going
     */
    public Store.Lock take(String run) {
        sweep();
        return store.tryLock(run)
                .orElseThrow(() -> new InvalidInputException(
                        "run " + run + " is still going; wait for it to end, or stop it and then resume it"));
    }

    /** True if a process is running this run's trials now. */
    public boolean isOwned(String run) {
        try (Store.Lock lock = store.tryLock(run).orElse(null)) {
            return lock == null;
        }
    }

    /** Marks a new run's rows as staged, until {@link #unstage}. They are safe from sweeps while the lock is held. */
    Store.Lock stage(String run) {
        sweep();
        Store.Lock lock = store.tryLock(stagingLock(run)).orElseThrow();
        try {
            store.put(STAGING + "/" + run, Records.bytes(Records.start()));
            return lock;
        } catch (RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    void unstage(String run) {
        store.delete(STAGING + "/" + run);
    }

    private void sweep() {
        for (String run : store.list(STAGING)) {
            try (Store.Lock lock = store.tryLock(stagingLock(run)).orElse(null)) {
                // A run is unstaged before it is committed, and may have been since the folder was listed.
                if (lock != null && store.get(STAGING + "/" + run).isPresent()) {
                    deleteRows(run);
                    unstage(run);
                }
            }
        }
    }

    private void deleteRows(String run) {
        SealedBlobs blobs = SealedBlobs.of(store, RunStore.folderOf(run));
        // A backup can hold both the mark and the whole run.
        if (blobs.get(RunFolder.RECORD).isEmpty()
                && blobs.list(RunFolder.SEGMENTS).isEmpty()) {
            blobs.list(RunFolder.ROWS).forEach(name -> store.delete(blobs.path(name)));
        }
    }

    private static String stagingLock(String run) {
        return STAGING + "-" + run;
    }
}
