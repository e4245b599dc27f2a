package dev.headway.core;

import dev.headway.core.config.GrowthLimits;
import dev.headway.core.config.InitialGuesses;
import dev.headway.core.config.Mode;
import dev.headway.core.config.QueueConfig;
import dev.headway.core.config.QueueDiscovery;
import dev.headway.core.config.ScheduledFloor;
import dev.headway.core.config.ServiceConfig;
import dev.headway.core.config.SignalTargets;
import dev.headway.core.config.StopSettings;
import dev.headway.core.decision.Capacity;
import dev.headway.core.decision.Decision;
import dev.headway.core.decision.Evaluation;
import dev.headway.core.decision.Leaving;
import dev.headway.core.decision.Limit;
import dev.headway.core.decision.QueueFigures;
import dev.headway.core.estimate.ArrivalRate;
import dev.headway.core.estimate.DelayedMessages;
import dev.headway.core.estimate.Estimates;
import dev.headway.core.estimate.FadingAverage;
import dev.headway.core.estimate.FleetEstimate;
import dev.headway.core.estimate.FleetMemory;
import dev.headway.core.estimate.JobOutcomes;
import dev.headway.core.estimate.JobSpread;
import dev.headway.core.estimate.JobTime;
import dev.headway.core.estimate.LastDecision;
import dev.headway.core.estimate.Launches;
import dev.headway.core.estimate.Measurements;
import dev.headway.core.estimate.PickupWindow;
import dev.headway.core.estimate.QueueEstimate;
import dev.headway.core.estimate.QueueLoad;
import dev.headway.core.estimate.QueueMemory;
import dev.headway.core.estimate.ReportTotals;
import dev.headway.core.estimate.ServiceLoad;
import dev.headway.core.estimate.Snapshot;
import dev.headway.core.estimate.WaitingMessages;
import dev.headway.core.event.EventBody;
import dev.headway.core.forecast.ArrivalHistory;
import dev.headway.core.forecast.Forecast;
import dev.headway.core.forecast.Outlook;
import dev.headway.core.forecast.QueueShares;
import dev.headway.core.observe.Bounds;
import dev.headway.core.observe.Fleet;
import dev.headway.core.observe.MetricPoint;
import dev.headway.core.observe.Observation;
import dev.headway.core.observe.QueueDepth;
import dev.headway.core.observe.QueueMetrics;
import dev.headway.core.observe.QueueSettings;
import dev.headway.core.observe.Rollout;
import dev.headway.core.observe.ServiceOverride;
import dev.headway.core.observe.SlowInputs;
import dev.headway.core.observe.StoredOverrides;
import dev.headway.core.sla.SlaMonitor;
import dev.headway.core.value.Seconds;
import dev.headway.core.value.Tick;
import dev.headway.core.value.Tuning;
import dev.headway.protocol.HistogramBuilder;
import dev.headway.protocol.QueueId;
import dev.headway.protocol.ServiceId;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Builds what the rules are given, so that a test states only what matters to it. Unless told otherwise, a service has
 * ten idle tasks that run the SDK, have one slot each and start in 60 s; 0 to 100 are allowed. It has one empty standard
 * queue with a target of 300 s and jobs of 10 s. It has been watched for an hour, and is polled every 10 s.
 */
public final class Given {
    /** A Friday. */
    public static final Instant START = Instant.parse("2027-01-15T08:00:00Z");

    public static final ServiceId SERVICE = new ServiceId("prod", "emails");
    public static final int POLL_SECONDS = 10;

    /** Round figures, so that the tests' arithmetic is plain and outlasts a new fit. */
    public static final Tuning TUNING =
            new Tuning(60, 3, 0.9, 2, 0.25, 0.5, 4, 2, 1.5, 3, 1, 1.1, 0.5, 0.25, 0.25, 0.5, 0.75);

    private double now = Seconds.of(START);

    private double sinceLastPoll = POLL_SECONDS;

