/// @file
/// Whether a job fits in memory, on a GPU or on the simulator.
#pragma once

#include <course/device_info.hpp>

#include <cstddef>
#include <string>

namespace support {

/// The bytes that a job is about to allocate.
struct Room {
  std::size_t host;        ///< On the host.
  std::size_t device;      ///< On the device, for kernels to work in.
  std::size_t copied = 0;  ///< On the device besides, which only copies touch.
};

/// Throws course::InputError, naming `purpose` and both sizes, unless `room` is free. The simulator
/// keeps the device's memory on the host, so there it counts against the host too.
void require_room(const Room& room, const std::string& purpose, const course::DeviceInfo& device);

}  // namespace support
