#include "jni/tracing/path_checker.hpp"

#include <algorithm>
#include <iterator>

namespace jnisym::machine {
namespace {

struct PathState final : CheckerState {
  using LookupId = PathChecker::LookupId;

  std::optional<LookupId> previous_call;  ///< On all paths, if that call was a lookup.
  std::optional<LookupId> last_cleared;   ///< On all paths.
  std::vector<LookupId> cleared;          ///< On any path. Sorted.
  std::vector<std::size_t> methods;       ///< Looked up on all paths. Sorted.

  [[nodiscard]] static const PathState& from(const CheckerState* state) {
    static const PathState initial;
    return state == nullptr ? initial : dynamic_cast<const PathState&>(*state);
  }

  [[nodiscard]] std::shared_ptr<const CheckerState> join(const CheckerState* state) const override {
    const PathState& other = from(state);
    auto joined = std::make_shared<PathState>();
    joined->previous_call = previous_call == other.previous_call ? previous_call : std::nullopt;
    joined->last_cleared = last_cleared == other.last_cleared ? last_cleared : std::nullopt;
    std::ranges::set_union(cleared, other.cleared, std::back_inserter(joined->cleared));
    std::ranges::set_intersection(methods, other.methods, std::back_inserter(joined->methods));
    const bool is_equal = joined->previous_call == previous_call &&
                          joined->last_cleared == last_cleared && joined->cleared == cleared &&
                          joined->methods == methods;
    return is_equal ? nullptr : joined;
  }
};

const PathState& get_path_state(const State& state) {
  return PathState::from(state.checker_state.get());
}

/// Gives `state` a copy of its own, which stays writable until `state` is copied.
PathState& detach_path_state(State& state) {
  const auto copy = std::make_shared<PathState>(get_path_state(state));
  state.checker_state = copy;
  return *copy;
}

}  // namespace

PathChecker::LookupId PathChecker::on_lookup(State& state, Value result,
                                             bool may_be_for_exception) {
  PathState& path = detach_path_state(state);
  if (!may_be_for_exception) {
    on_continuation(state);
    path.last_cleared.reset();
  }
  const auto id = static_cast<LookupId>(outcomes_.size());
  outcomes_.push_back({result});
  path.previous_call = id;
  return id;
}

void PathChecker::on_call(const Call& call, std::optional<JniFunction> function) {
  using enum JniFunction;
  State& state = call.evaluator.get_state();
  if (!state.checker_state || function == exception_check || function == exception_occurred) {
    return;
  }
  const auto lookup = get_path_state(state).previous_call;
  const auto last_cleared = get_path_state(state).last_cleared;
  if (lookup) {
    PathState& path = detach_path_state(state);
    path.previous_call.reset();
    if (function == exception_clear &&
        state.find_assumption({Condition::equal, get_outcome(*lookup).result, Value::number(0)}) !=
            false) {
      path.last_cleared = lookup;
      path.cleared.insert(std::ranges::upper_bound(path.cleared, *lookup), *lookup);
    }
  }
  if (last_cleared && (!call.import.empty() || function == throw_object || function == throw_new ||
                       function == fatal_error)) {
    get_outcome(*last_cleared).is_required = true;
  }
  // Symbols are numbered in order of creation, so this finds any test since the lookup.
  const Value id = call.get_argument(2);
  if (function && id.is_symbol() &&
      std::ranges::none_of(state.get_constraints(),
                           [&](const PathConstraint& test) { return test.left.base >= id.base; })) {
    for (const LookupId cleared : get_path_state(state).cleared) {
      get_outcome(cleared).is_required |= get_outcome(cleared).result == id;
    }
  }
}

void PathChecker::on_continuation(const State& state) {
  for (const LookupId cleared : get_path_state(state).cleared) {
    get_outcome(cleared).continues = true;
  }
}

bool PathChecker::add_method(State& state, Value type, const std::string& name) {
  const std::size_t index =
      method_indexes_.try_emplace({type.base, name}, method_indexes_.size()).first->second;
  if (std::ranges::binary_search(get_path_state(state).methods, index)) {
    return true;
  }
  std::vector<std::size_t>& methods = detach_path_state(state).methods;
  methods.insert(std::ranges::upper_bound(methods, index), index);
  return false;
}

}  // namespace jnisym::machine
