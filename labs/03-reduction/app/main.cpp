// Calculates the network of a volume with the student's code, checks it, and saves it.

#include "app/comparison.hpp"
#include "app/tuned.hpp"

#include <driver/program.hpp>
#include <formats/pictures/slices.hpp>

#include <course/benchmark.hpp>
#include <course/progress.hpp>

#include <numeric>

namespace reduction {
namespace {

using driver::device;
using DeviceFloats = course::DeviceBuffer<float>;
using Version = driver::Version<Network>;  // Its work is counted in pairs of voxels.

constexpr std::array<Version, 3> versions{{{"by-thread", network_by_thread, 1e8},
                                           {"by-block", network_by_block, 4e7},
                                           {"fast", network_fast, 3e8, network_tuned}}};

struct Options {
  std::string input, output, task;
};

driver::Flags flags(Options& options) {
  return {
      driver::file_name(
          "NAME", options.input,
          "A .nii or .nii.gz file, or NAME.info with NAME.asc; by default a made-up head"),
      driver::file_name("--output", options.output, "The file for the result; by default NAME.net"),
      driver::task(options.task, versions)};
}

Volume get_volume(const formats::Source& source, std::string& remark) {
  if (source.files.empty()) return make_phantom();
  formats::Volume read = formats::read_volume(source, {max_side, max_voxels});
  if (!read.note.empty()) driver::note(read.note);
  if (!read.remark.empty()) remark = "; " + read.remark;
  const auto [nx, ny, nz] = read.sides;
  const auto [dx, dy, dz] = read.voxel_sizes;
  Volume volume{{nx, ny, nz, dx, dy, dz}, std::move(read.values)};
  require_float_range(volume, source.files.back());
  return volume;
}

DeviceFloats calculate_network(const Volume& volume, const Version& version) {
  const Shape& shape = volume.shape;
  const double seconds_per_voxel = voxel_count(shape) / version.simulated_work_a_second;
  driver::note_if_slow(voxel_count(shape) * seconds_per_voxel,
                       "a smaller volume; Ctrl-C stops this run and damages no file");
  const DeviceFloats values = course::to_device(volume.values);
  DeviceFloats net(values.size());
  CUDA_CHECK(cudaMemset(net.data(), 0xff, net.bytes()));  // NaN reveals a voxel that is skipped.

  // Progress is shown between calls. A call has enough rows to fill a GPU, or to keep the simulator
  // busy for 5 s.
  const int voxels =
      device().is_simulator ? int(5 / seconds_per_voxel) : device().multiprocessors * 8192;
  const int step = (voxels / shape.nx / 32 + 1) * 32, rows = row_count(shape);
  double ms = 0;
  {
    course::Progress progress("The network");
    for (int first = 0; first < rows; first += step) {
      progress.update(1.0 * first / rows);
      const Rows some{first, std::min(step, rows - first)};
      ms += course::median_ms([&] { version.call(shape, values.data(), some, net.data()); }, 1, 0);
    }
  }
  fmt::print("Calculated its network with {} on {}, in {}{:.3f} ms\n", version.title(),
             device().name, device().is_simulator ? "an estimated " : "", ms);
  if (device().is_simulator && step < rows) {
    fmt::print(
        "That time is for a few rows per call, which leave most of a GPU idle. `./course bench "
        "reduction` estimates the time of a whole head in one call\n");
  }
  return net;
}

/// Task 3, with its tuned version.
constexpr std::array<driver::Version<Sum>, 1> sums{{{"shuffles", sum_by_shuffles, 0, sum_tuned}}};

/// Sums the network with task 3, or with task 2 if task 3 is not started, and prints the result.
/// Returns false if the result is not `expected`.
bool show_device_sum(const DeviceFloats& net, double expected) {
  std::string task = driver::is_started("shuffles") ? "shuffles" : "tree";
  if (!driver::is_started(task) || is_too_large(expected)) return true;
  DeviceFloats parts(max_parts), sum(1);
  if (task == "tree") {
    sum_by_tree(net.data(), net.size(), 256, parts.data(), sum.data());
  } else {
    const auto version = driver::choose_version(sums, task);
    version.call(net.data(), net.size(), parts.data(), sum.data());
    task = version.title();
  }
  const float got = course::to_host(sum).front();
  const bool is_correct = std::abs(got - expected) <= tolerance * expected;
  fmt::print("Summed on the device with {}, the network gives {:.6e}{}\n", task, got,
             is_correct ? "" : ", which is wrong; " + driver::see_check());
  return is_correct;
}

course::ExitCode run(const Options& options) {
  const formats::Source source =
      options.input.empty() ? formats::Source{"phantom", {}} : formats::find_source(options.input);
  std::string remark;
  Volume volume = get_volume(source, remark);
  const std::string output = formats::choose_output(source, options.output);
  const Version version = driver::choose_version(versions, options.task);
  const std::size_t bytes = sizeof(float) * volume.values.size();
  driver::require_room({bytes, 2 * bytes}, "the volume with its network");

  const auto [nx, ny, nz, dx, dy, dz] = volume.shape;
  fmt::print("{}: {} voxels of {}x{}x{}{}\n",
             source.files.empty() ? "A made-up head (a phantom)" : source.files.back(),
             size_name(volume.shape), dx, dy, dz, remark);
  const DeviceFloats device_net = calculate_network(volume, version);
  const std::vector<float> net = course::to_host(device_net);

  const auto [verdict, checked, text] = compare_with_reference(volume, net);
  if (verdict == Comparison::Verdict::wrong) {
    throw std::runtime_error(text + ". Nothing was saved; " + driver::see_check());
  }
  if (verdict == Comparison::Verdict::imprecise) driver::warn(text);
  const double sum = std::accumulate(net.begin(), net.end(), 0.0);
  const auto largest = std::max_element(net.begin(), net.end());
  fmt::print("sum: {:.8e}\nmax: {:.8e}\nargmax: {}\n", sum, *largest, largest - net.begin());
  const bool is_sum_correct = show_device_sum(device_net, sum);

  const std::string picture = formats::picture_of(output);
  course::OutputFile file(output);
  formats::write_values(file, net);
  formats::write_slices(picture, {{nx, ny, nz}, {dx, dy, dz}, std::move(volume.values)}, net);
  file.commit();
  fmt::print("Wrote {} and {}; {} of {} voxels were checked against the CPU\n", output, picture,
             checked, net.size());
  return is_sum_correct ? course::exit_success : course::exit_wrong;
}

}  // namespace
}  // namespace reduction

driver::Program driver::program() {
  return {"reduction", "Calculates the network of a volume, and checks it against the CPU.",
          reduction::flags, reduction::run};
}
