// Finds the tests' variables in the program's DWARF, as readelf lists it.
#include "judge/arrays.hpp"

#include <fmt/format.h>
#include <link.h>
#include <unistd.h>
#include <unwind.h>

#include <cstdio>
#include <cstring>
#include <map>
#include <memory>
#include <vector>

namespace course::judge {
namespace {

/// One entry of the debugging information, with the attributes that matter here.
struct Node {
  std::string tag;
  const Node* parent = nullptr;
  std::vector<const Node*> children{};
  std::map<std::string, std::string, std::less<>> attributes{};

  /// The number that follows `mark` in an attribute, or else `otherwise`.
  long number(std::string_view name, const char* mark = "", long otherwise = 0,
              int base = 0) const {
    const auto found = attributes.find(name);
    const auto at = found == attributes.end() ? std::string::npos : found->second.find(mark);
    if (at == std::string::npos) return otherwise;
    return std::strtol(&found->second[at + std::strlen(mark)], nullptr, base);
  }
};

using Nodes = std::map<long, Node>;

/// Reads lines such as ` <2><4f>: Abbrev Number: 3 (DW_TAG_variable)` and `<50> DW_AT_type :
/// <0x2a>`.
Nodes read_nodes() {
  const std::string command =
      fmt::format("LD_PRELOAD= LC_ALL=C \"$READELF\" --debug-dump=info /proc/{}/exe", getpid());
  setenv("READELF", COURSE_READELF, 1);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> listing(popen(command.c_str(), "r"),
                                                                pclose);
  Nodes nodes;
  std::vector<Node*> path;
  for (char line[512], word[64];
       listing && std::fgets(line, sizeof line, listing.get()) != nullptr;) {
    unsigned depth = 0;
    unsigned long offset = 0;
    int value = 0;
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): readelf wrote these numbers.
    if (std::sscanf(line, " <%u><%lx>: Abbrev Number: %*u (%63[^)]", &depth, &offset, word) == 3) {
      path.resize(depth);
      Node& node = nodes[static_cast<long>(offset)] = {word, depth == 0 ? nullptr : path.back()};
      if (depth > 0) path.back()->children.push_back(&node);
      path.push_back(&node);
    } else if (std::sscanf(line, " <%*x> DW_AT_%63[a-z_] : %n", word, &value) == 1 && value > 0 &&
               std::strstr(
                   "type byte_size upper_bound location data_member_location low_pc high_pc "
                   "specification abstract_origin",
                   word) != nullptr) {
      path.back()->attributes[word] = line + value;
    }
  }
  return nodes;
}

/// The type of a variable, a member or an element, with no typedef or `const` around it.
const Node* type_of(const Nodes& nodes, const Node& node) {
  for (const char* link : {"type", "specification", "abstract_origin"}) {
    const auto found = nodes.find(node.number(link, "<", -1));
    if (found == nodes.end()) continue;
    const Node& next = found->second;
    return next.tag == "DW_TAG_array_type" || next.attributes.contains("byte_size")
               ? &next
               : type_of(nodes, next);
  }
  return nullptr;
}

long size_of(const Nodes& nodes, const Node* type) {
  if (type == nullptr) return 0;
  if (type->tag != "DW_TAG_array_type") return type->number("byte_size");
  long size = size_of(nodes, type_of(nodes, *type));
  for (const Node* range : type->children) size *= range->number("upper_bound", "", -1) + 1;
  return size;
}

bool has_pointers(const Nodes& nodes, const Node* type) {
  if (type == nullptr || type->tag == "DW_TAG_pointer_type" || type->tag == "DW_TAG_reference_type")
    return true;
  for (const Node* part : type->children) {
    if (part->attributes.contains("data_member_location") &&
        has_pointers(nodes, type_of(nodes, *part))) {
      return true;
    }
  }
  return type->tag == "DW_TAG_array_type" && has_pointers(nodes, type_of(nodes, *type));
}

/// The part of the `variable` at `start` that holds `pointer`: the innermost member that is an
/// array, or else the outermost that is only numbers.
std::span<char> part_around(const Nodes& nodes, const Node& variable, char* start,
                            const void* pointer, bool must_be_array = false) {
  const Node* const type = type_of(nodes, variable);
  const long size = size_of(nodes, type);
  if (pointer < start || pointer >= start + size) return {};
  const bool is_plain = !has_pointers(nodes, type);
  if (type->tag == "DW_TAG_array_type")
    return is_plain ? std::span(start, size) : std::span<char>();
  for (const Node* member : type->children) {
    const long offset = member->number("data_member_location", "", -1);
    if (offset < 0) continue;
    const auto part =
        part_around(nodes, *member, start + offset, pointer, is_plain || must_be_array);
    if (!part.empty()) return part;
  }
  return is_plain && !must_be_array ? std::span(start, size) : std::span<char>();
}

/// What is added to an address in the program's file when it is loaded.
char* load_address() { return reinterpret_cast<char*>(_r_debug.r_map->l_addr); }

/// A call under way: where it is in the program's file, and what its variables' places count from.
struct Frame {
  long instruction;
  char* base;
};

std::vector<Frame> frames() {
  std::vector<Frame> found;
  _Unwind_Backtrace(
      [](_Unwind_Context* context, void* any) {
        auto& all = *static_cast<std::vector<Frame>*>(any);
        // The unwinder gives each frame the base of the one that it has called.
        if (!all.empty()) all.back().base = reinterpret_cast<char*>(_Unwind_GetCFA(context));
        all.push_back(
            {reinterpret_cast<char*>(_Unwind_GetIP(context)) - 1 - load_address(), nullptr});
        return _URC_NO_REASON;
      },
      &found);
  return found;
}

}  // namespace

std::span<char> variable_around(const void* pointer) {
  static const Nodes& nodes = *new Nodes(read_nodes());
  const std::vector<Frame> calls = frames();
  constexpr long nowhere = 1L << 40;
  for (const auto& [offset, node] : nodes) {
    if (node.tag != "DW_TAG_variable" && node.tag != "DW_TAG_formal_parameter") continue;
    std::vector<char*> starts;
    if (const long address = node.number("location", "DW_OP_addr: ", 0, 16); address != 0) {
      starts.push_back(load_address() + address);
    } else if (const long place = node.number("location", "DW_OP_fbreg: ", nowhere);
               place != nowhere) {
      const Node* function = node.parent;
      while (function->tag != "DW_TAG_subprogram" && function->parent != nullptr)
        function = function->parent;
      for (const Frame& call : calls) {
        const long into = call.instruction - function->number("low_pc");
        if (into >= 0 && into < function->number("high_pc")) starts.push_back(call.base + place);
      }
    }
    for (char* const start : starts) {
      if (const auto part = part_around(nodes, node, start, pointer); !part.empty()) return part;
    }
  }
  return {};
}

}  // namespace course::judge
