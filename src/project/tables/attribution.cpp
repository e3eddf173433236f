// A table entry names no class, and the linker may concatenate several tables. So a sequence of
// entries is partitioned into the fewest segments that each match a class, once from each end. If
// class A has the natives a, b and x, class B has c and x, and the sequence is "a b x c":
//
//   forward    a b x | c      x belongs to A
//   backward   a b | x c      x belongs to B
//
// Only what both partitions agree on is certain: a and b belong to A, and c to B. One of the two x
// has no entry, and the file does not say which.

#include "project/tables/attribution.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <ranges>
#include <set>
#include <unordered_set>

namespace jnisym {
namespace {

using ClassSet = std::span<const JavaClass* const>;  ///< Ascending by address.

/// Adjacent entries that could be one table: some class has them all, and none is repeated.
struct TableSegment {
  std::size_t begin;
  std::size_t end;
  ClassSet classes;
};

struct PartitionedSequence {
  const EntrySequence& entries;
  std::vector<const Signature*> signatures{};
  // For each entry, the only class that matches its segment, or null.
  std::vector<const JavaClass*> forward_classes{};
  std::vector<const JavaClass*> backward_classes{};

  [[nodiscard]] const JavaClass* get_class(std::size_t index) const {
    return index < entries.size() && forward_classes[index] == backward_classes[index]
               ? forward_classes[index]
               : nullptr;
  }

  /// A single entry between another class's entries, or between unknown ones, may match by chance.
  [[nodiscard]] bool may_match_by_chance(std::size_t index) const {
    if (index == 0 || index + 1 == entries.size() || signatures[index] == nullptr) {
      return false;
    }
    const JavaClass* const enclosing = get_class(index - 1);
    return (signatures[index - 1] == nullptr && signatures[index + 1] == nullptr) ||
           (enclosing != nullptr && enclosing == get_class(index + 1) &&
            !std::ranges::binary_search(signatures[index]->classes, enclosing));
  }
};

class Attributor {
public:
  Attribution attribute(std::span<const EntrySequence> sequences, const SignatureIndex& index) && {
    std::vector<PartitionedSequence> partitioned;
    for (const EntrySequence& entries : sequences) {
      PartitionedSequence& sequence = partitioned.emplace_back(entries);
      for (const TableEntry& entry : entries) {
        sequence.signatures.push_back(index.find(entry));
      }
      sequence.forward_classes = assign_classes(sequence.signatures, Direction::forward);
      sequence.backward_classes = assign_classes(sequence.signatures, Direction::backward);
      add_certain_evidence(sequence);
    }
    for (const PartitionedSequence& sequence : partitioned) {
      add_unattributed_entries(sequence);
    }
    return std::move(result_);
  }

private:
  enum class Direction : bool { forward, backward };
  using Signatures = std::span<const Signature* const>;

  ClassSet intersect(ClassSet a, ClassSet b) {
    if (a.size() > b.size()) {
      std::swap(a, b);
    }
    const auto is_in_b = [&](const JavaClass* type) { return std::ranges::binary_search(b, type); };
    if (a.size() == 1) {
      return is_in_b(a[0]) ? a : ClassSet{};
    }
    const auto [cached, is_new] = intersections_.try_emplace({a.data(), b.data()});
    if (is_new) {
      std::ranges::copy_if(a, std::back_inserter(cached->second), is_in_b);
    }
    return cached->second.size() == a.size() ? a : cached->second;
  }

  /// Extends each segment greedily in `direction`. An entry with a null signature is in none.
  std::vector<TableSegment> partition_sequence(Signatures signatures, Direction direction) {
    std::vector<TableSegment> segments;
    std::unordered_map<const Signature*, std::size_t> last_segment;  // Counted from 1.
    const Signature* previous = nullptr;
    for (std::size_t step = 0; step < signatures.size(); ++step) {
      const std::size_t index =
          direction == Direction::forward ? step : signatures.size() - 1 - step;
      const Signature* const signature = signatures[index];
      const bool follows_match = std::exchange(previous, signature) != nullptr;
      if (signature == nullptr) {
        continue;
      }
      const ClassSet classes = follows_match && last_segment[signature] != segments.size()
                                   ? intersect(segments.back().classes, signature->classes)
                                   : ClassSet{};
      if (classes.empty()) {
        segments.push_back({index, index + 1, signature->classes});
      } else {
        TableSegment& last = segments.back();
        last = {std::min(last.begin, index), std::max(last.end, index + 1), classes};
      }
      last_segment[signature] = segments.size();
    }
    return segments;
  }

