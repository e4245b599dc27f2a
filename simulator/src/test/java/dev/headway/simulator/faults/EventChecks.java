package dev.headway.simulator.faults;

import static dev.headway.simulator.faults.Promise.EXACTLY_ONCE;
import static dev.headway.simulator.faults.Promise.STALL_REPORTED;

import dev.headway.core.event.Event;
import dev.headway.core.event.EventBody;
import dev.headway.core.event.Outbox;
import dev.headway.protocol.QueueId;
import dev.headway.simulator.world.Queue;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows every event from the table to the bus. */
final class EventChecks {
    private final Cloud cloud;
    private final Checks checks;
    private final Map<String, Event> committed = new HashMap<>();
    private final Map<List<Object>, String> idsBySequence = new HashMap<>();
    private final Set<String> delivered = new HashSet<>();
    private final Map<String, Event> owed = new LinkedHashMap<>();
    private final Map<List<Object>, String> incidents = new HashMap<>();
    private final Set<List<Object>> intentions = new HashSet<>();

    EventChecks(Cloud cloud, Checks checks) {
        this.cloud = cloud;
        this.checks = checks;
    }

    void committed(TroubledService service, Outbox outbox) {
        outbox.pending().forEach(event -> commit(service, event));
        if (outbox.unconfirmed() != null) {
            commit(service, outbox.unconfirmed());
        }
    }

    void delivered(TroubledService service, Event event) {
        checks.require(
                event.equals(committed.get(event.id())), EXACTLY_ONCE, service, "announces what was not committed");
        owed.remove(event.id());
        if (delivered.add(event.id()) && event.body() instanceof EventBody.ServiceScaled scaled) {
            double since = service.counts.floorKey(Math.max(
                    0,
                    cloud.clock.secondsAt(event.at()) - TroubledService.STALEST_COUNT_SECONDS - Run.MOST_SKEW_SECONDS));
            checks.require(
                    service.counts.tailMap(since).containsValue(scaled.to())
                            || (service.twin != null && service.twin.mayHaveSeemed(scaled.to(), since)),
                    EXACTLY_ONCE,
                    service,
                    "announces a count that it never had");
        }
    }

    /** Whether the decision that was made at this time has been committed. */
    boolean intended(TroubledService service, int count, Instant at) {
        return intentions.contains(List.of(service, count, at));
    }

    /** Whether any of the queue's services has an open breach of it. */
    boolean breached(QueueId queue) {
        return cloud.services.stream().anyMatch(service -> incidents.containsKey(List.of(service, queue)));
    }

    /** Whether an SLA edge has been committed and has not reached the bus. */
    boolean owes(TroubledService service) {
        return owed.values().stream().anyMatch(event -> event.service().equals(service.id));
    }

    /** Whether messages may leave, or seem to, with no job done. Those of failed or killed jobs are dead-lettered. */
    static boolean canEmptyAQueue(Trouble trouble) {
        return EnumSet.of(Trouble.PURGE, Trouble.FALSE_DEPTH, Trouble.STALE_DEPTH, Trouble.FAILING_JOBS)
                .contains(trouble);
    }

    private void commit(TroubledService service, Event event) {
        if (committed.putIfAbsent(event.id(), event) != null) {
            return;
        }
        checks.require(
                idsBySequence.put(List.of(service, event.sequence()), event.id()) == null,
                EXACTLY_ONCE,
                service,
                "has two events of one sequence number");
        if (event.body() instanceof EventBody.ServiceScaled scaled) {
            intentions.add(List.of(service, scaled.to(), event.at()));
            return;
        }
        checks.twins.committed(service, event);
        cloud.note(service.id.name()
                + ' '
                + event.detailType()
                + (event.body() instanceof EventBody.ScalingBlocked blocked ? " " + blocked.explanation() : ""));
        if (event.body() instanceof EventBody.SlaBreached breach) {
            owed.put(event.id(), event);
            checks.require(
                    incidents.put(List.of(service, breach.figures().queue()), breach.incidentId()) == null,
                    EXACTLY_ONCE,
                    service,
                    "breaches twice in a row");
        } else if (event.body() instanceof EventBody.SlaRecovered recovery) {
            owed.put(event.id(), event);
            checks.require(
                    recovery.incidentId()
                            .equals(incidents.remove(
                                    List.of(service, recovery.figures().queue()))),
                    EXACTLY_ONCE,
                    service,
                    "recovers from an incident that is not open");
            Queue queue = cloud.account.queue(recovery.figures().queue());
            double judgedAt = cloud.clock.secondsAt(event.at());
            checks.require(
                    !recovery.messagesVanished()
                            || cloud.storm.touched(service, 0, cloud.now(), EventChecks::canEmptyAQueue),
                    EXACTLY_ONCE,
                    service,
                    "is said to have lost messages that were worked off");
            double stalledSince = Math.max(queue.receivedAt(), cloud.now() - queue.longestVisibleSeconds());
            checks.require(
                    judgedAt - stalledSince < service.profile.target() + 120,
                    STALL_REPORTED,
                    service,
                    "is said to have recovered during a stall: " + recovery);
        }
    }
}
