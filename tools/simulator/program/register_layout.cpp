#include "program/register_layout.hpp"

#include <cstring>

#include "program/device.hpp"

namespace sim {
namespace {

const std::map<std::string_view, Special> special_names = {
    {"%tid", Special::thread_index},
    {"%ntid", Special::block_size},
    {"%ctaid", Special::block_index},
    {"%nctaid", Special::grid_size},
    {"%laneid", Special::lane},
    {"%warpid", Special::warp},
    {"%smid", Special::multiprocessor},
    {"%lanemask_eq", Special::lanes_equal},
    {"%lanemask_lt", Special::lanes_below},
    {"%lanemask_le", Special::lanes_up_to},
    {"%lanemask_gt", Special::lanes_above},
    {"%lanemask_ge", Special::lanes_from},
    {"%dynamic_smem_size", Special::dynamic_shared_size},
    {"%total_smem_size", Special::total_shared_size},
    {"%gridid", Special::grid_number},
    {"%envreg1", Special::workspace_high},
    {"%envreg2", Special::workspace_low}};

}  // namespace

RegisterLayout::RegisterLayout(Kernel& kernel) : kernel_(kernel) {
  constant(1, 0);  // The guard of every instruction that has none.
}

Slot RegisterLayout::allocate(std::uint8_t width) {
  std::vector<std::byte>& file = kernel_.initial_registers;
  const Slot slot{static_cast<std::uint32_t>(file.size()), width};
  file.resize(file.size() + (width == 0 ? Slot::alignment : std::size_t{width} * warp_size));
  return slot;
}

Slot RegisterLayout::constant(std::uint64_t value, std::uint8_t width) {
  const auto [entry, is_new] = constants_.try_emplace({value, width});
  if (!is_new) return entry->second;
  entry->second = allocate(width);
  std::byte* const row = &kernel_.initial_registers[entry->second.offset];
  if (width == 0) std::memset(row, value != 0 ? 0xff : 0, sizeof(LaneMask));
  for (unsigned lane = 0; lane < warp_size; ++lane) std::memcpy(row + lane * width, &value, width);
  return entry->second;
}

std::optional<Slot> RegisterLayout::special(std::string_view name) {
  if (name == "WARP_SZ") return constant(warp_size, 4);
  if (name == "%nsmid") return constant(device::multiprocessors, 4);
  if (name == "%nwarpid") return constant(device::threads_per_multiprocessor / warp_size, 4);
  if (const auto known = specials_.find(name); known != specials_.end()) return known->second;
  const std::size_t dot = name.find('.');
  const auto special = special_names.find(name.substr(0, dot));
  const std::size_t axis =
      dot == std::string_view::npos ? 0 : std::string_view("xyz").find(name.back());
  if (special == special_names.end() || axis == std::string_view::npos) return std::nullopt;
  const Slot slot = specials_[name] = allocate(special->second == Special::grid_number ? 8 : 4);
  kernel_.special_rows.push_back({special->second, static_cast<unsigned>(axis), slot});
  return slot;
}

}  // namespace sim