  /// Also records the possible evidence of each segment.
  std::vector<const JavaClass*> assign_classes(Signatures signatures, Direction direction) {
    std::vector<const JavaClass*> assigned(signatures.size());
    for (const auto& [begin, end, classes] : partition_sequence(signatures, direction)) {
      for (std::size_t index = begin; index < end; ++index) {
        assigned[index] = classes.size() == 1 ? classes[0] : nullptr;
        if (classes.size() == 1 || recorded_.emplace(signatures[index], classes.data()).second) {
          for (const JavaClass* type : classes) {
            result_.evidence.try_emplace(signatures[index]->get_native(type),
                                         TableEvidence::possible);
          }
        }
      }
    }
    return assigned;
  }

  void add_certain_evidence(const PartitionedSequence& sequence) {
    std::unordered_set<const Native*> forward_natives;
    for (std::size_t index = 0; index < sequence.entries.size(); ++index) {
      if (sequence.forward_classes[index] != nullptr && !sequence.may_match_by_chance(index)) {
        forward_natives.insert(
            sequence.signatures[index]->get_native(sequence.forward_classes[index]));
      }
    }
    for (const auto& [signature, type] :
         std::views::zip(sequence.signatures, sequence.backward_classes)) {
      if (type != nullptr && forward_natives.contains(signature->get_native(type))) {
        result_.evidence[signature->get_native(type)] = TableEvidence::certain;
      }
    }
  }

  /// Requires the certain evidence of all sequences.
  void add_unattributed_entries(const PartitionedSequence& sequence) {
    const auto has_other_entry = [&](const Native* native) {
      const auto entry = result_.evidence.find(native);
      return entry != result_.evidence.end() && entry->second == TableEvidence::certain;
    };
    const auto is_unattributed = [&](std::size_t index) {
      return sequence.signatures[index] == nullptr ||
             (sequence.may_match_by_chance(index) &&
              std::ranges::all_of(sequence.signatures[index]->natives, has_other_entry));
    };
    for (std::size_t begin = 0, end = 0; begin < sequence.entries.size(); begin = ++end) {
      while (end < sequence.entries.size() && is_unattributed(end)) {
        ++end;
      }
      const std::size_t group = result_.unattributed.size();
      for (std::size_t index = begin; index < end; ++index) {
        result_.unattributed.push_back({sequence.entries[index],
                                        begin > 0 ? sequence.get_class(begin - 1) : nullptr,
                                        sequence.get_class(end), group});
      }
    }
  }

  Attribution result_;
  // Generated code gives thousands of classes the same natives, so each pair is processed once.
  std::map<std::pair<ClassSet::pointer, ClassSet::pointer>, std::vector<const JavaClass*>>
      intersections_;
  std::set<std::pair<const Signature*, ClassSet::pointer>> recorded_;
};

}  // namespace

const Native* Signature::get_native(const JavaClass* type) const {
  return natives.begin()[std::ranges::lower_bound(classes, type) - classes.begin()];
}

SignatureIndex::SignatureIndex(std::span<const std::span<const Native>> natives_by_class) {
  std::vector<const Native*> natives;
  for (const Native& native : natives_by_class | std::views::join) {
    natives.push_back(&native);
  }
  std::ranges::sort(natives, {}, &Native::owner);
  for (const Native* native : natives) {
    const NativeMethod& method = *native->method;
    Signature& signature =
        signatures_[concatenated({method.name.text(), ".", method.descriptor.text()})];
    signature.classes.push_back(native->owner);
    signature.natives.push_back(native);
  }
}

const Signature* SignatureIndex::find(const TableEntry& entry) const {
  const auto match = signatures_.find(concatenated({entry.name, ".", entry.descriptor}));
  return match == signatures_.end() ? nullptr : &match->second;
}

Attribution attribute_entries(std::span<const EntrySequence> sequences,
                              const SignatureIndex& index) {
  return Attributor{}.attribute(sequences, index);
}

}  // namespace jnisym
