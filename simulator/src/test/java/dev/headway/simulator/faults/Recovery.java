package dev.headway.simulator.faults;

import dev.headway.core.decision.Decision;
import dev.headway.core.decision.FusePhase;
import dev.headway.core.decision.Limit;
import dev.headway.core.state.ServiceState;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * After the storm each service must come back to health under its usual traffic. Then the traffic ends, and each must give
 * up its tasks.
 */
final class Recovery {
    private static final int MOST_MINUTES = 90;
    private static final int RETURN_MINUTES = 45;

    private final Cloud cloud;
    private final Checks checks;
    private final Set<TroubledService> waiting = new LinkedHashSet<>();
    private final Map<TroubledService, Double> heldAt = new HashMap<>();
    private double since = Storm.END;
    double healthyAfter;

    Recovery(Cloud cloud, Checks checks) {
        this.cloud = cloud;
        this.checks = checks;
        waiting.addAll(cloud.services);
    }

    /** Looks once more, and returns whether all is done. */
    boolean advance() {
        waiting.removeIf(service -> ailment(service) == null);
        for (TroubledService service : waiting) {
            boolean inTime = cloud.now() - since < 60 * MOST_MINUTES;
            Decision decision = cloud.stored(service).durable().last().decision();
            if (inTime && decision != null && decision.wanted() > service.profile.max()) {
                heldAt.put(service, cloud.now());
            }
            // No task moves back to Spot while max holds the count, and at max they move a few at a time.
            boolean returning = service.twin != null
                    && !cloud.trafficEnded
                    && service.oldestSeconds() < service.profile.target()
                    && cloud.now() - heldAt.getOrDefault(service, 0.0) < 60 * RETURN_MINUTES;
            boolean standsBy = cloud.trafficEnded && service.needsStandby();
            checks.require(inTime || returning || standsBy, Promise.RECOVERY, service, ailment(service));
        }
        if (waiting.isEmpty() && !cloud.trafficEnded) {
            healthyAfter = cloud.now() - since;
            since = cloud.now();
            cloud.trafficEnded = true;
            cloud.note("the traffic ends");
            waiting.addAll(cloud.services);
        }
        return waiting.isEmpty();
    }

    /** A budget takes no task from a service whose jobs that could kill. */
    private boolean budgetIsHeld(TroubledService service) {
        return !cloud.trafficEnded
                && cloud.budgeted.contains(service)
                && cloud.budgeted.stream()
                        .filter(other -> !other.equals(service))
                        .anyMatch(other ->
                                cloud.stored(other).durable().last().decision().limit() == Limit.UNPROTECTED_JOBS
                                        || (!other.profile.interruptible()
                                                && other.ecs.jobs().anyMatch(job -> !other.drains(job.task))));
    }

    private String ailment(TroubledService service) {
        ServiceState state = cloud.stored(service);
        if (service.oldestSeconds() >= service.profile.target() && !budgetIsHeld(service)) {
            return "still has late messages";
        }
        if (checks.events.owes(service)) {
            return "has an SLA edge that never reached the bus";
        }
        if (state.durable().block().open() != null && cloud.trafficEnded) {
            return "is still blocked: " + state.durable().block().open();
        }
        if (!cloud.trafficEnded) {
            return service.twin == null ? null : checks.twins.ailment(service);
        }
        if (service.queues.stream().anyMatch(queue -> checks.events.breached(queue.id()))) {
            return "still has an open breach";
        }
        if (service.ecs.tasks().size() > service.desired() || service.deploying()) {
            return "has tasks that protection keeps from leaving";
        }
        if (state.durable().fuse().phase() != FusePhase.CLOSED) {
            return "still has an open fuse";
        }
        return service.profile.observed() || service.desired() <= service.profile.min()
                ? null
                : "keeps " + service.desired() + " tasks with nothing to do: "
                        + state.durable().last().decision().explanation();
    }
}
