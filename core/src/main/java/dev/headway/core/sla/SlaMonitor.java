package dev.headway.core.sla;

import dev.headway.core.config.ServiceConfig;
import dev.headway.core.decision.Capacity;
import dev.headway.core.decision.Limit;
import dev.headway.core.decision.QueueFigures;
import dev.headway.core.estimate.FleetEstimate;
import dev.headway.core.estimate.QueueEstimate;
import dev.headway.core.estimate.QueueMemory;
import dev.headway.core.event.EventBody;
import dev.headway.core.observe.QueueDepth;
import dev.headway.core.observe.QueueSettings;
import dev.headway.core.value.Ids;
import dev.headway.core.value.Seconds;
import dev.headway.core.value.Tick;
import java.time.Instant;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Decides when a queue's SLA is breached, about to be, or kept again. */
public final class SlaMonitor {
    /** Recovery needs this much room, so that a queue near its target does not flap. */
    private static final double CLEARLY_UNDER = 0.9;

    private SlaMonitor() {}

    /**
     * What one queue is judged on.
     *
     * @param readBefore when its depth was last read before this poll
     * @param backlogBefore whether messages were waiting then
     * @param reportsRead false if worker reports could not be read, so that their absence means nothing
     * @param breachAt when a waiting message is expected to reach the target, if one is
     * @param held the guard that keeps the service from growing, if one does
     */
    public record Evidence(
            ServiceConfig config,
            QueueFigures figures,
            QueueMemory measured,
            double readBefore,
            boolean backlogBefore,
            FleetEstimate fleet,
            EventBody.Tasks tasks,
            boolean reportsRead,
            OptionalDouble breachAt,
            @Nullable Limit held,
            Tick tick) {

        QueueEstimate traffic() {
            return measured.traffic();
        }

        @Nullable
        QueueSettings settings() {
            QueueDepth depth = traffic().depth();
            return depth == null ? null : depth.settings();
        }
    }

    /** The next memory, and the event to announce if there is one. */
    public record Verdict(SlaMemory memory, @Nullable EventBody event) {}

    public static Verdict judge(SlaMemory memory, Evidence evidence) {
        SlaMemory.Incident incident = memory.incident();
        if (incident != null) {
            return judgeRecovery(memory, incident, evidence);
        }
        double now = evidence.tick().now();
        EventBody.Signal signal = breachSignal(evidence);
        if (signal != null) {
            EventBody.Source source = signal == EventBody.Signal.PERCENTILE
                    ? EventBody.Source.WORKER_REPORTS
                    : EventBody.Source.QUEUE_DEPTH;
            return breach(memory, signal, source, cause(evidence), evidence);
        }
        if (stuckSeconds(memory, evidence) >= evidence.figures().targetSeconds()) {
            // If the oldest by queue depth is nearly as old, the whole backlog is late and not one part of it.
            boolean restFlows = evidence.figures().oldestSeconds() < stuckSeconds(memory, evidence) / 2;
            EventBody.Cause cause = restFlows ? EventBody.Cause.STUCK_GROUP : cause(evidence);
            return breach(memory, EventBody.Signal.OLDEST_AGE, EventBody.Source.CLOUDWATCH, cause, evidence);
        }
        if (evidence.breachAt().isEmpty()) {
            return new Verdict(memory, null);
        }
        boolean announced =
                now - memory.predictedAt() < Seconds.of(evidence.config().window());
        Instant expectedAt = Seconds.toInstant(evidence.breachAt().getAsDouble());
        return new Verdict(
                memory.with(null, now),
                announced
                        ? null
                        : new EventBody.SlaBreachPredicted(
                                expectedAt, cause(evidence), evidence.figures(), evidence.tasks()));
    }

    private static Verdict breach(
            SlaMemory memory,
            EventBody.Signal signal,
            EventBody.Source source,
            EventBody.Cause cause,
            Evidence evidence) {
        double now = evidence.tick().now();
        String id = Ids.of(evidence.config().id(), evidence.figures().queue(), now);
        return new Verdict(
                memory.with(new SlaMemory.Incident(id, now, now), 0),
                new EventBody.SlaBreached(id, signal, source, cause, evidence.figures(), evidence.tasks()));
    }

