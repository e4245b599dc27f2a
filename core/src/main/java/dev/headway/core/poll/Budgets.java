package dev.headway.core.poll;

import dev.headway.core.config.Budget;
import dev.headway.core.config.Mode;
import dev.headway.core.decision.Decision;
import dev.headway.core.decision.Limit;
import dev.headway.core.estimate.LastDecision;
import dev.headway.core.estimate.PollTimes;
import dev.headway.core.guard.BudgetShares;
import dev.headway.core.observe.Fleet;
import dev.headway.core.observe.Observation;
import dev.headway.core.state.ServiceState;
import dev.headway.core.value.Seconds;
import dev.headway.protocol.ServiceId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Cuts the plans of services that share a budget down to their shares. */
public final class Budgets {
    private Budgets() {}

    /**
     * A service as a budget sees it.
     *
     * @param plan absent if it could not be evaluated
     */
    public record Member(
            Observation seen, ServiceState state, @Nullable Plan plan) {
        private boolean controlled() {
            return seen.config().mode() == Mode.CONTROL;
        }

        /**
         * With neither ECS's count nor a stored one, what is left of the budget is unknown. A state that was lost looks
         * like a new one, whose service may not exist, so the others wait for only one window.
         */
        private boolean uncounted() {
            if (seen.fleet() != null) {
                return false;
            }
            PollTimes times =
                    (plan == null ? state.measurements() : plan.estimates().measurements()).times();
            boolean newState = times.watchedSeconds() < Seconds.of(seen.config().window())
                    && state.durable().last().desired() == 0;
            return !seen.stateLoaded() || newState;
        }

        private int occupied() {
            BudgetShares.Claim claim = claim(false);
            return Math.max(claim.current(), claim.asked());
        }

        /** Tasks that Headway cannot see or does not control still take up the budget. */
        private BudgetShares.Claim claim(boolean allObserved) {
            Fleet fleet = plan == null ? null : plan.estimates().fleet();
            if (plan == null || fleet == null) {
                int known = seen.fleet() != null
                        ? seen.fleet().desired()
                        : state.durable().last().mostDesired();
                // A damaged state has lost its count, and the workers' reports are then all that there is.
                int reporting =
                        plan == null ? 0 : plan.estimates().tasks().capacity().ready();
                return BudgetShares.Claim.fixed(Math.max(seen.config().min(), Math.max(known, reporting)));
            }
            BudgetShares.Claim claim = controlled() || allObserved
                    ? BudgetShares.Claim.of(
                            plan.guarded(),
                            plan.estimates().figures(),
                            plan.estimates().tasks().capacity().slotsPerTask(),
                            plan.demands().largest(demand -> true).tasks(),
                            plan.estimates().tick())
                    : BudgetShares.Claim.fixed(fleet.desired());
            // Just after a scale-in, ECS's count cannot show whether somebody has undone it.
            LastDecision.Write write = plan.estimates().last().write();
            return write == null ? claim : claim.loweredFrom(write.from());
        }
    }

    /** The decisions that a budget changes. */
    public static Map<ServiceId, Decision> apply(List<Budget> budgets, Map<ServiceId, Member> services) {
        Map<ServiceId, Decision> cut = new HashMap<>();
        for (Budget budget : budgets) {
            List<Member> members = budget.services().stream()
                    .map(services::get)
                    .filter(Objects::nonNull)
                    .toList();
            boolean allObserved = members.stream().noneMatch(Member::controlled);
            boolean uncounted = members.stream().anyMatch(Member::uncounted);
            List<BudgetShares.Claim> claims =
                    members.stream().map(member -> member.claim(allObserved)).toList();
            int[] shares = BudgetShares.divide(budget.max(), claims);
            int asked = claims.stream().mapToInt(BudgetShares.Claim::asked).sum();
            for (int i = 0; i < shares.length; i++) {
                Plan plan = members.get(i).plan();
                if (plan == null) {
                    continue;
                }
                ServiceId service = plan.estimates().config().id();
                int kept = Math.max(claims.get(i).current(), claims.get(i).floor());
                if (uncounted && shares[i] > kept) {
                    String detail = "the tasks of another service in " + budget.name() + " cannot be counted";
                    cut.put(service, plan.guarded().decision().limited(kept, Limit.BUDGET, detail));
                } else if (shares[i] < claims.get(i).asked()) {
                    String detail =
                            budget.name() + " allows " + budget.max() + " tasks, and its services ask for " + asked;
                    cut.put(service, plan.guarded().decision().limited(shares[i], Limit.BUDGET, detail));
                }
            }
        }
        return cut;
    }

    /**
     * The highest count that each service with a Spot twin may have while it moves tasks. Replacements get only what no
     * service of the budget has or asks for.
     */
    public static Map<ServiceId, Integer> roomToMove(List<Budget> budgets, Map<ServiceId, Member> services) {
        Map<ServiceId, Integer> most = new HashMap<>();
        for (Budget budget : budgets) {
            List<Member> members = budget.services().stream()
                    .map(services::get)
                    .filter(Objects::nonNull)
                    .toList();
            List<Member> twinned = members.stream()
                    .filter(member -> member.seen().twins() != null)
                    .toList();
            boolean unknown = members.stream().anyMatch(member -> member.seen().fleet() == null);
            int spare =
                    budget.max() - members.stream().mapToInt(Member::occupied).sum();
            twinned.forEach(member -> most.put(
                    member.seen().config().id(),
                    unknown || spare < 0 ? 0 : member.occupied() + spare / twinned.size()));
        }
        return most;
    }
}