    private int min;
    private int max = 100;
    private Duration window = ServiceConfig.DEFAULT_WINDOW;
    private Mode mode = Mode.CONTROL;
    private Double backlogPerTask;
    private GrowthLimits limits = GrowthLimits.NONE;
    private List<ScheduledFloor> schedules = List.of();
    private SignalTargets signals = SignalTargets.NONE;
    private StopSettings stopping = StopSettings.DEFAULT;
    private ServiceOverride override;

    private int ready = 10;
    private int starting;
    private double launchedAgo;
    private int draining;
    private int slots = 1;
    private int busy;
    private double startup = 60;
    private Capacity.Coverage sdk = Capacity.Coverage.ALL;
    private Rollout rollout;
    private String ecsTrouble;
    private int changedFrom = -1;
    private boolean booting;
    private double watched = 3600;
    private double silentSince;

    private final List<Given> queues = new ArrayList<>(List.of(this));
    private String name = "emails";
    private int target = 300;
    private QueueSettings settings;
    private int visible;
    private double oldest;
    private double spread;
    private int inFlight;
    private int delayed;
    private ArrivalRate rate = rate(0);
    private double burstiness;
    private double unevenness = 1;
    private int recallable;
    private List<WaitingMessages.Cohort> comingDue = List.of();
    private double job = 10;
    private boolean jobMeasured = true;
    private double slowedAt;
    private Double pickup;
    private double slowestPickup;
    private int onTime;
    private int late;
    private double unfairness;
    private double backlogFor;
    private double stillFor;
    private double emptyFor = 3600;
    private double messagesInDoubt;
    private double vanishedAt;

    private Integer reportingTasks;
    private Integer reportedJobs;
    private double finishedPerSecond;
    private JobOutcomes outcomes = JobOutcomes.NONE;
    private OptionalDouble medianWait = OptionalDouble.empty();
    private SlowInputs slow = SlowInputs.NONE;
    private double deletedAt;
    private Double cloudWatchAge;
    private final Set<Input> unreadable = EnumSet.noneOf(Input.class);
    private Limit held;
    private OptionalDouble breachAt = OptionalDouble.empty();

    /** What a poll may fail to read. */
    public enum Input {
        ECS,
        QUEUE,
        REPORTS,
        STATE,
        OVERRIDES
    }

    private Given() {}

    public static Given service() {
        return new Given();
    }

    /** A further queue, for {@link #and}. */
    public static Given queue(String name) {
        return new Given().named(name);
    }

    private static ArrivalRate rate(double perSecond) {
        return new ArrivalRate(new FadingAverage(60 * perSecond, 60), new FadingAverage(60 * perSecond, 60));
    }

    public double now() {
        return now;
    }

    /** Moves the clock. Ages and durations stay as they were stated. */
    public Given later(double seconds) {
        return with(() -> now += seconds);
    }

    /** The same, with no poll meanwhile. */
    public Given polledAfter(double seconds) {
        sinceLastPoll = seconds;
        return later(seconds);
    }

    // The configuration.

    public Given min(int tasks) {
        return with(() -> min = tasks);
    }

    public Given max(int tasks) {
        return with(() -> max = tasks);
    }

    public Given window(Duration length) {
        return with(() -> window = length);
    }

    public Given observing() {
        return with(() -> mode = Mode.OBSERVE);
    }

    public Given backlogPerTask(double messages) {
        return with(() -> backlogPerTask = messages);
    }

    public Given maxRate(double perSecond) {
        return with(() -> limits = new GrowthLimits(perSecond, null, List.of()));
    }

    public Given fifoGroups(int groups) {
        return with(() -> limits = new GrowthLimits(null, groups, List.of()));
    }

    /** Adds a daily floor, in UTC. */
    public Given schedule(String from, String to, int tasks) {
        ScheduledFloor floor = new ScheduledFloor(
                EnumSet.allOf(DayOfWeek.class), LocalTime.parse(from), LocalTime.parse(to), ZoneOffset.UTC, tasks);
        return with(() ->
                schedules = Stream.concat(schedules.stream(), Stream.of(floor)).toList());
    }

    public Given cpuTarget(double percent) {
        return with(() -> signals = new SignalTargets(percent, null));
    }

    public Given requestsTarget(double perTask) {
        return with(() -> signals = new SignalTargets(null, perTask));
    }

