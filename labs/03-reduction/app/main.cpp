// Works out the network of a volume with the student's code, checks it, and saves it.

#include "app/comparison.hpp"
#include "app/options.hpp"
#include "app/slices.hpp"
#include "app/versions.hpp"

#include <driver/room.hpp>
#include <driver/started.hpp>
#include <formats/volume.hpp>

#include <course/device_info.hpp>
#include <course/event_timer.hpp>
#include <course/exit_code.hpp>
#include <course/progress.hpp>
#include <course/transfers.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace reduction {
namespace {

using DeviceFloats = course::DeviceBuffer<float>;

void warn_if_slow_to_simulate(const Shape& shape, const NetworkVersion& version) {
  const double pairs = std::pow(voxel_count(shape), 2);
  const double seconds = pairs / version.simulated_pairs_a_second;
  if (seconds < 20) return;
  fmt::print(
      stderr,
      "reduction: note: {:.1e} pairs of voxels can take {} or so on the simulator. A GPU is far "
      "quicker, and so is a smaller volume; Ctrl-C stops this run and harms no file\n",
      pairs, course::rough_duration(seconds));
}

/// Enough rows to keep the device busy, and no more, so that there is progress to show.
int rows_a_call(const Shape& shape, const NetworkVersion& version,
                const course::DeviceInfo& device) {
  constexpr int warp = 32;
  constexpr double simulated_seconds = 5;
  const int voxels = device.is_simulator
                         ? static_cast<int>(simulated_seconds * version.simulated_pairs_a_second /
                                            voxel_count(shape))
                         : device.multiprocessors * 8192;
  return (voxels / shape.nx / warp + 1) * warp;
}

DeviceFloats work_out_network(const Volume& volume, const NetworkVersion& version,
                              const course::DeviceInfo& device) {
  const Shape& shape = volume.shape;
  const DeviceFloats values = course::to_device(volume.values);
  DeviceFloats net(values.size());
  CUDA_CHECK(cudaMemset(net.data(), 0xff, net.bytes()));  // NaN, which shows a voxel left out.

  const int rows = row_count(shape);
  const int step = rows_a_call(shape, version, device);
  course::EventTimer timer;
  double ms = 0;
  {
    course::Progress progress("The network");
    for (int first = 0; first < rows; first += step) {
      progress.update(1.0 * first / rows);
      timer.start();
      version.network(shape, values.data(), {first, std::min(step, rows - first)}, net.data());
      ms += timer.stop_ms();
    }
  }
  fmt::print("Worked out its network with {} on {}, in {}{:.3f} ms\n", version.name, device.name,
             device.is_simulator ? "an estimated " : "", ms);
  if (device.is_simulator && step < rows) {
    fmt::print(
        "That is for a few rows per call, which leave most of a card idle; `./course bench "
        "reduction` estimates a whole head in one call\n");
  }
  return net;
}

void print_summary(const std::vector<float>& net, double sum) {
  const auto largest = std::max_element(net.begin(), net.end());
  fmt::print("sum: {:.8e}\nmax: {:.8e}\nargmax: {}\n", sum, *largest, largest - net.begin());
}

/// Shows what the last of the student's sums to be started makes of the network. Returns false if
/// that is not `expected`.
bool show_device_sum(const DeviceFloats& net, double expected) {
  for (auto version = sum_versions.rbegin(); version != sum_versions.rend(); ++version) {
    if (!support::is_started(version->name)) continue;
    if (is_too_large(expected)) break;
    DeviceFloats parts(max_parts), sum(1);
    version->sum(net.data(), net.size(), parts.data(), sum.data());
    const float got = course::to_host(sum).front();
    const bool is_right = std::abs(got - expected) <= tolerance * expected;
    fmt::print("Added up on the device with {}, that is {:.6e}{}\n", version->name, got,
               is_right ? "" : ", which is wrong; `./course check reduction` says more");
    return is_right;
  }
  return true;
}

Volume get_volume(const formats::Source& source) {
  if (source.files.empty()) return make_phantom();
  formats::Volume read = formats::read_volume(source, {max_side, max_voxels});
  if (!read.note.empty()) fmt::print(stderr, "reduction: note: {}\n", read.note);
  const auto [nx, ny, nz] = read.sides;
  const auto [dx, dy, dz] = read.voxel_sizes;
  Volume volume{{nx, ny, nz, dx, dy, dz}, std::move(read.values), read.remark};
  require_float_range(volume, source.files.back());
  return volume;
}

course::ExitCode run(const Options& options) {
  const formats::Source source =
      options.input.empty() ? formats::Source{"phantom", {}} : formats::find_source(options.input);
  const Volume volume = get_volume(source);
  const std::string output = formats::choose_output(source, options.output);
  const NetworkVersion version =
      support::choose_version(network_versions, options.task, "reduction");
  const Shape& shape = volume.shape;
  const course::DeviceInfo device = course::device_info();
  const std::size_t bytes = sizeof(float) * volume.values.size();
  support::require_room({bytes, 2 * bytes}, "the volume with its network", device);

  fmt::print("{}: {} voxels of {}x{}x{}{}\n",
             source.files.empty() ? "A phantom" : source.files.back(), size_name(shape), shape.dx,
             shape.dy, shape.dz, volume.remark.empty() ? "" : "; " + volume.remark);
  std::fflush(stdout);
  if (device.is_simulator) warn_if_slow_to_simulate(shape, version);
  const DeviceFloats device_net = work_out_network(volume, version, device);
  const std::vector<float> net = course::to_host(device_net);

  const Comparison comparison = compare_with_reference(volume, net);
  if (comparison.verdict == Comparison::Verdict::wrong) {
    throw std::runtime_error(comparison.text +
                             ". Nothing was saved; `./course check reduction` says more");
  }
  if (comparison.verdict == Comparison::Verdict::imprecise) {
    fmt::print(stderr, "reduction: warning: {}\n", comparison.text);
  }
  const double sum = std::accumulate(net.begin(), net.end(), 0.0);
  print_summary(net, sum);
  const bool is_sum_right = show_device_sum(device_net, sum);

  course::OutputFile file(output);
  formats::write_values(file, net);
  write_slices(formats::picture_of(output), volume, net);
  file.commit();
  fmt::print("Wrote {} and {}; {} of {} voxels were checked against the CPU\n", output,
             formats::picture_of(output), comparison.checked, net.size());
  return is_sum_right ? course::exit_success : course::exit_wrong;
}

}  // namespace
}  // namespace reduction

int main(int argc, char** argv) {
  try {
    const auto options = reduction::parse_options(argc, argv);
    return options ? reduction::run(*options) : course::exit_success;
  } catch (...) {
    return course::report_exception("reduction");
  }
}
