#include "app/options.hpp"

#include "app/hdf5_file.hpp"
#include "app/presets.hpp"
#include "app/versions.hpp"

#include <driver/command_line.hpp>
#include <formats/text.hpp>

#include <course/device_info.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

namespace gray_scott {
namespace {

/// Small enough for the simulator, and long enough for every preset to fill it.
constexpr Grid small_grid{112, 168};
constexpr int small_frames = 35;
constexpr int small_steps_a_frame = 120;

constexpr const char* usual_folder = "gray-scott-frames";

std::vector<std::string> split_at_commas(const std::string& text) {
  std::vector<std::string> parts;
  std::istringstream stream(text + ",");
  for (std::string part; std::getline(stream, part, ',');) {
    parts.emplace_back(formats::trimmed(part));
  }
  return parts;
}

/// Adds a flag that takes a number from 0 to `high` for each of `values`.
void add_list(support::CommandLine& line, const std::string& flag,
              const std::vector<float*>& values, float high, const std::string& help) {
  const auto read = [=](const std::string& text) {
    const std::vector<std::string> parts = split_at_commas(text);
    if (parts.size() != values.size()) {
      throw course::InputError(fmt::format("{} must be {} numbers with commas between, not '{}'",
                                           flag, values.size(), text));
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
      *values[i] = support::to_number(flag, parts[i], 0.0f, high);
    }
  };
  std::vector<float> usual;
  usual.reserve(values.size());
  for (const float* value : values) usual.push_back(*value);
  line.add(flag, read, "N,...", fmt::format("{}", fmt::join(usual, ",")), help);
}

void add_model_flags(support::CommandLine& line, Options& options) {
  Model& model = options.model;
  std::vector<float*> weights;
  for (auto& row : model.weights) {
    for (float& weight : row) weights.push_back(&weight);
  }
  add_list(line, "--weights", weights, 100, "The nine weights of the neighbours, row by row");
  add_list(line, "--diffusion", {&model.diffusion_u, &model.diffusion_v}, 100,
           "How fast u and v spread");
  add_list(line, "--border", {&options.border.u, &options.border.v}, 1, "The border's u and v");
}

/// Reads such a text as "65536" or "256M".
std::size_t to_bytes(const std::string& text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const std::string unit = formats::lower_case(formats::trimmed(text.substr(digits)));
  int shift = 0;
  for (const std::string letter : {"", "k", "m", "g"}) {
    if (digits > 0 && (unit == letter || unit == letter + "b" || unit == letter + "ib")) {
      return support::to_number<std::size_t>("--budget", text.substr(0, digits), 0, SIZE_MAX >> 30)
             << shift;
    }
    shift += 10;
  }
  throw course::InputError(fmt::format(
      "--budget must be a whole number of bytes, which may end in K, M or G, not '{}'", text));
}

void read_tasks(const std::string& text, Options& options) {
  const auto steppers = support::names_of(stepper_versions),
             movers = support::names_of(mover_versions);
  for (const std::string& task : split_at_commas(text)) {
    const auto is_among = [&](const auto& names) {
      return std::count(names.begin(), names.end(), task) > 0;
    };
    std::string& choice = is_among(steppers) ? options.stepper : options.mover;
    if (!choice.empty() || !(is_among(steppers) || is_among(movers))) {
      throw course::InputError(fmt::format(
          "--task takes one of {}, or one of {}, or one of each with a comma between; not '{}'",
          fmt::join(steppers, ", "), fmt::join(movers, ", "), text));
    }
    choice = task;
  }
}

/// The flags of the Gray Scott School's program. Those that are given win over a preset.
class SchoolFlags {
 public:
  SchoolFlags(support::CommandLine& line, Options& options) : line_(line) {
    add("-r,--nbrow", options.film.grid.rows, 1, max_side, "Rows");
    add("-c,--nbcol", options.film.grid.columns, 1, max_side, "Columns");
    add("-n,--nbimage", options.film.frames, 1, 10'000'000, "Frames");
    add("-e,--nbextrastep", options.steps_a_frame, 1, 10'000'000,
        "Steps from one frame to the next");
    add("-f,--feedrate", options.model.feed, 0.0f, 1.0f, "The feed rate");
    add("-k,--killrate", options.model.kill, 0.0f, 1.0f, "The kill rate");
    add("-t,--deltat", options.model.dt, 1e-6f, 1000.0f, "dt, the length of a step");
    line.add_text("-o,--output", options.output,
                  "A .h5 file, or a folder for pictures and a page that plays them");
  }

  bool are_any_given() const { return !settings_.empty(); }

  void apply() const {
    for (const auto& set : settings_) set();
  }

 private:
  template <typename T>
  void add(const std::string& flag, T& value, T low, T high, const std::string& help) {
    const auto read = [this, flag, low, high, &value](const std::string& text) {
      settings_.emplace_back(
          [&value, number = support::to_number(flag, text, low, high)] { value = number; });
    };
    line_.add(flag, read, "N", fmt::format("{}", value), help);
  }

  support::CommandLine& line_;
  std::vector<std::function<void()>> settings_;
};

void apply_preset(const std::string& name, Options& options) {
  const Preset& preset = *std::find_if(presets.begin(), presets.end(),
                                       [&](const Preset& one) { return name == one.name; });
  options.model.feed = preset.feed;
  options.model.kill = preset.kill;
  options.film.grid = small_grid;
  options.film.frames = small_frames;
  options.steps_a_frame = small_steps_a_frame;
}

void settle_budget(std::optional<std::size_t> budget, Film& film) {
  const std::size_t least = frame_bytes(film.grid);
  film.budget = budget.value_or(std::max(film.budget, least));
  if (film.budget >= least) return;
  throw course::InputError(fmt::format("a --budget of {} bytes is below one frame: {} takes {}",
                                       film.budget, size_name(film.grid), least));
}

}  // namespace

std::optional<Options> parse_options(int argc, char** argv) {
  Options options;
  std::string preset;
  std::optional<std::size_t> budget;
  bool discards = false;
  support::CommandLine line(
      "gray-scott",
      "Simulates the Gray-Scott reaction, and saves its frames. With no flags it "
      "runs a small demonstration.");
  const SchoolFlags school(line, options);
  line.add_choice("--preset", preset, support::names_of(presets),
                  "A pattern's rates, on a small grid; other flags win over it");
  add_model_flags(line, options);
  line.add(
      "--budget", [&](const std::string& text) { budget = to_bytes(text); }, "BYTES", "256M",
      "The device memory for frames on their way to the host");
  line.add(
      "--task", [&](const std::string& text) { read_tasks(text, options); }, "NAME[,NAME]", "",
      "step or fused, and time-loop, batches or overlap; by default the last ones started");
  line.add_switch("--discard", discards, "Saves nothing");
  if (!line.parse(argc, argv)) return std::nullopt;

  if (discards && !options.output.empty()) {
    throw course::InputError("give --discard or --output, not both");
  }
  // The School's users expect the full run of -o alone, but the simulator would take hours over it.
  options.is_demonstration = preset.empty() && !school.are_any_given() &&
                             (options.output.empty() || course::device_info().is_simulator);
  if (options.is_demonstration) preset = presets.front().name;
  if (!preset.empty()) apply_preset(preset, options);
  school.apply();
  settle_budget(budget, options.film);
  if (options.output.empty() && !discards) {
    options.output = preset.empty() && has_hdf5() ? "output.h5" : usual_folder;
  }
  return options;
}

}  // namespace gray_scott