    public Given interruptible() {
        return with(() -> stopping = new StopSettings(true, stopping.timeout()));
    }

    public Given override(ServiceOverride.Kind kind, Integer least, Integer most) {
        return with(() -> override = new ServiceOverride(kind, least, most, "ops", START, null));
    }

    // The tasks. The desired count is those that are ready, starting or draining.

    public Given tasks(int count) {
        return with(() -> ready = count);
    }

    public Given starting(int count) {
        return with(() -> starting = count);
    }

    public Given launchedAgo(double seconds) {
        return with(() -> launchedAgo = seconds);
    }

    public Given draining(int count) {
        return with(() -> draining = count);
    }

    /** Tasks outside the count that are draining for a scale-in. */
    public Given recallable(int count) {
        return with(() -> recallable = count);
    }

    public Given slots(int perTask) {
        return with(() -> slots = perTask);
    }

    /** Jobs that are running, each on a message in flight. */
    public Given busy(int jobs) {
        return with(() -> busy = jobs).inFlight(jobs);
    }

    public Given startup(double seconds) {
        return with(() -> startup = seconds);
    }

    /** Whether a task is running that has yet to report. */
    public Given booting(boolean any) {
        return with(() -> booting = any);
    }

    public Given sdk(Capacity.Coverage coverage) {
        return with(() -> sdk = coverage);
    }

    public Given withoutSdk() {
        return sdk(Capacity.Coverage.NONE);
    }

    /** Null ends the deployment. */
    public Given deploying(Rollout state) {
        return with(() -> rollout = state);
    }

    public Given ecsSays(String trouble) {
        return with(() -> ecsTrouble = trouble);
    }

    /** Somebody else has just changed the count from this one. It holds until {@link #leftAlone}. */
    public Given changedByOtherFrom(int tasks) {
        return with(() -> changedFrom = tasks);
    }

    public Given leftAlone() {
        return changedByOtherFrom(-1);
    }

    public Given watchedFor(double seconds) {
        return with(() -> watched = seconds);
    }

    public Given workersSilentFor(double seconds) {
        return with(() -> silentSince = now - seconds);
    }

    // The queue.

    public Given and(Given queue) {
        return with(() -> queues.add(queue));
    }

    public Given withoutQueues() {
        return with(queues::clear);
    }

    public Given named(String queue) {
        return with(() -> name = queue);
    }

    public Given fifo() {
        return named(name + ".fifo");
    }

    public Given target(int seconds) {
        return with(() -> target = seconds);
    }

    public Given settings(long retention, long visibility, long delay) {
        return with(() -> settings = new QueueSettings(retention, visibility, delay, null));
    }

    /** Messages that have only just arrived, unless they are {@link #aged}. */
    public Given waiting(int messages) {
        return with(() -> visible = messages);
    }

    public Given aged(double seconds) {
        return with(() -> oldest = seconds);
    }

    /** The last of them arrived so long after the first. */
    public Given spreadOver(double seconds) {
        return with(() -> spread = seconds);
    }

    public Given inFlight(int messages) {
        return with(() -> inFlight = messages);
    }

    public Given delayed(int messages) {
        return with(() -> delayed = messages);
    }

    /** Delayed messages that become visible evenly between two times from now. */
    public Given comingDue(int messages, double from, double to) {
        comingDue = List.of(new WaitingMessages.Cohort(now + from, now + to, messages));
        return delayed(messages);
    }

    public Given arriving(double perSecond) {
        return with(() -> rate = rate(perSecond));
    }

    /** The variance of the forecast's error, for each second that it covers. */
    public Given bursty(double variance) {
        return with(() -> burstiness = variance);
    }

    public Given unevenJobs(double deviationOverMean) {
        return with(() -> unevenness = deviationOverMean);
    }

    public Given job(double seconds) {
        return with(() -> job = seconds);
    }

    public Given jobTimeGuessed() {
        return with(() -> jobMeasured = false);
    }

    public Given jobsSlowedAgo(double seconds) {
        return with(() -> slowedAt = now - seconds);
    }

