#include <driver/device.hpp>

#include <course/memory.hpp>

namespace driver {

const course::DeviceInfo& device() {
  static const course::DeviceInfo info = course::device_info();
  return info;
}

void require_room(const Room& room, const std::string& purpose) {
  course::require_device_memory(room.device + room.copied, purpose.c_str());
  // Beside each word that a kernel uses, the simulator keeps what its checks know about it.
  const std::size_t simulated = device().is_simulator ? 8 * room.device + 2 * room.copied : 0;
  course::require_host_memory(room.host + simulated, purpose.c_str());
}

}  // namespace driver
