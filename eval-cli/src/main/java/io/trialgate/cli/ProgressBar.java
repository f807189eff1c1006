package io.trialgate.cli;

import io.trialgate.domain.Workload;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.RunListener;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Shows warnings, and a bar for anything that takes long enough to need one. */
final class ProgressBar implements RunListener {
    private static final int WIDTH = 24;
    private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(150);

    private final Terminal terminal;
    private String activity = "";
    private long began;
    private double shareAtStart;
    private long drawn = System.nanoTime();

    ProgressBar(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void warned(String message) {
        terminal.warning(message);
    }

    @Override
    public void planned(Workload work) {
        if (work.trials() > 0) {
            terminal.note("Starting " + work.summary() + ".");
        }
    }

    @Override
    public void handedOver(String run) {
        terminal.note(
                "Workers have run " + run + ". It goes on if this command ends; 'trialgate attach' follows it again.");
    }

    @Override
    public void progressed(Progress progress) {
        long now = System.nanoTime();
        if (!progress.activity().equals(activity)) {
            activity = progress.activity();
            began = now;
            shareAtStart = progress.share();
        }
        if (now - drawn >= REDRAW_NANOS) {
            drawn = now;
            double gained = progress.share() - shareAtStart;
            terminal.status(draw(
                    progress,
                    gained <= 0 ? null : Duration.ofNanos((long) ((now - began) * (1 - progress.share()) / gained))));
        }
    }

    static String draw(Progress progress, @Nullable Duration left) {
        double share = Math.min(1, Math.max(0, progress.share()));
        int filled = (int) (share * WIDTH);
        String estimate = left == null
                ? ""
                : String.format(Locale.ROOT, "  %d:%02d left", left.toMinutes(), left.toSecondsPart());
        return progress.activity() + " " + "█".repeat(filled) + "░".repeat(WIDTH - filled) + " " + (int) (share * 100)
                + "%  " + Words.number(progress.done()) + estimate;
    }
}
