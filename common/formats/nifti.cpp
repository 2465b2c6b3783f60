// nifti_clib supplies the headers and the byte swapping. Its one-call reader is not used, since
// that quietly turns a voxel size of 0 into 1, and NaN into a 0 that is then scaled.

#include <formats/nifti.hpp>

#include <course/missing_library.hpp>

#ifdef COURSE_HAS_NIFTI2

#include <course/input_error.hpp>

#include <fmt/format.h>
#include <nifti2_io.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <fstream>

namespace formats {
namespace {

constexpr std::size_t chunk_bytes = 1 << 20;

/// A file that is read from start to end, through gzip if it is compressed.
class Stream {
 public:
  explicit Stream(const std::string& path) : path_(path) {
    std::ifstream probe(path);  // It finds out why a file cannot be read, which zlib does not say.
    if (probe.peek(); !probe.is_open() || probe.bad()) reject(std::strerror(errno), "cannot read ");
    file_ = gzopen(path.c_str(), "rb");
    if (file_ == nullptr) reject("it cannot be opened");
  }
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() { gzclose(file_); }

  /// Reads up to `size` bytes, and returns how many there were.
  std::size_t read_some(void* to, std::size_t size) {
    const int count = gzread(file_, to, size);
    int status = Z_OK;
    gzerror(file_, &status);  // Asked every time, since a newer zlib forgets at the next read.
    if (status == Z_BUF_ERROR) reject("the compressed data is cut short");
    if (status != Z_OK) {
      reject(status == Z_ERRNO ? std::strerror(errno) : "the compressed data is damaged");
    }
    position_ += count;
    return count;
  }

  /// Reads `size` bytes of a file that should have `whole_size`.
  void read(void* to, std::size_t size, double whole_size) {
    if (read_some(to, size) == size) return;
    reject(fmt::format(
        "the file is cut short: it holds {} of the {:.0f} bytes that its header promises",
        position_, whole_size));
  }

  /// Passes over the bytes before `position`.
  void skip_to(double position, double whole_size) {
    std::vector<char> unused(chunk_bytes);
    while (position_ < position) {
      read(unused.data(), std::min<double>(chunk_bytes, position - position_), whole_size);
    }
  }

  /// Requires the file to be at its end. That is when gzip checks its sum.
  void finish() {
    char extra = 0;
    if (read_some(&extra, 1) > 0) {
      reject(fmt::format(
          "the file is too long: it goes on after the {} bytes that its header promises",
          position_ - 1));
    }
  }

  [[noreturn]] void reject(const std::string& cause, const char* start = "") const {
    throw course::InputError(fmt::format("{}'{}': {}", start, path_, cause));
  }

  const std::string& path() const { return path_; }

