package dev.headway.core.size;

import dev.headway.core.estimate.FadingAverage;
import dev.headway.core.estimate.QueueLoad;
import dev.headway.core.estimate.ServiceLoad;
import dev.headway.core.value.Rounding;
import dev.headway.core.value.Tuning;
import dev.headway.protocol.QueueId;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How much lateness a service has in hand, and so how wide a margin it needs against bad luck. Each window that has
 * messages earns a part of what the percentile allows, and each that misses the target costs at least one. The budget
 * sets only the margin: every message is always planned for.
 *
 * @param saved in windows, as of the last that has ended; negative if overspent
 * @param openedAt when the present window began, with its first message; 0 if none has come
 * @param open each queue's messages in it
 * @param usual the messages in a window
 */
public record ErrorBudget(double saved, double openedAt, Map<QueueId, Tally> open, FadingAverage usual) {
    public static final ErrorBudget LEVEL = new ErrorBudget(0, 0, Map.of(), new FadingAverage(0, 0));

    /** A low percentile makes a window easier to meet, and is no reason to breach the SLA in more of them. */
    private static final double MOST_MISSED_WINDOWS = 0.05;

    /** The messages whose wait is known, and those of them that were late. */
    public record Tally(double judged, double late) {
        Tally plus(Tally more) {
            return new Tally(judged + more.judged, late + more.late);
        }
    }

    /** What the configuration allows: this share of the messages in a window of so many seconds may be late. */
    public record Allowance(double share, double windowSeconds) {}

    /**
     * The standard deviations of bad luck to provide for, with so many windows left in the budget.
     *
     * @param caution how many times as wide that is as when the budget is level
     */
    public record Margin(double deviations, double caution, double windowsLeft) {
        String describe() {
            return "the margin is " + Rounding.text(deviations) + " times that, as the error budget has "
                    + Rounding.text(Math.abs(windowsLeft))
                    + (windowsLeft < 0 ? " late windows to make up" : " late windows to spare");
        }
    }

    public ErrorBudget advance(ServiceLoad load, Allowance allowed, Tuning tuning) {
        double now = load.tick().now();
        Map<QueueId, Tally> tallies = new LinkedHashMap<>(open);
        for (QueueLoad queue : load.queues()) {
            QueueLoad.Traffic traffic = queue.traffic();
            if (traffic.judged() + traffic.late() > 0) {
                tallies.merge(queue.id(), new Tally(traffic.judged(), traffic.late()), Tally::plus);
            }
        }
        if (tallies.isEmpty()) {
            return this;
        }
        ErrorBudget next = new ErrorBudget(saved, openedAt > 0 ? openedAt : now, tallies, usual);
        if (now - next.openedAt < allowed.windowSeconds() - load.tick().poll()) {
            return next;
        }
        double earned = tuning.spentPart() * Math.min(MOST_MISSED_WINDOWS, allowed.share());
        double fade = allowed.windowSeconds() / load.tick().minute() / tuning.memoryMinutes();
        return new ErrorBudget(
                Math.min(tuning.budgetReach(), next.left(allowed, tuning) + earned),
                0,
                Map.of(),
                usual.add(next.total().judged(), 1, fade));
    }

    private Tally total() {
        return open.values().stream().reduce(new Tally(0, 0), Tally::plus);
    }

    /** The windows that are left if the present one ends as it stands. As for the SLA, each queue is judged alone. */
    private double left(Allowance allowed, Tuning tuning) {
        boolean missed = open.values().stream()
                .anyMatch(queue -> queue.late() >= 0.5 && queue.late() > allowed.share() * queue.judged());
        Tally all = total();
        double windowsOfMessages = all.late() / Math.max(1, usual.or(all.judged()));
        double cost = missed ? Math.max(1, Math.min(tuning.dearestWindow(), windowsOfMessages)) : 0;
        return Math.max(-tuning.budgetReach(), saved - cost);
    }

    public Margin margin(Allowance allowed, boolean reported, Tuning tuning) {
        double left = left(allowed, tuning);
        double level = tuning.margin() * (reported ? 1 : tuning.blindMargin());
        double caution = StrictMath.exp(-tuning.marginGrowth() * left);
        return new Margin(level * caution, caution, left);
    }
}
