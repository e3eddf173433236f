#include "ir/xrefs.hpp"

#include <algorithm>

namespace jnisym::machine {

XrefIndex::XrefIndex(const Program& program, const XrefFilter& filter) {
  XrefCollector collector{program, filter, xrefs_};
  // Segments may map the same bytes many times, but real code is no larger than its file.
  std::uint64_t remaining_size = program.get_image().source.size();
  for (const AddressRange& range : program.get_image().code.ranges()) {
    AddressRange function = program.find_function(range.start);
    while (range.contains(function.start) && function.size > 0 && function.size <= remaining_size) {
      remaining_size -= function.size;
      collector.scan(function);
      function = program.find_function(function.start + function.size);
    }
  }
  std::ranges::stable_sort(xrefs_, {}, &Xref::target);
}

std::span<const Xref> XrefIndex::find(AddressRange targets) const {
  const auto first = std::ranges::lower_bound(xrefs_, targets.start, {}, &Xref::target);
  return {first, std::partition_point(first, xrefs_.end(), [&](const Xref& xref) {
            return targets.contains(xref.target);
          })};
}

void XrefCollector::scan(AddressRange function) {
  function_ = function;
  const std::ptrdiff_t earlier = std::ssize(*out_);
  program_->get_architecture().scan_xrefs(function, *this);
  std::sort(out_->begin() + earlier, out_->end());
  out_->erase(std::unique(out_->begin() + earlier, out_->end()), out_->end());
}

void XrefCollector::add(Xref::Kind kind, std::uint64_t target) {
  if (target != 0) {
    out_->push_back({target, function_.start, kind});
  }
}

void XrefCollector::add_call(std::uint64_t target) {
  if (function_.contains(target) || !program_->get_image().code.contains(target)) {
    return;
  }
  const auto [callee, is_new] = callees_.try_emplace(target, target);
  if (const Pointer* const slot = is_new ? program_->find_plt_pointer(target) : nullptr) {
    callee->second = get_callee(*slot);
  }
  add(Xref::Kind::call, callee->second);
}

void XrefCollector::add_call_through(std::uint64_t slot) {
  if (const Pointer* const pointer = program_->get_image().pointer_at(slot)) {
    add(Xref::Kind::call, get_callee(*pointer));
  }
}

std::uint64_t XrefCollector::get_callee(const Pointer& slot) const {
  if (!slot.is_import) {
    return slot.target;
  }
  return program_->get_import_name(slot.target) == filter_.import ? XrefIndex::import_target : 0;
}

void XrefCollector::add_load(std::uint64_t address) {
  const Pointer* const slot = program_->get_image().pointer_at(address);
  if (slot != nullptr && !slot->is_import) {
    add(Xref::Kind::address, slot->target);
  }
  add(Xref::Kind::load, address);
}

void XrefCollector::add_other_store(std::uint64_t address) {
  if (program_->get_image().writable.contains(address) && !program_->read_bytes(address).empty()) {
    add(Xref::Kind::address, address);
  }
}

void XrefCollector::add_offset(std::uint64_t offset) {
  if (offset != 0 && std::ranges::contains(filter_.offsets, offset)) {
    add(Xref::Kind::offset, offset);
  }
}

}  // namespace jnisym::machine
