package dev.headway.core.spot;

import dev.headway.core.config.GrowthLimits;
import dev.headway.core.decision.Capacity;
import dev.headway.core.decision.Decision;
import dev.headway.core.decision.FusePhase;
import dev.headway.core.decision.Limit;
import dev.headway.core.decision.Reason;
import dev.headway.core.estimate.Snapshot;
import dev.headway.core.guard.GuardedDecision;
import dev.headway.core.value.Seconds;
import dev.headway.core.value.Tick;

/**
 * Replaces tasks of one service with tasks of the other. The replacements start first, so the fleet's count is raised
 * until they are up. They are part of that count like any others: if the policy wants them, it keeps them.
 *
 * @param tasks the replacements; 0 if no move is under way
 * @param base the fleet's count without them
 * @param since when the move began; if none is under way, the earliest time for the next
 */
public record Move(int tasks, boolean toSpot, int base, double since) {
    static final Move NONE = new Move(0, true, 0, 0);

    /** The tasks that run twice over use quota and connections, so at most this share of the fleet moves at once. */
    private static final double MOST_SHARE = 0.25;

    /** Without room for replacements their tasks' capacity is lost for a start-up, so fewer move. */
    private static final double MOST_SHARE_IN_PLACE = 0.1;

    /** Some of a large Spot fleet's tasks are always being replaced. */
    private static final double SETTLED_SHARE = 0.05;

    private static final double REST_MINUTES = 5;

    /**
     * What a poll knows.
     *
     * @param decision the policy's, within its guards and budget
     * @param most the highest count that the bounds and the budget have room for
     * @param toSpot how many tasks belong on Spot and may go there now; negative for those that belong on demand
     * @param failed whether Spot has just failed
     */
    record Inputs(Snapshot service, GuardedDecision guarded, Decision decision, int most, int toSpot, boolean failed) {}

    /**
     * One poll's part of a move.
     *
     * @param total the fleet's count
     * @param launched the replacements to ask for now, on Spot if positive and on demand if negative
     * @param holding whether replacements are starting, which a lower count must not cancel
     */
    record Step(Move move, int total, int launched, boolean holding) {}

    /** The replacements that are in a count. */
    int within(int count) {
        return Math.max(0, Math.min(tasks, count - base));
    }

    /** {@code replaceable} is how many tasks are left to replace on the side that is being left. */
    Step advance(Inputs inputs, int replaceable) {
        Decision decision = inputs.decision();
        Tick tick = inputs.service().tick();
        int extra = within(decision.from());
        if (extra == 0 || decision.scalesOut()) {
            return tasks > 0 ? new Step(NONE, decision.to(), 0, false) : begin(inputs);
        }
        int without = Math.min(base, decision.to());
        Capacity capacity = inputs.service().capacity();
        double age = tick.now() - since;
        boolean capped = decision.to() < decision.wanted() || without + extra > inputs.most();
        boolean landed =
                capacity.starting() == 0 || (age > 2 * capacity.startupSeconds() && capacity.starting() < extra);
        if (!landed && !capped && !(toSpot && inputs.failed())) {
            int kept = Math.max(0, Math.min(extra, replaceable - (base - without)));
            return new Step(
                    new Move(kept, toSpot, without, since), Math.max(decision.to(), without + kept), 0, kept > 0);
        }
        // The guards and the target have the last word on removing the tasks that were replaced.
        int needed = Math.max(
                Math.max(inputs.guarded().floor(), inputs.guarded().scheduled()),
                inputs.service().config().queues().isEmpty() ? 0 : decision.lowerEdge());
        int total = Math.max(without, Math.min(decision.to(), needed));
        boolean overdue = age > capacity.startupSeconds() + REST_MINUTES * tick.minute();
        Move next;
        if (!landed || (overdue && total > without)) {
            next = new Move(0, toSpot, 0, tick.now() + REST_MINUTES * tick.minute());
        } else {
            // It stays open until a poll has seen the lower count, as the write may fail.
            next = new Move(extra, toSpot, without, since);
        }
        return new Step(next, total, 0, false);
    }

    private Step begin(Inputs inputs) {
        Snapshot service = inputs.service();
        int count = inputs.decision().to();
        int wanted = Math.abs(inputs.toSpot());
        int direction = Integer.signum(inputs.toSpot());
        if (wanted == 0 || service.tick().now() < since || !settled(inputs)) {
            return new Step(this, count, 0, false);
        }
        GrowthLimits ceilings = service.config().ceilings();
        int room = ceilings.maxRate() == null && ceilings.fifoGroups() == null ? inputs.most() - count : 0;
        // Replacements are of no use while the guards keep tasks, or would keep those that they replace.
        boolean mayRemove = inputs.guarded().memory().unprotected().objection(service) == null
                && count
                        <= Math.max(
                                inputs.decision().wanted(),
                                Math.max(1, service.bounds().min()));
        if (room > 0 && mayRemove) {
            int moved = Math.min(Math.min(wanted, room), Math.max(1, (int) (MOST_SHARE * count)));
            return new Step(
                    new Move(moved, direction > 0, count, service.tick().now()),
                    count + moved,
                    direction * moved,
                    true);
        }
        int swapped = room <= 0 && canSpareATask(inputs)
                ? Math.min(wanted, Math.max(1, (int) (MOST_SHARE_IN_PLACE * count)))
                : 0;
        return new Step(this, count, direction * swapped, false);
    }

    /** Whether nothing else is going on that a move could disturb. */
    private static boolean settled(Inputs inputs) {
        Snapshot service = inputs.service();
        Decision decision = inputs.decision();
        return decision.to() == decision.from()
                && (decision.to() >= decision.wanted() || standsByAtMax(inputs))
                && service.capacity().starting() <= SETTLED_SHARE * decision.to()
                && !service.fleet().deploying()
                && service.watchedSeconds() >= Seconds.of(service.config().window())
                && inputs.guarded().trouble() == null
                && inputs.guarded().fuse().phase() == FusePhase.CLOSED
                && service.seen().slow().alarms().found().isEmpty();
    }

    /** Whether a task can go before its replacement is up, with no job cut short and no message late. */
    private static boolean canSpareATask(Inputs inputs) {
        Snapshot service = inputs.service();
        Capacity capacity = service.capacity();
        double gap = capacity.startupSeconds() + service.tick().settling();
        boolean inTime = !service.queues().isEmpty()
                && service.queues().stream().allMatch(queue -> queue.oldestSeconds() + gap < queue.targetSeconds());
        boolean spare = inputs.decision().to() > Math.max(1, inputs.decision().wanted())
                || (inputs.decision().to() > Math.max(1, inputs.decision().lowerEdge()) && !service.backlogged());
        return (capacity.drains() || service.config().stopping().interruptible())
                && capacity.starting() == 0
                && service.fleet().running() <= service.fleet().desired()
                && (inTime || spare || standsByAtMax(inputs));
    }

    /** Whether more than max is wanted only for a burst that may come. That can last for hours after a large one. */
    private static boolean standsByAtMax(Inputs inputs) {
        Capacity capacity = inputs.service().capacity();
        return inputs.decision().limit() == Limit.MAX
                && inputs.decision().reason() == Reason.STANDBY
                && 2 * capacity.busySlots() <= capacity.ready() * capacity.slotsPerTask();
    }
}
