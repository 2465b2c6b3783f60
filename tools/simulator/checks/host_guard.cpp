#include "checks/host_guard.hpp"

#include <sys/mman.h>

namespace sim {
namespace {

constexpr int unprotected = PROT_READ | PROT_WRITE;
constexpr unsigned free_steps_after_each_call = 64;

Span whole(const Region& region) { return {0, region.size}; }

/// The part of `region` on the page of `address`.
Span page_of(const Region& region, Address address) {
  const Address start = std::max(address / page_size * page_size, region.address);
  const Address end =
      std::min(start / page_size * page_size + page_size, region.address + region.size);
  return {start - region.address, end - start};
}

void protect(const Region& region, const Span& span, int protection) {
  Address start = (region.address + span.offset) / page_size * page_size;
  Address end = (region.address + span.end() + page_size - 1) / page_size * page_size;
  if (region.is_borrowed) {  // Its first and last page may hold anything, even the stack.
    if (start < region.address) start += page_size;
    if (end > region.address + region.size) end -= page_size;
  }
  if (start < end) mprotect(reinterpret_cast<void*>(start), end - start, protection);
}

}  // namespace

void HostGuard::lift(const Region& region) {
  if (!region.is_on_host()) return;
  const auto [watch, is_new] = protections_.try_emplace(&region, unprotected);
  const bool was_protected = std::exchange(watch->second, unprotected) != unprotected;
  if (was_protected) protect(region, whole(region), unprotected);
  if (is_new || was_protected) lifted_.push_back(&region);
}

void HostGuard::on_access(const Access& access) {
  access.for_each_region([&](const Region& region, LaneMask) { lift(region); });
}

void HostGuard::on_free(const Region& region) {
  lift(region);
  protections_.erase(&region);
  std::erase(lifted_, &region);
}

void HostGuard::arm() {
  const Time horizon = checks_.log.host_horizon();
  if (std::exchange(armed_for_, horizon) != horizon) {
    lifted_.clear();
    for (const auto& [region, protection] : protections_) lifted_.push_back(region);
  }
  for (const Region* region : std::exchange(lifted_, {})) {
    int needed = checks_.races.last_use(*region, false) >= horizon ? PROT_READ : unprotected;
    if (checks_.races.last_use(*region, true) >= horizon ||
        checks_.uninitialized.memory.may_hold_garbage(*region)) {
      needed = PROT_NONE;
    }
    if (std::exchange(protections_[region], needed) != needed)
      protect(*region, whole(*region), needed);
    if (needed == unprotected) protections_.erase(region);
  }
  free_steps_ = free_steps_after_each_call;
  is_idle_ = protections_.empty();
}

bool HostGuard::judge(const Region& region, const Span& span, bool is_write, const HostStack& at) {
  if (const auto conflict = checks_.races.host_conflict(region, span, is_write)) {
    const Instruction* const instruction = conflict->device.instruction();
    const bool is_flag = instruction != nullptr &&
                         (instruction->ordering.is_system_scoped ||
                          (instruction->role == Role::store && instruction->ordering.is_strong()));
    if (is_write || !is_flag) {
      sink_.report(
          explain_host_race(at.line(), is_write, conflict->device, region, conflict->offset));
      return true;
    }
    // A flag that the kernel raised for the host: seeing it is as good as waiting.
    checks_.log.finish({{conflict->device.work->stream, conflict->device.work->start}});
  }
  const auto fault =
      is_write ? std::nullopt : checks_.uninitialized.memory.on_delivery(region, span, at);
  if (fault) sink_.report(*fault);
  return fault.has_value();
}

/// The host may now write there unseen, so whatever garbage it holds must be forgotten.
void HostGuard::open(const Region& region, const Span& span) {
  protect(region, span, unprotected);
  if (checks_.uninitialized.memory.has_garbage(region, span))
    checks_.uninitialized.memory.on_fill(region, span);
}

bool HostGuard::on_fault(const Region& region, Address address, bool is_write, bool may_be_write,
                         const HostStack& at, bool is_atomic) {
  if (!protections_.contains(&region)) return false;  // Another thread has waited meanwhile.
  const bool is_inside = region.covers(address, 1);
  const Span page = page_of(region, is_inside ? address : region.address + region.size - 1);
  if ((is_write || may_be_write) && checks_.uninitialized.memory.has_garbage(region, page)) {
    checks_.uninitialized.memory.on_fill(region, page);
  }
  const Span byte{address - region.address, 1};
  // The host's atomics and the device's system-wide ones do not race.
  const auto rival =
      is_inside && is_atomic ? checks_.races.host_conflict(region, byte, true) : std::nullopt;
  const Instruction* const other = rival ? rival->device.instruction() : nullptr;
  const bool are_atomic = other != nullptr && other->ordering.is_system_scoped;
  if (is_inside && !are_atomic && judge(region, byte, is_write, at)) {
    open(region, whole(region));
    return false;
  }
  if (!checks_.races.host_conflict(region, page, is_write) &&
      !checks_.uninitialized.memory.has_garbage(region, page)) {
    const bool may_write = is_write || !checks_.races.host_conflict(region, page, true);
    protect(region, page, may_write ? unprotected : PROT_READ);
    return false;
  }
  if (free_steps_ == 0 && spare_steps_ == 0) {
    open(region, page);
    return false;
  }
  if (free_steps_ > 0) {
    --free_steps_;
  } else {
    --spare_steps_;
  }
  protect(region, page, is_write ? unprotected : PROT_READ);
  return true;
}

void HostGuard::close_page(const Region& region, Address address) {
  const auto watch = protections_.find(&region);
  if (watch == protections_.end()) return;
  protect(region, page_of(region, std::min(address, region.address + region.size - 1)),
          watch->second);
}

void HostGuard::on_system_call(const Region& region, Address address, std::uint64_t size,
                               bool is_write) {
  if (!protections_.contains(&region) || !region.covers(address, 1) || size == 0) return;
  const Span span{address - region.address, std::min(size, region.address + region.size - address)};
  judge(region, span, is_write, HostStack::here());
  const std::uint64_t start = page_of(region, address).offset;
  open(region, {start, page_of(region, address + span.width - 1).end() - start});
}

}  // namespace sim