    /** The percentile over the window; null for no samples. */
    public Given percentile(Integer seconds) {
        return with(() -> pickup = seconds == null ? null : seconds.doubleValue());
    }

    public Given justPickedUpAfter(double seconds) {
        return with(() -> slowestPickup = seconds);
    }

    /** At each poll. */
    public Given pickingUp(int inTime, int tooLate) {
        onTime = inTime;
        return with(() -> late = tooLate);
    }

    public Given unfair(double degree) {
        return with(() -> unfairness = degree);
    }

    public Given backlogFor(double seconds) {
        return with(() -> backlogFor = seconds);
    }

    /** For so long there has been no pickup, and no change in the depth. */
    public Given stillFor(double seconds) {
        return with(() -> stillFor = seconds);
    }

    public Given emptyFor(double seconds) {
        return with(() -> emptyFor = seconds);
    }

    public Given inDoubt(double messages) {
        return with(() -> messagesInDoubt = messages);
    }

    public Given vanishedAgo(double seconds) {
        return with(() -> vanishedAt = now - seconds);
    }

    // What is reported or read at each poll.

    /** Otherwise every task reports, and the jobs that are running now have run throughout. */
    public Given reported(int tasks, int meanJobs) {
        reportingTasks = tasks;
        return with(() -> reportedJobs = meanJobs);
    }

    public Given finishing(double perSecond) {
        return with(() -> finishedPerSecond = perSecond);
    }

    public Given firstAttempts(int succeeded, int failed) {
        return with(() -> outcomes = new JobOutcomes(succeeded + failed, failed, succeeded, failed));
    }

    /** Adds first attempts that have yet to end. */
    public Given begun(int jobs) {
        return with(() -> outcomes = outcomes.plus(new JobOutcomes(jobs, 0, 0, 0), 1));
    }

    public Given retries(int succeeded, int failed) {
        return with(() -> outcomes = new JobOutcomes(0, 0, succeeded, failed));
    }

    public Given medianWait(double seconds) {
        return with(() -> medianWait = OptionalDouble.of(seconds));
    }

    public Given alarms(boolean readable, String... firing) {
        SlowInputs.Names names = new SlowInputs.Names(List.of(firing), readable);
        return with(() -> slow =
                new SlowInputs(readable ? null : "an alarm", names, slow.competitors(), slow.cpu(), slow.requests()));
    }

    public Given competitors(boolean readable, String... found) {
        SlowInputs.Names names = new SlowInputs.Names(List.of(found), readable);
        return with(() -> slow = new SlowInputs(
                readable ? null : "scaling policies", slow.alarms(), names, slow.cpu(), slow.requests()));
    }

    public Given cpu(double percent, int minutesAgo) {
        MetricPoint point = new MetricPoint(Seconds.toInstant(now - 60 * minutesAgo), percent);
        return with(
                () -> slow = new SlowInputs(slow.unknown(), slow.alarms(), slow.competitors(), point, slow.requests()));
    }

    public Given requests(double inProgress) {
        MetricPoint point = new MetricPoint(Seconds.toInstant(now), inProgress);
        return with(() -> slow = new SlowInputs(slow.unknown(), slow.alarms(), slow.competitors(), slow.cpu(), point));
    }

    public Given deletionCountedAgo(double seconds) {
        return with(() -> deletedAt = now - seconds);
    }

    /** CloudWatch's age of the oldest message; null if it is not asked. */
    public Given cloudWatchAge(Integer seconds) {
        return with(() -> cloudWatchAge = seconds == null ? null : seconds.doubleValue());
    }

    public Given unreadable(Input input) {
        return with(() -> unreadable.add(input));
    }

    public Given heldBy(Limit guard) {
        return with(() -> held = guard);
    }

    public Given breachExpectedIn(double seconds) {
        return with(() -> breachAt = OptionalDouble.of(now + seconds));
    }

    // What the rules take.

    public Tick tick() {
        return new Tick(now, now - sinceLastPoll, POLL_SECONDS, 60);
    }

    public ServiceLoad load() {
        return new ServiceLoad(
                tick(),
                capacity(),
                launches().waiting(),
                recallable,
                readQueues().map(queue -> queue.queueLoad(now)).toList(),
                readQueues().count() == queues.size());
    }