    private static double stuckSeconds(SlaMemory memory, Evidence evidence) {
        return memory.oldest()
                .waitSeconds(evidence.figures(), evidence.measured().backlogSince(), evidence.settings());
    }

    private static EventBody.@Nullable Signal breachSignal(Evidence evidence) {
        QueueFigures figures = evidence.figures();
        double target = figures.targetSeconds();
        if (figures.pickupSeconds() != null && figures.pickupSeconds() >= target) {
            return EventBody.Signal.PERCENTILE;
        }
        if (figures.visible() > 0 && figures.oldestSeconds() >= target && ageIsConfirmed(evidence)) {
            return EventBody.Signal.OLDEST_AGE;
        }
        return silentSeconds(evidence) >= target ? EventBody.Signal.STALL : null;
    }

    /**
     * The age from queue depth is an estimate, so it needs a second sign. Late samples are one, but there are none without the SDK, and
     * none of a blocked FIFO group. There it is enough that the age lasts, if the pickups behind it are no mere guess.
     */
    private static boolean ageIsConfirmed(Evidence evidence) {
        Tick tick = evidence.tick();
        double target = evidence.figures().targetSeconds();
        if (standsStill(evidence)
                || evidence.measured().pickups().slowestSince(tick.now() - tick.settling()) >= target) {
            return true;
        }
        boolean fifo = evidence.figures().queue().fifo();
        boolean believable = evidence.traffic().jobTime().known()
                ? fifo || evidence.fleet().capacity().sdk() == Capacity.Coverage.NONE
                : fifo && tick.now() - evidence.traffic().changedAt() >= target;
        return believable && evidence.figures().oldestSeconds() >= target + tick.settling();
    }

    private static boolean standsStill(Evidence evidence) {
        double still = evidence.tick().now() - evidence.traffic().movedAt();
        return (evidence.reportsRead() || evidence.figures().inFlight() == 0)
                && still >= evidence.tick().settling();
    }

    /** How long messages have been in flight with every worker silent and no sign of life in the depth. */
    private static double silentSeconds(Evidence evidence) {
        double silentSince = evidence.fleet().memory().silentSince();
        return silentSince == 0 || !evidence.reportsRead()
                ? 0
                : evidence.tick().now()
                        - Math.max(silentSince, evidence.traffic().changedAt());
    }

    private static Verdict judgeRecovery(SlaMemory memory, SlaMemory.Incident incident, Evidence evidence) {
        QueueFigures figures = evidence.figures();
        double now = evidence.tick().now();
        double worst = figures.worstSeconds();
        double unseen = Math.max(silentSeconds(evidence), stuckSeconds(memory, evidence));
        if (Math.max(worst, unseen) >= CLEARLY_UNDER * figures.targetSeconds() || !evidence.reportsRead()) {
            SlaMemory.Incident troubled = new SlaMemory.Incident(incident.id(), incident.openedAt(), now);
            return new Verdict(memory.with(troubled, 0), null);
        }
        // The samples of the last late messages may still be on their way, and one reading may be false.
        boolean settled = now - incident.troubledAt() >= evidence.tick().settling()
                && evidence.readBefore() > incident.troubledAt();
        // Samples can be minutes old, and the depth alone only suggests that a backlog is being worked on.
        boolean atWork = figures.inFlight() > 0 || evidence.fleet().capacity().busySlots() > 0;
        boolean flowing = atWork
                && figures.samples() > 0
                && now - evidence.measured().pickedUpAt() < evidence.tick().settling();
        boolean unproven = (figures.visible() > 0 && !flowing)
                || (figures.visible() + figures.inFlight() == 0 && evidence.backlogBefore())
                || (figures.inFlight() > 0 && evidence.fleet().memory().silentSince() > 0);
        return !settled || unproven
                ? new Verdict(memory, null)
                : new Verdict(
                        memory.with(null, 0),
                        new EventBody.SlaRecovered(
                                incident.id(),
                                now - incident.openedAt(),
                                evidence.traffic().vanishedAt() >= incident.openedAt(),
                                figures,
                                evidence.tasks()));
    }

    private static EventBody.Cause cause(Evidence evidence) {
        return BreachCauses.of(evidence, silentSeconds(evidence) > 0, standsStill(evidence));
    }
}
