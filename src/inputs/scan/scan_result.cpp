#include "inputs/scan/scan_result.hpp"

#include <iterator>
#include <map>
#include <ranges>
#include <set>
#include <utility>

namespace jnisym {
namespace {

void add_other_natives(JavaClass& type, const JavaClass& other) {
  std::set<std::pair<MethodName, MethodDescriptor>> known;
  for (const NativeMethod& method : type.natives) {
    known.emplace(method.name, method.descriptor);
  }
  std::ranges::copy_if(other.natives, std::back_inserter(type.natives),
                       [&](const NativeMethod& method) {
                         return !known.contains({method.name, method.descriptor});
                       });
  type.framework = type.framework == Framework::none ? other.framework : type.framework;
}

bool can_be_loaded(const ScannedClass& scanned) {
  return scanned.placement <= Placement::under_folder;
}

/// Picks one of the files that one source has for a class.
ScannedClass* choose_in_source(std::span<ScannedClass* const> copies, bool merges_releases) {
  // When versions are merged, the oldest gives the constants and the order.
  const auto rank = [&](const ScannedClass* copy) {
    return std::pair{copy->placement, merges_releases ? copy->release : ~copy->release};
  };
  ScannedClass* const chosen = *std::ranges::min_element(copies, {}, rank);
  for (const ScannedClass* copy : copies) {
    if (merges_releases && copy->release != chosen->release &&
        copy->placement == chosen->placement) {
      add_other_natives(chosen->found.type, copy->found.type);
    }
  }
  return chosen;
}

/// Picks one of all the files for a class, which are in the order of the inputs.
ScannedClass* choose(std::vector<ScannedClass*> copies, bool merges_releases,
                     std::vector<FoundClass>& shadowed) {
  std::vector<SourceId> sources;
  std::map<SourceId, std::vector<ScannedClass*>> by_source;
  for (ScannedClass* copy : copies) {
    if (!by_source.contains(copy->found.source)) {
      sources.push_back(copy->found.source);
    }
    by_source[copy->found.source].push_back(copy);
  }
  copies.clear();
  for (const SourceId source : sources) {
    copies.push_back(choose_in_source(by_source[source], merges_releases));
  }
  ScannedClass* const chosen = *std::ranges::min_element(
      copies, {}, [](const ScannedClass* copy) { return !can_be_loaded(*copy); });
  for (ScannedClass* copy : copies) {
    if (copy != chosen && can_be_loaded(*copy) && !copy->found.type.natives.empty()) {
      shadowed.push_back(std::move(copy->found));
    }
  }
  return chosen;
}

/// Moves all but the classes into `inputs`, and lists those.
void collect(ScanResult& node, std::optional<SourceId> source, Inputs& inputs,
             std::vector<ScannedClass*>& classes) {
  if (node.source) {
    node.source->parent = source;
    source = static_cast<SourceId>(inputs.sources.size());
    inputs.sources.push_back(std::move(*node.source));
  }
  for (ScannedClass& scanned : node.classes) {
    scanned.found.source = source.value_or(SourceId{});
    classes.push_back(&scanned);
  }
  for (LibraryFile& file : node.library_files) {
    file.source = source.value_or(SourceId{});
  }
  inputs.library_files.append_range(std::views::as_rvalue(node.library_files));
  inputs.errors.append_range(std::views::as_rvalue(node.errors));
  inputs.warnings.append_range(std::views::as_rvalue(node.warnings));
  for (ScanResult& part : node.parts) {
    collect(part, source, inputs, classes);
  }
}

/// Leaves one class of each name, in the place of the first, and null in the other places. Returns
/// the places that are left, sorted.
std::vector<NameIndexEntry> keep_one_of_each_name(std::vector<ScannedClass*>& classes,
                                                  bool merges_releases,
                                                  std::vector<FoundClass>& shadowed) {
  std::vector<NameIndexEntry> places;
  places.reserve(classes.size());
  for (const ScannedClass* scanned : classes) {
    places.push_back({scanned->name_hash, places.size()});
  }
  std::ranges::sort(places);
  std::map<std::size_t, std::vector<ScannedClass*>> repeated;
  std::map<std::string_view, std::size_t> first_places;  // Among the names with one hash.
  for (std::size_t at = 1; at < places.size(); ++at) {
    if (places[at].hash != places[at - 1].hash) {
      first_places.clear();
      continue;
    }
    const auto first_place_of = [&](std::size_t place) {
      return first_places.try_emplace(classes[place]->found.type.name.internal_form(), place)
          .first->second;
    };
    if (first_places.empty()) {
      first_place_of(places[at - 1].place);
    }
    if (const std::size_t first = first_place_of(places[at].place); first != places[at].place) {
      repeated.try_emplace(first, 1, classes[first])
          .first->second.push_back(std::exchange(classes[places[at].place], nullptr));
    }
  }
  for (auto& [place, copies] : repeated) {
    classes[place] = choose(std::move(copies), merges_releases, shadowed);
  }
  std::erase_if(places, [&](const NameIndexEntry& each) { return classes[each.place] == nullptr; });
  return places;
}

}  // namespace

Inputs flatten(ScanResult root, bool merges_releases) {
  Inputs inputs;
  // The classes stay in the tree, since only one thread could move them.
  const auto tree = std::make_shared<ScanResult>(std::move(root));
  inputs.class_storage = tree;
  std::vector<ScannedClass*> classes;
  collect(*tree, std::nullopt, inputs, classes);
  inputs.name_index = keep_one_of_each_name(classes, merges_releases, inputs.shadowed_classes);
  inputs.classes.reserve(inputs.name_index.size());
  std::vector<std::size_t> new_places;
  new_places.reserve(classes.size());
  for (const ScannedClass* scanned : classes) {
    new_places.push_back(inputs.classes.size());
    if (scanned != nullptr) {
      inputs.classes.push_back(&scanned->found);
    }
  }
  for (NameIndexEntry& each : inputs.name_index) {
    each.place = new_places[each.place];
  }
  return inputs;
}

}  // namespace jnisym
