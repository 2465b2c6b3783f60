// Finds the array that one of the tests' pointers is in, among their local and static variables.
#include <span>

#include "course_peer.hpp"
#include "report/host_line.hpp"
#include "runtime/debug_info.hpp"

namespace sim {
namespace {

using Node = DebugInfo::Node;

bool has_pointers(const DebugInfo& info, const Node* type) {
  if (type == nullptr || type->tag == "DW_TAG_pointer_type" || type->tag == "DW_TAG_reference_type")
    return true;
  for (const Node* part : type->children) {
    if (part->attributes.contains("data_member_location") &&
        has_pointers(info, info.type_of(*part))) {
      return true;
    }
  }
  return type->tag == "DW_TAG_array_type" && has_pointers(info, info.type_of(*type));
}

/// The part of the `variable` at `start` that holds `pointer`: the innermost member that is an
/// array, or else the outermost that is only numbers.
std::span<char> part_around(const DebugInfo& info, const Node& variable, char* start,
                            const void* pointer, bool must_be_array = false) {
  const Node* const type = info.type_of(variable);
  const std::uint64_t size = info.size_of(type);
  if (pointer < start || pointer >= start + size) return {};
  const bool is_plain = !has_pointers(info, type);
  if (type->tag == "DW_TAG_array_type")
    return is_plain ? std::span(start, size) : std::span<char>();
  for (const Node* member : type->children) {
    const long offset = member->number("data_member_location", "", -1);
    if (offset < 0) continue;
    const auto part =
        part_around(info, *member, start + offset, pointer, is_plain || must_be_array);
    if (!part.empty()) return part;
  }
  return is_plain && !must_be_array ? std::span(start, size) : std::span<char>();
}

}  // namespace
}  // namespace sim

char* course_sim_variable_around(const void* pointer, std::size_t* size) {
  const auto& info = sim::DebugInfo::of(sim::own_file());
  for (const auto& variable :
       info.variables_at(sim::own_surroundings(reinterpret_cast<sim::Address>(pointer)))) {
    const auto part =
        sim::part_around(info, *variable.node, reinterpret_cast<char*>(variable.start), pointer);
    *size = part.size();
    if (!part.empty()) return part.data();
  }
  return nullptr;
}
