package dev.headway.core.estimate;

import dev.headway.protocol.QueueId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The work that one queue has for a service: what is waiting, and what is arriving.
 *
 * @param part the service's part of the queue, which is under 1 if others consume it too. It applies to {@code
 *     delayed}, and has been applied to the rest
 * @param waiting oldest first
 * @param lagSeconds how long a new message takes to show in the depth
 * @param fifo absent on a standard queue
 */
public record QueueLoad(
        QueueId id,
        double targetSeconds,
        double part,
        List<WaitingMessages.Cohort> waiting,
        DelayedMessages delayed,
        double lagSeconds,
        Traffic traffic,
        Jobs jobs,
        long inFlight,
        @Nullable Fifo fifo) {

    /** The part of its target that is held in reserve on a FIFO queue that passes over its oldest messages. */
    private static final double RESERVE_FOR_OVERTAKEN = 0.6;

    /** While the error budget is overspent, the reserve is taken again from what is left. */
    private static final double MOST_RESERVES = 2;

    /**
     * What has happened since the last poll.
     *
     * @param recounted whether the service's earlier arrivals are no guide any more: they were worked out from a
     *     job time that was far too short, or its busiest queue has been taken away
     * @param judged messages whose wait has become known, or can be guessed
     * @param late those of them that missed the target
     */
    public record Traffic(double arrived, boolean recounted, ArrivalRate rate, double judged, double late) {}

    /**
     * The queue's jobs.
     *
     * @param seconds the mean slot time that a message takes
     * @param measured false while that is a guess
     * @param unevenness see {@link JobSpread#unevenness}
     */
    public record Jobs(double seconds, boolean measured, double unevenness) {}

    /**
     * What a FIFO queue shows of its order.
     *
     * @param backlogSeconds for how long messages have been visible at every poll
     * @param unfairness how far, from 0 to 1, it is taken to pass over its oldest messages
     * @param caution how many times as wide as usual the error budget has made the margin
     */
    public record Fifo(double backlogSeconds, double unfairness, double caution) {}

    public double jobSeconds() {
        return jobs.seconds();
    }

    /** The wait to plan for, were messages taken oldest first. */
    public double allowedSeconds() {
        if (fifo == null) {
            return targetSeconds;
        }
        double times = Math.max(1, Math.min(MOST_RESERVES, fifo.caution()));
        return targetSeconds * StrictMath.pow(1 - RESERVE_FOR_OVERTAKEN * fifo.unfairness(), times);
    }

    QueueLoad withCaution(double caution) {
        return fifo == null
                ? this
                : new QueueLoad(
                        id,
                        targetSeconds,
                        part,
                        waiting,
                        delayed,
                        lagSeconds,
                        traffic,
                        jobs,
                        inFlight,
                        new Fifo(fifo.backlogSeconds(), fifo.unfairness(), caution));
    }

    double waitingMessages() {
        double messages = 0;
        for (WaitingMessages.Cohort cohort : waiting) {
            messages += cohort.messages();
        }
        return messages;
    }
}
