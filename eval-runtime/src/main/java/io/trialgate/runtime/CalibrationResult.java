package io.trialgate.runtime;

import io.trialgate.domain.agreement.Calibration;
import io.trialgate.domain.agreement.Judgement;
import io.trialgate.domain.agreement.Scorecard;
import io.trialgate.domain.value.Value;
import io.trialgate.store.CalibrationCodec;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a judge's verdicts compared with people's labels. */
public final class CalibrationResult {
    private final List<Judgement> items;
    private final Scorecard scorecard;
    private final @Nullable Calibration stored;
    private final List<Calibration> earlier;

    CalibrationResult(List<Judgement> items, @Nullable Calibration stored, List<Calibration> earlier) {
        this.items = items;
        this.scorecard = stored == null ? Scorecard.of(items) : stored.scorecard();
        this.stored = stored;
        this.earlier = earlier;
    }

    /** The confusion matrix and the figures. */
    public Scorecard scorecard() {
        return scorecard;
    }

    /** The items whose verdict is not their label, unreadable ones too, in the order given. */
    public List<Judgement> disagreements() {
        return items.stream().filter(item -> !item.agrees()).toList();
    }

    /** Empty for verdicts that were made elsewhere. */
    public Optional<Calibration> stored() {
        return Optional.ofNullable(stored);
    }

    /** The same judge's earlier calibrations, oldest first. */
    public List<Calibration> earlier() {
        return earlier;
    }

    /** As {@code trialgate calibrate --json} prints it. */
    public Value toValue() {
        Value.Builder json = stored == null
                ? CalibrationCodec.write(Value.object(), scorecard)
                : CalibrationCodec.write(Value.object(), stored).put("earlier", CalibrationCodec.list(earlier));
        return json.put("stored", stored != null)
                .put(
                        "disagreements",
                        Value.list(disagreements().stream()
                                .map(CalibrationCodec::row)
                                .toList()))
                .build();
    }
}
