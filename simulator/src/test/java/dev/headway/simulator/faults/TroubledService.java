package dev.headway.simulator.faults;

import dev.headway.core.observe.Fleet;
import dev.headway.core.observe.QueueDepth;
import dev.headway.protocol.Orders;
import dev.headway.protocol.QueueId;
import dev.headway.protocol.ReportAddress;
import dev.headway.protocol.ServiceId;
import dev.headway.protocol.WorkerId;
import dev.headway.simulator.loop.SdkWorker;
import dev.headway.simulator.world.Account;
import dev.headway.simulator.world.Conditions;
import dev.headway.simulator.world.Deployment;
import dev.headway.simulator.world.EcsService;
import dev.headway.simulator.world.Job;
import dev.headway.simulator.world.Queue;
import dev.headway.simulator.world.Recent;
import dev.headway.simulator.world.ScaleIn;
import dev.headway.simulator.world.Task;
import dev.headway.simulator.world.Worker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;

/** One simulated service in a storm: it brings the troubles to bear each second, and keeps what the checks need to know. */
final class TroubledService implements Conditions {
    static final int STALEST_COUNT_SECONDS = 12;
    static final int STALEST_DEPTH_SECONDS = 60;
    static final int FIGHT_COUNT = 5;
    static final int SLOWER = 8;
    private static final int HELD_MESSAGES = 100;

    final Profile profile;
    final ServiceId id;
    final EcsService ecs;
    final List<Queue> queues = new ArrayList<>();
    final ReportTable reports;
    final Recent<Fleet> fleets;
    final Map<QueueId, Recent<QueueDepth>> depths = new HashMap<>();

    /** When each queue last had a message in flight. */
    final Map<Queue, Double> inFlightAt = new HashMap<>();

    /** Each count that it has had, by when it was set. */
    final NavigableMap<Double, Integer> counts = new TreeMap<>();

    /** Null unless it has one. Its count is then that of the two services together. */
    TroubledTwin twin;

    int protectedJobsKilled;

    /** The count before somebody else set the present one, or 0. */
    int resetFrom;

    /** How often somebody has set the same count, about three minutes apart at most. It never falls from three. */
    int resetsInARow;

    /** The slot time that its jobs have taken in the present spell of slowness. */
    double slowSeconds;

    /** In the present spell of failures, since the last lull. A fuse closes if it has no jobs to judge by. */
    int firstFailures;

    /** Since when tasks have been missing and none has come up. */
    double shortSince;

    /** From when the messages that workers receive include some that they hold. */
    double heldFrom = Double.POSITIVE_INFINITY;

    /** When a queue last had none of those. */
    double unheldAt;

    /** When its traffic last paused. Nothing can be learned of its jobs meanwhile. */
    double lulledAt;

    private final Cloud cloud;
    private final SplittableRandom random;
    private double nextArrival;
    private double arrivedAt;
    private double longestGap;
    private boolean lull;
    private double falseAt;
    private double resetAt;
    private int resetTo = -1;
    private Run misled;
    private WorkerId odd;

    TroubledService(Profile profile, Cloud cloud, SplittableRandom random) {
        this.profile = profile;
        this.cloud = cloud;
        this.random = random;
        id = new ServiceId("prod", profile.name());
        reports = new ReportTable(this, cloud, random.split());
        Account account = cloud.account;
        for (int i = 0; i < profile.queues(); i++) {
            Queue queue = account.queue(Account.queueId(profile.queue(i)));
            queue.setMaxReceives(3);
            queue.limitInFlight(profile.groups() > 0 ? profile.groups() : Integer.MAX_VALUE);
            if (profile.queueName().equals(profile.name())) {
                account.publishDeletions(queue);
                account.publishOldestAges(queue);
            }
            queues.add(queue);
            depths.put(queue.id(), new Recent<>(account.clock, STALEST_DEPTH_SECONDS, () -> depthOf(queue)));
            inFlightAt.put(queue, 0.0);
        }
        ecs = account.addService(id, queues, ScaleIn.ECS_REFUSING_RENEWALS, this, random.nextLong());
        // Nobody else sizes a service that Headway only observes.
        resize(id, profile.observed() ? 10 : random.nextInt(profile.min(), 9));
        fleets = new Recent<>(account.clock, STALEST_COUNT_SECONDS, ecs::describe);
    }

