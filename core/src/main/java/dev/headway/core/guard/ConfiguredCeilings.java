package dev.headway.core.guard;

import dev.headway.core.config.QueueConfig;
import dev.headway.core.decision.Limit;
import dev.headway.core.estimate.Snapshot;
import dev.headway.core.value.Rounding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code maxRate} and {@code fifoGroups}, as task counts. */
final class ConfiguredCeilings {
    /** Job time is an estimate, and its noise must not start and stop a task. */
    private static final double TOLERANCE = 1.05;

    private ConfiguredCeilings() {}

    /** The most tasks that stay within the rate when they all work flat out. One is always allowed. */
    static @Nullable Ceiling maxRate(Snapshot service) {
        Double rate = service.config().ceilings().maxRate();
        if (rate == null || service.config().queues().isEmpty()) {
            return null;
        }
        double perTask = service.capacity().slotsPerTask() / service.jobSeconds();
        if (service.jobTimeProven() == 0 || service.queues().isEmpty()) {
            // A rough rate removes no task, but is ground enough not to put back too many.
            int tasks = Math.max(service.fleet().desired(), Math.min(service.standing(), within(rate, perTask)));
            return new Ceiling(Math.max(1, tasks), Limit.MAX_RATE, "a task's rate has not been measured yet");
        }
        int tolerated = Math.min(service.standing(), (int) (TOLERANCE * rate / perTask));
        return new Ceiling(
                Math.max(within(rate, perTask / service.jobTimeProven()), tolerated),
                Limit.MAX_RATE,
                "a task takes " + Rounding.text(perTask) + " messages a second, and maxRate is " + Rounding.text(rate));
    }

    private static int within(double rate, double perTask) {
        return Math.max(1, (int) (rate / perTask + 1e-6));
    }

    /** A slot for each group. It does not apply while a standard queue has work too, or may have. */
    static @Nullable Ceiling fifoGroups(Snapshot service) {
        Integer groups = service.config().ceilings().fifoGroups();
        List<QueueConfig> queues = service.config().queues();
        if (groups == null || queues.isEmpty() || standardQueueMayHaveWork(service)) {
            return null;
        }
        // A task's slots may be divided among its queues.
        double slots = Math.max(1, service.capacity().slotsPerTask() / queues.size());
        return new Ceiling(
                Rounding.up(groups / slots),
                Limit.FIFO_GROUPS,
                groups + " groups at " + Rounding.text(slots) + " a task");
    }

    private static boolean standardQueueMayHaveWork(Snapshot service) {
        return service.config().queues().stream()
                .filter(queue -> !queue.id().fifo())
                .map(queue -> service.seen().depths().get(queue.id()))
                .anyMatch(depth -> depth == null || depth.visible() + depth.inFlight() > 0);
    }
}