 private:
  std::string path_;
  gzFile file_ = nullptr;
  std::uint64_t position_ = 0;
};

/// What a header says, in either version.
struct Layout {
  Volume volume;
  double frames;
  int datatype;
  bool is_swapped;
  double offset;
  double slope;
  double intercept;
};

template <typename Header>
Layout layout_of(Header header, int version, const Stream& stream, const VolumeLimits& limits) {
  const bool is_swapped = header.sizeof_hdr != sizeof header;
  if (is_swapped) swap_nifti_header(&header, version);
  if (header.magic[1] != '+') {
    stream.reject("it is the header of a pair of files; convert them to one .nii");
  }
  const auto dimensions = header.dim[0];
  if (dimensions < 1 || dimensions > 7) {
    stream.reject(fmt::format("it claims {} dimensions, and NIfTI has 1 to 7", dimensions));
  }
  std::array<double, 3> sides{1, 1, 1};
  std::array<double, 3> voxel_sizes{1, 1, 1};
  double frames = 1;
  for (int axis = 1; axis <= dimensions; ++axis) {
    if (axis <= 3) {
      sides[axis - 1] = header.dim[axis];
      voxel_sizes[axis - 1] = std::abs(header.pixdim[axis]);  // Some programs flip an axis so.
    } else if (header.dim[axis] >= 1) {
      frames *= header.dim[axis];
    } else {
      stream.reject(fmt::format("its dimension {} has the size {}", axis, header.dim[axis]));
    }
  }
  const double claimed_offset = header.vox_offset;
  if (!(claimed_offset >= 0 && claimed_offset == std::floor(claimed_offset))) {
    stream.reject(fmt::format("its data is said to start at byte {}", claimed_offset));
  }
  // Four bytes follow the header in any case. A slope of 0 means that there is no scaling.
  const double offset = std::max<double>(claimed_offset, sizeof header + 4);
  const bool is_scaled = std::isfinite(header.scl_slope) && header.scl_slope != 0;
  if (is_scaled && !std::isfinite(header.scl_inter)) stream.reject("its intercept is not a number");
  return {empty_volume(sides, voxel_sizes, limits, "'" + stream.path() + "'"),
          frames,
          header.datatype,
          is_swapped,
          offset,
          is_scaled ? header.scl_slope : 1,
          is_scaled ? header.scl_inter : 0};
}

Layout read_header(Stream& stream, const VolumeLimits& limits) {
  union {
    nifti_1_header first;
    nifti_2_header second;
    char bytes[sizeof second];
  } header{};
  const std::size_t size = stream.read_some(header.bytes, sizeof header.first);
  if (size < sizeof header.first) {
    stream.reject(
        fmt::format("the file is cut short: it holds {} bytes, less than a NIfTI header", size));
  }
  nifti_set_debug_level(0);
  const int version = nifti_header_version(header.bytes, size);
  if (version == 1) return layout_of(header.first, version, stream, limits);
  if (version != 2) stream.reject("it is not a NIfTI file");
  stream.read(header.bytes + size, sizeof header.second - size, sizeof header.second);
  return layout_of(header.second, version, stream, limits);
}

template <typename Stored>
std::vector<float> read_values(Stream& stream, const Layout& layout) {
  const std::size_t count = voxel_count(layout.volume);
  const double whole_size = layout.offset + layout.frames * count * sizeof(Stored);
  stream.skip_to(layout.offset, whole_size);

  // The vector grows with what is really there, whatever the header claims.
  std::vector<float> values;
  while (values.size() < count) {
    std::vector<Stored> chunk(std::min(count - values.size(), chunk_bytes / sizeof(Stored)));
    stream.read(chunk.data(), chunk.size() * sizeof(Stored), whole_size);
    if (layout.is_swapped && sizeof(Stored) > 1) {
      nifti_swap_Nbytes(chunk.size(), sizeof(Stored), chunk.data());
    }
    for (const Stored stored : chunk) {
      const double value = stored * layout.slope + layout.intercept;
      if (std::abs(value) > FLT_MAX) {
        stream.reject(
            fmt::format("voxel {} is {:g}, outside the range of a float", values.size(), value));
      }
      values.push_back(static_cast<float>(value));
    }
  }
  stream.skip_to(whole_size, whole_size);
  stream.finish();
  return values;
}

std::vector<float> read_first_frame(Stream& stream, const Layout& layout) {
  switch (layout.datatype) {
    case DT_INT8: return read_values<std::int8_t>(stream, layout);
    case DT_UINT8: return read_values<std::uint8_t>(stream, layout);
    case DT_INT16: return read_values<std::int16_t>(stream, layout);
    case DT_UINT16: return read_values<std::uint16_t>(stream, layout);
    case DT_INT32: return read_values<std::int32_t>(stream, layout);
    case DT_UINT32: return read_values<std::uint32_t>(stream, layout);
    case DT_INT64: return read_values<std::int64_t>(stream, layout);
    case DT_UINT64: return read_values<std::uint64_t>(stream, layout);
    case DT_FLOAT32: return read_values<float>(stream, layout);
    case DT_FLOAT64: return read_values<double>(stream, layout);
    default:
      stream.reject(fmt::format(
          "its voxels have the type {} ({}), and only integers, floats and doubles will do",
          nifti_datatype_string(layout.datatype), layout.datatype));
  }
}

}  // namespace

Volume read_nifti(const std::string& path, const VolumeLimits& limits) {
  Stream stream(path);
  const Layout layout = read_header(stream, limits);
  return {layout.volume.sides, layout.volume.voxel_sizes, read_first_frame(stream, layout),
          layout.frames > 1
              ? fmt::format("it has {:.0f} frames, and only the first is used", layout.frames)
              : ""};
}

}  // namespace formats

#else

formats::Volume formats::read_nifti(const std::string& path, const VolumeLimits& /*limits*/) {
  throw course::MissingLibrary(
      "reading '" + path +
      "' needs nifti_clib. Install it (libnifti2-dev on Debian and Ubuntu), then "
      "run ./course doctor. NAME.info with NAME.asc needs no library");
}

#endif