    /** After an hour of arrivals at the present rate. */
    public Outlook outlook() {
        int inABin = (int) Math.round(load().sum(queue -> queue.traffic().arrived()));
        ArrivalHistory hour = new ArrivalHistory((long) now / POLL_SECONDS - 1, Collections.nCopies(360, inABin), 0);
        return new Forecast(
                        Forecast.NEW.errors(), new FadingAverage(1e9 * burstiness / 2, 1e9), Map.of(), QueueShares.NONE)
                .advance(hour, load(), Map.of(), TUNING)
                .outlook();
    }

    public Snapshot snapshot() {
        return new Snapshot(
                Bounds.of(config(), override),
                fleet(),
                capacity(),
                allFigures(),
                jobMeasured ? 1 : 0,
                jobMeasured ? job : Double.POSITIVE_INFINITY,
                reports(),
                observation(),
                watched,
                visible + inFlight == 0 ? emptyFor : -1,
                messagesInDoubt,
                unreadable.contains(Input.QUEUE),
                changedFrom > fleet().desired() ? changedFrom : 0,
                changedFrom >= 0,
                tick());
    }

    public SlaMonitor.Evidence evidence() {
        return new SlaMonitor.Evidence(
                config(),
                figures(),
                queueMemory(now),
                now - POLL_SECONDS,
                visible + messagesInDoubt > 0,
                fleetEstimate(),
                new EventBody.Tasks(fleet().desired(), ready, starting, max),
                !unreadable.contains(Input.REPORTS),
                breachAt,
                held,
                tick());
    }

    public Estimates estimates(LastDecision last) {
        Map<QueueId, QueueMemory> memories = byQueue(queue -> queue.queueMemory(now));
        return new Estimates(
                observation(),
                tick(),
                last,
                Bounds.of(config(), override),
                observation().fleet(),
                fleetEstimate(),
                new Measurements(Measurements.NEW.times(), fleetEstimate().memory(), memories),
                byQueue(queue -> queue.queueLoad(now)),
                allFigures(),
                reports(),
                messagesInDoubt);
    }

    public Evaluation evaluation(Decision decision) {
        return new Evaluation(
                Seconds.toInstant(now),
                SERVICE,
                mode,
                observation().fleet(),
                capacity(),
                allFigures(),
                decision,
                Bounds.of(config(), override),
                Leaving.of(List.of()));
    }

    public QueueFigures figures() {
        return new QueueFigures(
                queueId(),
                target,
                95,
                pickup,
                pickup == null ? 0 : 100,
                oldest,
                visible,
                inFlight,
                delayed,
                rate.recent(),
                job);
    }

    public QueueId queueId() {
        return new QueueId("123456789012", "us-east-1", name);
    }

    private Given with(Runnable change) {
        change.run();
        return this;
    }

    private Stream<Given> readQueues() {
        return unreadable.contains(Input.QUEUE)
                ? Stream.empty()
                : queues.stream().filter(queue -> !queue.unreadable.contains(Input.QUEUE));
    }

    private <T> Map<QueueId, T> byQueue(Function<Given, T> value) {
        Map<QueueId, T> values = new LinkedHashMap<>();
        readQueues().forEach(queue -> values.put(queue.queueId(), value.apply(queue)));
        return values;
    }

    private List<QueueFigures> allFigures() {
        return readQueues().map(Given::figures).toList();
    }

    private ServiceConfig config() {
        List<QueueConfig> configured = queues.stream()
                .map(queue -> new QueueConfig(queue.queueId(), Duration.ofSeconds(queue.target)))
                .toList();
        return new ServiceConfig(
                SERVICE,
                configured,
                min,
                max,
                95,
                window,
                mode,
                Map.of(),
                InitialGuesses.NONE,
                backlogPerTask,
                QueueDiscovery.NONE,
                limits,
                schedules,
                signals,
                stopping,
                null);
    }

    private Fleet fleet() {
        return new Fleet(
                ready + starting + draining,
                ready + draining,
                starting,
                rollout != null,
                rollout,
                ecsTrouble,
                Map.of());
    }