    int desired() {
        return ecs.desired() + (twin == null ? 0 : twin.ecs.desired());
    }

    /** Whether the two have the same queues, as a service has with itself. */
    boolean sharesWith(TroubledService other) {
        return profile.queueName().equals(other.profile.queueName());
    }

    boolean sharesQueues() {
        return cloud.services.stream().filter(this::sharesWith).count() > 1;
    }

    boolean deploying() {
        return ecs.describe().deploying()
                || (twin != null && twin.ecs.describe().deploying());
    }

    void deploy() {
        if (twin == null) {
            ecs.deploy(Deployment.Strategy.ROLLING);
        } else {
            twin.deploy();
        }
    }

    /** Sets its own count or its twin's. */
    void resize(ServiceId which, int count) {
        if (twin == null) {
            ecs.resize(count);
        } else {
            twin.resize(which, count);
        }
        resetFrom = 0;
        // Two writes may share an instant.
        counts.put(counts.isEmpty() ? 0 : Math.max(cloud.now(), Math.nextUp(counts.lastKey())), desired());
    }

    /** Somebody else sets its own count or its twin's. */
    void reset(ServiceId which, int count) {
        int before = desired();
        resize(which, count);
        resetFrom = before;
        // A poll may see the earlier one up to a minute late.
        boolean again = count == resetTo && cloud.now() - resetAt <= 180 + 60 + cloud.pollSeconds();
        resetsInARow = again || resetsInARow >= 3 ? resetsInARow + 1 : 1;
        resetAt = cloud.now();
        resetTo = count;
    }

    void step(double now) {
        arrive(now);
        if (now % 10 == 5 && on(Trouble.COUNT_FIGHT) && !profile.observed() && ecs.desired() != FIGHT_COUNT) {
            resize(id, FIGHT_COUNT);
        }
        // ECS tries again to launch what it had no room for.
        ecs.resize(ecs.desired());
        if (twin != null) {
            twin.step(now);
        }
        ecs.setFrozen(on(Trouble.FROZEN_WORKERS));
        ecs.setSpeed(speed());
        cloud.account.cloudWatch.setAlarm(id.name(), on(Trouble.ALARM));
        slowSeconds =
                on(Trouble.SLOWER_JOBS) ? slowSeconds + (double) ecs.jobs().count() : 0;
        firstFailures = on(Trouble.FAILING_JOBS) && !lull ? firstFailures : 0;
        queues.stream().filter(queue -> queue.inFlight() > 0).forEach(queue -> inFlightAt.put(queue, now));
        boolean deaf = on(Trouble.DEAF_WORKERS);
        int up = 0;
        for (Task task : ecs.tasks()) {
            task.setDeaf(deaf);
            up += task.serving() ? 1 : 0;
            shortSince = task.serving() ? Math.max(shortSince, task.readyAt()) : shortSince;
        }
        shortSince = up >= desired() ? now : shortSince;
    }

    @Override
    public int slots() {
        return profile.slots();
    }

    @Override
    public double startupSeconds() {
        return cloud.now() == 0 ? random.nextInt(10) : profile.startupSeconds() * random.nextDouble(0.8, 1.2);
    }

    @Override
    public double bootSeconds() {
        return 8;
    }

    @Override
    public double stopTimeoutSeconds() {
        return twin == null ? Conditions.super.stopTimeoutSeconds() : 120;
    }

    @Override
    public int capacity() {
        return cloud.now() > 0 && on(Trouble.NO_CAPACITY) ? 0 : Integer.MAX_VALUE;
    }

    @Override
    public double jobSeconds(int message) {
        return profile.jobSeconds() * random.nextDouble(0.5, 1.5);
    }

    @Override
    public boolean fails(Job job) {
        boolean failing = on(Trouble.FAILING_JOBS);
        firstFailures += failing && job.firstReceive && hasSdk(job.task) ? 1 : 0;
        return failing;
    }

    @Override
    public void killed(Job job) {
        protectedJobsKilled += drains(job.task) && !job.task.interrupted() ? 1 : 0;
    }

