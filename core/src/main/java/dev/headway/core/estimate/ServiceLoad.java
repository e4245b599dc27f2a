package dev.headway.core.estimate;

import dev.headway.core.decision.Capacity;
import dev.headway.core.value.Tick;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/**
 * The work on a service's queues, in slot-seconds, and the tasks that there are to do it.
 *
 * @param recallable tasks that are draining for a scale-in, and would take messages again at once if the count rose
 * @param queues those that could be read
 * @param allRead whether that is all of them
 */
public record ServiceLoad(
        Tick tick,
        Capacity capacity,
        List<Launches.Launch> starting,
        int recallable,
        List<QueueLoad> queues,
        boolean allRead) {
    public int tasks() {
        return capacity.ready() + capacity.starting();
    }

    /** The same tasks, with only some of the queues. */
    public ServiceLoad with(Predicate<QueueLoad> chosen) {
        return new ServiceLoad(
                tick,
                capacity,
                starting,
                recallable,
                queues.stream().filter(chosen).toList(),
                allRead);
    }

    /** The same, with a reserve on each FIFO queue that follows the error budget. */
    public ServiceLoad withCaution(double caution) {
        return new ServiceLoad(
                tick,
                capacity,
                starting,
                recallable,
                queues.stream().map(queue -> queue.withCaution(caution)).toList(),
                allRead);
    }

    public double waitingWork() {
        return sum(queue -> queue.waitingMessages() * queue.jobSeconds());
    }

    /**
     * The messages that arrive on a queue in so many seconds from now fall due before a task that is launched at the next
     * poll could take them. It is 0 if the target leaves time to launch.
     */
    public double blindSeconds(QueueLoad queue, double startup) {
        return Math.max(0, startup + tick.poll() + queue.lagSeconds() - queue.allowedSeconds());
    }

    /** Whether what waits is behind its own FIFO group's message in flight, so that no further task could take it. */
    public boolean waitsForMessageGroups() {
        return slotsGoUnused(sum(QueueLoad::inFlight), capacity)
                && waitingWork() > 0
                && queues.stream()
                        .allMatch(
                                queue -> queue.fifo() != null || queue.waiting().isEmpty());
    }

    static boolean slotsGoUnused(double inFlight, Capacity capacity) {
        return inFlight > 0
                && Math.max(inFlight, capacity.busySlots())
                        < QueueEstimate.FULL * capacity.ready() * capacity.slotsPerTask();
    }

    /** The mean length of the jobs that are waiting or about to arrive. */
    public double jobSeconds() {
        return meanOverJobs(QueueLoad::jobSeconds);
    }

    /** The mean of a figure over those jobs. */
    public double meanOverJobs(ToDoubleFunction<QueueLoad> figure) {
        ToDoubleFunction<QueueLoad> weight =
                queue -> queue.waitingMessages() + queue.traffic().rate().recent() * tick.minute() + 1e-9;
        return sum(queue -> weight.applyAsDouble(queue) * figure.applyAsDouble(queue)) / sum(weight);
    }

    public double sum(ToDoubleFunction<QueueLoad> figure) {
        double sum = 0;
        for (QueueLoad queue : queues) {
            sum += figure.applyAsDouble(queue);
        }
        return sum;
    }
}
