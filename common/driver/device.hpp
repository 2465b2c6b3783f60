/// @file
/// What a program runs on, and whether a job fits there.
#pragma once

#include <course/device_info.hpp>
#include <course/memory.hpp>

#include <cstddef>
#include <string>

namespace driver {

/// Is course::device_info(), asked once. The first call starts CUDA.
inline const course::DeviceInfo& device() {
  static const course::DeviceInfo info = course::device_info();
  return info;
}

/// The bytes that a job is about to allocate.
struct Room {
  std::size_t host = 0;    ///< On the host.
  std::size_t device = 0;  ///< On the device, for kernels to work in.
  std::size_t copied = 0;  ///< On the device besides, which only copies touch.
};

/// Throws course::InputError, naming `purpose` and both sizes, unless `room` is free. The simulator
/// keeps the device's memory on the host, so there it counts against the host too.
inline void require_room(const Room& room, const std::string& purpose) {
  course::require_device_memory(room.device + room.copied, purpose.c_str());
  // Beside each word that a kernel uses, the simulator keeps what its checks know about it.
  const std::size_t simulated = device().is_simulator ? 8 * room.device + 2 * room.copied : 0;
  course::require_host_memory(room.host + simulated, purpose.c_str());
}

}  // namespace driver