    @Override
    public Worker app(Task task) {
        task.setDeaf(on(Trouble.DEAF_WORKERS));
        task.skewClock(cloud.storm.strikes(Trouble.WORKER_CLOCK_SKEW, this) ? random.nextDouble(-25, 25) : 0);
        if (random.nextDouble() >= profile.sdkShare()) {
            return Worker.plain(task);
        }
        SdkWorker.Environment environment = new SdkWorker.Environment(
                queues.stream().map(Queue::id).toList(),
                profile.drains() ? SdkWorker.Protection.ECS : SdkWorker.Protection.NONE,
                reports::write,
                this::readOrders,
                random.split());
        return new SdkWorker(
                environment, task, new WorkerId(task.id(), task.id(), twin == null ? id : twin.namedBy(task)));
    }

    boolean drains(Task task) {
        return hasSdk(task) && profile.drains();
    }

    /** Tasks vanish with no last report. */
    void lose(double share) {
        ecs.tasks().stream().filter(task -> random.nextDouble() < share).forEach(ecs::lose);
    }

    /** Whether the reading that is being taken is a false one. They come singly, and only on a queue long in use. */
    boolean seemsEmpty(Run reader) {
        double now = cloud.now();
        if (now - falseAt > 180
                && depths.values().stream().anyMatch(recent -> recent.stream().noneMatch(QueueDepth::empty))
                && cloud.storm.strikes(Trouble.FALSE_DEPTH, this)) {
            falseAt = now;
            misled = reader;
        }
        return now == falseAt && reader.equals(misled);
    }

    /** Whether this worker's figures are to be wrong, which takes others to tell. */
    boolean isOdd(WorkerId worker) {
        odd = odd == null && on(Trouble.ODD_WORKER) ? worker : odd;
        return on(Trouble.ODD_WORKER)
                && worker.equals(odd)
                && ecs.tasks().stream()
                                .filter(task -> hasSdk(task) && task.serving() && task.readyAt() <= cloud.now() - 60)
                                .count()
                        > 2;
    }

    /** Whether its silence may be one more lull, after which a new task would be too late. Gaps are seen by the minute. */
    boolean needsStandby() {
        return profile.target() < 2 * profile.startupSeconds() + cloud.pollSeconds()
                && cloud.now() - arrivedAt < 3 * (longestGap + 120);
    }

    double oldestSeconds() {
        return queues.stream().mapToDouble(Queue::longestVisibleSeconds).max().orElseThrow();
    }

    /** Messages can be held only once a worker has received some. */
    private QueueDepth depthOf(Queue queue) {
        QueueDepth depth = queue.depth();
        if (queue.receivedAt() > heldFrom && on(Trouble.HELD_MESSAGES)) {
            return new QueueDepth(depth.visible(), depth.inFlight() + HELD_MESSAGES, depth.delayed(), depth.settings());
        }
        unheldAt = cloud.now();
        return depth;
    }

    private static boolean hasSdk(Task task) {
        return task.app() instanceof SdkWorker;
    }

    private Optional<Orders> readOrders(ReportAddress address) {
        if (cloud.storm.on(Trouble.TABLE_DOWN, null)) {
            throw new UncheckedIOException(new IOException("the table is down"));
        }
        return cloud.account.workerTable.read(address);
    }

    private boolean on(Trouble trouble) {
        return cloud.storm.on(trouble, this);
    }

    private void arrive(double now) {
        lull ^= profile.intermittent() && random.nextInt(400) == 0;
        lulledAt = lull ? now : lulledAt;
        double rate = profile.arrivalsPerSecond() * (on(Trouble.BURST) ? 3 : 1);
        for (; nextArrival <= now; nextArrival -= StrictMath.log(1 - random.nextDouble()) / rate) {
            boolean silent = lull || cloud.trafficEnded;
            queues.get(random.nextInt(queues.size())).send(silent ? 0 : 1);
            if (!silent) {
                longestGap = Math.max(longestGap, now - arrivedAt);
                arrivedAt = now;
            }
        }
    }

    /** The share of its usual speed at which each job runs. */
    private double speed() {
        if (!on(Trouble.SATURATED_DOWNSTREAM)) {
            return on(Trouble.SLOWER_JOBS) && profile.jobSeconds() < 20 ? 1.0 / SLOWER : 1;
        }
        return Math.min(
                1,
                0.8
                        * profile.load()
                        * profile.slots()
                        / (double) Math.max(1, ecs.jobs().count()));
    }
}
