package io.trialgate.receipt;

/** A receipt does not vouch for this build. The message says why. */
public final class ReceiptException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    public ReceiptException(String reason) {
        super(reason);
    }
}
