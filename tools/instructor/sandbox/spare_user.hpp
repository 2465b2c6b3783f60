/// @file
/// A user number that no account has, for root to lend to one submission at a time.
#pragma once

#include <sys/types.h>

#include "system/descriptor.hpp"

namespace course::tool {

/// No two on a machine have the same number at once, so two submissions share neither files nor a
/// limit on processes.
class SpareUser {
 public:
  SpareUser();

  uid_t id() const { return id_; }

 private:
  Descriptor claim_;
  uid_t id_;
};

}  // namespace course::tool
