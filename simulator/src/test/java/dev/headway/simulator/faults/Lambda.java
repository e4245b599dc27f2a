package dev.headway.simulator.faults;

import dev.headway.core.decision.Evaluation;
import dev.headway.core.decision.ServiceStatus;
import dev.headway.core.event.Event;
import dev.headway.core.loop.RunSummary;
import dev.headway.core.loop.Scaler;
import dev.headway.core.observe.Fleet;
import dev.headway.core.observe.QueueDepth;
import dev.headway.core.port.Log;
import dev.headway.core.port.Timer;
import dev.headway.core.state.ServiceState;
import dev.headway.core.value.Done;
import dev.headway.core.value.Failure;
import dev.headway.core.value.Result;
import dev.headway.core.value.Seconds;
import dev.headway.core.value.Tick;
import dev.headway.protocol.QueueId;
import dev.headway.protocol.ReportAddress;
import dev.headway.protocol.ServiceId;
import dev.headway.simulator.loop.AccountPorts;
import dev.headway.simulator.loop.Call;
import dev.headway.simulator.loop.Fault;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** One warm instance of the function. It spoils what the loop reads as the storm says, and shows the checks all that passes. */
final class Lambda extends AccountPorts implements Timer, Log {
    /** A gap after which the loop forgets all that a salvage does. */
    private static final Tick AGES = new Tick(1e6, 0, 10, 60);

    private final Cloud cloud;
    private final Checks checks;
    private final Wire wire;
    private final Scaler scaler;
    private Run run;

    Lambda(Cloud cloud, Checks checks, Wire wire) {
        super(cloud.account, wire);
        this.cloud = cloud;
        this.checks = checks;
        this.wire = wire;
        scaler = new Scaler(cloud.rewiring.apply(ports(this, this)), cloud.timing);
    }

    /** Returns whether the instance has survived. */
    boolean invoke(Run next) {
        run = next;
        wire.run = next;
        try {
            RunSummary summary = scaler.run(cloud.config, run.id);
            checkStatuses();
            endPoll();
            checks.polls.ended(run, summary);
            return true;
        } catch (Run.Killed killed) {
            return false;
        } catch (RuntimeException e) {
            checks.fail(Promise.ISOLATION, run.id + " threw " + e + " at " + e.getStackTrace()[0]);
            return false;
        }
    }

    @Override
    public Instant now() {
        return run.now();
    }

    @Override
    public boolean sleepUntil(Instant time) {
        endPoll();
        run.sleep(Seconds.of(Duration.between(now(), time)));
        return true;
    }

    @Override
    public Result<Claim> claimLease(int shard, String owner, Instant now, Instant until) {
        Result<Claim> result = super.claimLease(shard, owner, now, until);
        run.claimFailed |= result.valueOrNull() == null;
        run.leased = result.valueOrNull() != null;
        run.polledAt = cloud.now();
        for (TroubledService service : cloud.services) {
            run.sights.put(service, new Sight());
        }
        if (!run.leased) {
            run.failed(Call.LEASE, null);
        }
        return result;
    }

    @Override
    protected Result<Claim> claim(int shard, String owner, Instant now, Instant until) {
        Result<Claim> claim = super.claim(shard, owner, now, until);
        if (claim.valueOrNull() != Claim.BUSY) {
            checks.writes.granted(run);
        }
        return claim;
    }

    @Override
    public Result<Done> releaseLease(int shard, String owner) {
        endPoll();
        return super.releaseLease(shard, owner);
    }

    @Override
    protected Result<ServiceState> stateOf(ServiceId id) {
        TroubledService service = cloud.owner(id);
        if (cloud.storm.on(Trouble.LATER_STATE, service)) {
            if (run.sights.get(service).failed.add(Call.LOAD)) {
                run.refusedState.add(service); // Otherwise the reply is lost.
            }
            return Result.failed(Failure.Kind.UNSUPPORTED, "a later format");
        }
        ServiceState state = cloud.stored(service);
        return Result.ok(cloud.storm.strikes(Trouble.DAMAGED_STATE, service) ? state.after(AGES) : state);
    }

