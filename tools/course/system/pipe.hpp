/// @file
/// A pipe whose ends close themselves, and are not inherited by accident.
#pragma once

#include <fcntl.h>

#include <cerrno>
#include <cstring>

#include "system/descriptor.hpp"
#include "system/error.hpp"

namespace course::tool {

struct Pipe {
  Pipe() {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
      throw Error(exit_missing, std::string("cannot make a pipe: ") + std::strerror(errno));
    }
    reader.reset(ends[0]);
    writer.reset(ends[1]);
  }

  Descriptor reader;
  Descriptor writer;
};

}  // namespace course::tool