    private Capacity capacity() {
        return new Capacity(
                sdk, ready, starting, draining, slots, busy, startup, sdk == Capacity.Coverage.ALL && !booting);
    }

    private Launches launches() {
        return FleetMemory.NEW.launches().resized(starting, now - launchedAgo);
    }

    private FleetEstimate fleetEstimate() {
        FleetMemory none = FleetMemory.NEW;
        FleetMemory memory = new FleetMemory(
                none.roster(),
                launches(),
                none.lag(),
                none.holders(),
                slots,
                sdk != Capacity.Coverage.NONE,
                false,
                silentSince);
        return new FleetEstimate(memory, capacity(), 0, 0, 0);
    }

    private ReportTotals reports() {
        double seconds = sdk == Capacity.Coverage.NONE ? 0 : POLL_SECONDS;
        double finished = finishedPerSecond * POLL_SECONDS;
        return new ReportTotals(
                seconds * slots * (reportingTasks == null ? ready : reportingTasks),
                seconds * (reportedJobs == null ? busy : reportedJobs),
                Math.round(finished),
                outcomes,
                finished,
                medianWait,
                0,
                Map.of());
    }

    private Observation observation() {
        Map<QueueId, Optional<MetricPoint>> ages = cloudWatchAge == null
                ? Map.of()
                : Map.of(queueId(), Optional.of(new MetricPoint(Seconds.toInstant(now), cloudWatchAge)));
        return new Observation(
                config(),
                Seconds.toInstant(now),
                !unreadable.contains(Input.STATE),
                unreadable.contains(Input.ECS) ? null : fleet(),
                Map.of(),
                byQueue(Given::depth),
                Set.of(),
                Map.of(),
                List.of(),
                !unreadable.contains(Input.REPORTS),
                new QueueMetrics(Map.of(), deletedAt, ages, Map.of()),
                unreadable.contains(Input.OVERRIDES) ? null : new StoredOverrides(null, Map.of()),
                null,
                slow,
                null);
    }

    private QueueDepth depth() {
        return new QueueDepth(visible, inFlight, delayed, settings);
    }

    private List<WaitingMessages.Cohort> cohorts(double at) {
        return visible == 0
                ? List.of()
                : List.of(new WaitingMessages.Cohort(at - oldest, at - oldest + spread, visible));
    }

    private QueueLoad queueLoad(double at) {
        return new QueueLoad(
                queueId(),
                target,
                1,
                cohorts(at),
                new DelayedMessages(comingDue, settings == null ? 0 : (double) settings.delaySeconds(), at),
                0,
                new QueueLoad.Traffic(rate.recent() * POLL_SECONDS, false, rate, onTime + late, late),
                new QueueLoad.Jobs(job, jobMeasured, unevenness),
                inFlight,
                queueId().fifo() ? new QueueLoad.Fifo(backlogFor, unfairness, 1) : null);
    }

    private QueueMemory queueMemory(double at) {
        FadingAverage none = new FadingAverage(0, 0);
        JobTime jobTime = new JobTime(
                jobMeasured ? new FadingAverage(100 * job, 100) : none, none, none, job, slowedAt, job, 0, List.of());
        QueueEstimate traffic = new QueueEstimate(
                depth(),
                at,
                0,
                0,
                List.of(),
                0,
                at - stillFor,
                at - stillFor,
                0,
                vanishedAt,
                new WaitingMessages(cohorts(at), 0, 0),
                rate,
                jobTime);
        List<PickupWindow.Slice> pickups = new ArrayList<>();
        if (slowestPickup > 0) {
            HistogramBuilder samples = new HistogramBuilder();
            samples.record(Math.round(1000 * slowestPickup));
            pickups.add(new PickupWindow.Slice(at, at, samples.build()));
        }
        return new QueueMemory(
                traffic,
                new PickupWindow(pickups),
                new JobSpread(none, none),
                new DelayedMessages(comingDue, settings == null ? 0 : (double) settings.delaySeconds(), at),
                visible == 0 ? 0 : at - Math.max(oldest, backlogFor),
                0,
                at,
                traffic.movedAt());
    }
}