    @Override
    protected Result<Done> store(ServiceId id, ServiceState state) {
        Result<Done> result = cloud.storm.on(Trouble.LATER_STATE, cloud.owner(id))
                ? Result.failed(Failure.Kind.CONFLICT, "a later format")
                : super.store(id, state);
        if (result.valueOrNull() != null) {
            checks.events.committed(cloud.owner(id), state.durable().outbox());
        } else if (run.sights.containsKey(cloud.owner(id))) {
            run.sights.get(cloud.owner(id)).overtaken = true;
        }
        return result;
    }

    @Override
    protected Result<Fleet> fleetOf(ServiceId id) {
        TroubledService service = cloud.owner(id);
        Sight sight = run.sights.get(service);
        int lag = lag(Trouble.STALE_COUNTS, service, TroubledService.STALEST_COUNT_SECONDS);
        if (!id.equals(service.id)) {
            return Result.ok(service.twin.fleets.lagging(lag));
        }
        Fleet fleet = service.fleets.lagging(lag);
        sight.staleTags = !fleet.tags().equals(service.ecs.describe().tags());
        if (sight.evaluation != null) {
            sight.retagged = !fleet.tags().equals(sight.fleet.tags());
            return Result.ok(fleet);
        }
        sight.fleet = fleet;
        sight.count =
                service.counts.lastKey().equals(run.wroteAt.get(service)) ? service.desired() : sight.fleet.desired();
        sight.describedAt = cloud.now();
        return Result.ok(sight.fleet);
    }

    @Override
    public Map<ServiceId, Result<Done>> resize(List<Resize> changes, Instant deadline) {
        for (Resize change : changes) {
            Sight sight = run.sights.get(cloud.owner(change.service()));
            sight.asked = sight.evaluation.split() == null
                    ? change.desired()
                    : sight.evaluation.decision().to();
        }
        return super.resize(changes, deadline);
    }

    @Override
    protected Result<Done> setCount(Resize change) {
        ServiceId id = change.service();
        TroubledService service = cloud.owner(id);
        Sight sight = run.sights.get(service);
        cloud.note(run.id + " takes " + id.name() + " from "
                + cloud.account.scalable(id).orElseThrow().describe().desired() + " to " + change.desired() + ": "
                + sight.evaluation.decision().explanation()
                + (service.twin == null ? "" : "; " + sight.evaluation.split().explanation()));
        // The command goes by the lease, which is only as good as the runs' clocks.
        checks.require(
                !cloud.operator.forbids(service, sight.asked, sight.evaluation.resizes())
                        || (sight.staleTags && !sight.failed.isEmpty())
                        || cloud.storm.touched(
                                service, run.polledAt - 60, cloud.now(), Trouble.SCALER_CLOCK_SKEW::equals),
                Promise.HANDS_OFF,
                service,
                "is set against a command that has returned");
        if (service.twin != null) {
            checks.twins.write(run, service, change);
        }
        if (!sight.written && sight.evaluation.resizes()) {
            checks.writes.check(run, service, sight.asked);
        }
        sight.written = true;
        service.resize(id, change.desired());
        if (!sight.failed.contains(Call.RESIZE)) {
            run.wroteAt.put(service, service.counts.lastKey());
        }
        return Result.done();
    }

