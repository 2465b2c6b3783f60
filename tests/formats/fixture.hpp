/// @file
/// What the tests of the readers share.
#pragma once

#include "common/scratch_folder.hpp"

#include <formats/volume.hpp>

#include <course/input_error.hpp>

#include <gmock/gmock.h>
#include <zlib.h>

namespace formats {

/// Runs each test in an empty folder, so that the messages hold short names.
class InFolder : public testing::Test {
 protected:
  InFolder() { std::filesystem::current_path(folder.path()); }
  ~InFolder() override { std::filesystem::current_path(start_); }

  /// Matches a call that refuses its input with `cause`.
  static auto refuses(const std::string& cause) {
    return testing::ThrowsMessage<course::InputError>(testing::HasSubstr(cause));
  }

  /// Returns `bytes` as gzip packs them.
  std::string gzipped(const std::string& bytes) const {
    gzFile file = gzopen("packed", "wb");
    gzwrite(file, bytes.data(), bytes.size());
    gzclose(file);
    return folder.read("packed");
  }

  course::test::ScratchFolder folder;  ///< The current folder.

 private:
  std::filesystem::path start_ = std::filesystem::current_path();
};

/// Reads volumes with the limits of lab 03.
class VolumeTest : public InFolder {
 protected:
  /// Reads what a name on the command line stands for.
  static Volume read(const std::string& name) {
    return read_volume(find_source(name), {.max_side = 32767, .max_voxels = 1 << 27});
  }

  /// Expects `name` to be refused with `cause`.
  static void expect_refused(const std::string& name, const std::string& cause) {
    EXPECT_THAT([&] { read(name); }, refuses(cause));
  }

  /// Expects the values 1 2 3 4 in a square of 2 by 2 voxels, each 1 by 2, and the `result`'s name.
  static void expect_square(const std::string& name, const std::string& result = "scan.net") {
    const Volume volume = read(name);
    EXPECT_THAT(volume.sides, testing::ElementsAre(2, 2, 1));
    EXPECT_THAT(volume.voxel_sizes, testing::ElementsAre(1, 2, testing::Gt(0)));
    EXPECT_THAT(volume.values, testing::ElementsAre(1, 2, 3, 4));
    EXPECT_EQ(choose_output(find_source(name), ""), result);
  }
};

}  // namespace formats
