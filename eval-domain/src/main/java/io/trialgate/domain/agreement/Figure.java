package io.trialgate.domain.agreement;

/** What a calibration measures of a judge. */
public enum Figure {
    ACCURACY("accuracy", ""),
    /** The mean, over the kinds of label, of the share that the judge got right. */
    BALANCED_ACCURACY("balanced accuracy", "it needs labels of more than one kind"),
    /** With a pass as the positive class; of pairs, the mean over the kinds of label. */
    F1("F1", "it needs items that people passed"),
    /** Cohen's κ: agreement beyond chance. */
    KAPPA("κ", "it needs labels of more than one kind"),
    /** The share of people's passes that the judge passes. */
    SENSITIVITY("sensitivity", "it needs items that people passed"),
    /** The share of people's fails that the judge fails. */
    SPECIFICITY("specificity", "it needs items that people failed"),
    /** The share of pairs with the same winner in both orders. */
    POSITION_CONSISTENCY("position consistency", "it needs pairs, judged in both orders"),
    /** From −1, if the first slot always wins, to 1 if the second does. */
    PREFERENCE_FAIRNESS("preference fairness", "it needs pairs, judged in both orders"),
    /** The share of items with the same verdict in every repeat. */
    STABILITY("stability", "it needs --repeats 2 or more");

    private final String title;
    private final String need;

    Figure(String title, String need) {
        this.title = title;
        this.need = need;
    }

    public String title() {
        return title;
    }

    /** What a calibration needs to give this figure. */
    public String need() {
        return need;
    }
}