    @Override
    protected Result<QueueDepth> depthOf(QueueId id) {
        TroubledService service = cloud.owner(id);
        QueueDepth depth = service.depths
                .get(id)
                .lagging(lag(Trouble.STALE_DEPTH, service, TroubledService.STALEST_DEPTH_SECONDS));
        boolean falselyEmpty = service.seemsEmpty(run);
        depth = falselyEmpty ? new QueueDepth(0, 0, 0, depth.settings()) : depth;
        for (TroubledService reader : cloud.readers(id)) {
            Sight sight = run.sights.get(reader);
            sight.falselyEmpty = falselyEmpty;
            sight.visible += depth.visible();
            if (!depth.empty() && !sight.failed.contains(Call.DEPTH)) {
                run.sawMessages.add(reader);
            }
        }
        return Result.ok(depth);
    }

    @Override
    protected Result<Batch> reportsOf(ReportAddress address, Instant since) {
        return Result.ok(cloud.owner(address).reports.since(address, since));
    }

    @Override
    public Map<String, Result<Boolean>> firing(Collection<String> names) {
        Map<String, Result<Boolean>> results = super.firing(names);
        results.forEach((name, result) -> {
            if (Boolean.TRUE.equals(result.valueOrNull())) {
                run.sawAlarm.add(cloud.owner(name));
            }
        });
        return results;
    }

    @Override
    protected List<String> policiesOf(ServiceId id) {
        return cloud.storm.on(Trouble.COMPETITOR, cloud.owner(id))
                        && (cloud.owner(id).twin == null || id.equals(cloud.owner(id).twin.id))
                ? List.of("cpu")
                : List.of();
    }

    @Override
    public Map<ServiceId, Result<List<String>>> activePolicies(Collection<ServiceId> ids) {
        Map<ServiceId, Result<List<String>>> results = super.activePolicies(ids);
        results.forEach((id, result) -> {
            if (result.valueOrNull() != null && !result.valueOrNull().isEmpty()) {
                run.sawCompetitor.add(cloud.owner(id));
            }
        });
        return results;
    }

    @Override
    protected void deliver(Event event) {
        checks.events.delivered(cloud.owner(event.service()), event);
    }

    @Override
    public Result<Done> publish(List<Reading> readings, Instant at) {
        run.heartbeat = readings.contains(new Reading(Gauge.SERVICES_EVALUATED, null, cloud.services.size()));
        return super.publish(readings, at);
    }

    @Override
    public void polled(Evaluation evaluation) {
        Sight sight = run.sights.get(cloud.owner(evaluation.service()));
        sight.evaluation = evaluation;
        if (evaluation.split() != null) {
            // The twin checks see to it that the two counts behind this one are true.
            sight.fleet = evaluation.fleet();
            sight.count = sight.fleet.desired();
        }
        if (evaluation.writes() && cloud.operator.races(cloud.owner(evaluation.service()))) {
            run.slowBefore = run.leased || cloud.random.nextBoolean() ? Call.RESIZE : Call.DESCRIBE;
        }
    }

    @Override
    public void fault(Fault fault) {
        if (fault.action().startsWith("evaluate")) {
            checks.fail(
                    Promise.ISOLATION,
                    fault.action() + " threw " + fault.failure().message());
        }
    }

    /** A state that is still refused must show in its status. */
    private void checkStatuses() {
        for (TroubledService service : run.refusedState) {
            checks.require(
                    !cloud.storm.on(Trouble.LATER_STATE, service)
                            || (statusOfEach().valueOrNull().get(service.id) instanceof Result.Ok<ServiceStatus> posted
                                    && posted.value().fault() != null),
                    Promise.STALL_REPORTED,
                    service,
                    "has a state that cannot be used, and its status does not say so");
        }
    }

    private void endPoll() {
        // A run that found the lease taken has looked at nothing.
        if (run.sights.values().stream().anyMatch(sight -> sight.fleet != null)) {
            run.sights.forEach((service, sight) -> checks.polls.check(run, service, sight));
        }
        run.sights.clear();
    }

    private int lag(Trouble trouble, TroubledService service, int mostSeconds) {
        return cloud.storm.strikes(trouble, service) ? cloud.random.nextInt(mostSeconds + 1) : 0;
    }
}
