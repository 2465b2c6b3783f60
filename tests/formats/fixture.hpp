/// @file
/// What the tests of the readers share.
#pragma once

#include "common/scratch_folder.hpp"

#include <formats/matrix.hpp>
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

/// Reads matrices, by default with the limits of lab 05.
class MatrixTest : public InFolder {
 protected:
  /// Reads a file that holds `bytes`.
  Matrix read(const std::string& bytes, const std::string& name = "m",
              const MatrixLimits& limits = {32768}) const {
    // Writing over a file makes some file systems wait for the disk.
    std::filesystem::remove(name);
    folder.write(name, bytes);
    return read_matrix(name, limits);
  }

  /// Expects `bytes` to hold `values`, row by row.
  void expect_values(const std::string& bytes, const std::vector<double>& values) const {
    SCOPED_TRACE(bytes);
    EXPECT_NO_THROW(EXPECT_EQ(read(bytes).values, values));
  }

  /// Expects `bytes` to be refused with `cause`.
  void expect_refused(const std::string& bytes, const std::string& cause,
                      const std::string& name = "m", const MatrixLimits& limits = {32768}) const {
    EXPECT_THAT([&] { read(bytes, name, limits); }, refuses(cause)) << bytes.substr(0, 200);
  }
};

/// Returns the bytes of a `.npy` file. Its `type` and `shape` are written as in Python.
template <typename Stored = double>
std::string npy_bytes(const std::string& type, const std::string& shape,
                      const std::vector<Stored>& values, bool is_fortran = false,
                      char version = 1) {
  const std::string header = "{'descr': " + type +
                             ", 'fortran_order': " + (is_fortran ? "True" : "False") +
                             ", 'shape': " + shape + ", }  \n";
  std::string bytes = std::string("\x93NUMPY") + version + '\0' + static_cast<char>(header.size()) +
                      std::string(version == 1 ? 1 : 3, '\0') + header;
  for (const Stored value : values) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    if (type[1] == '>') std::reverse(bytes.end() - sizeof value, bytes.end());
  }
  return bytes;
}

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
