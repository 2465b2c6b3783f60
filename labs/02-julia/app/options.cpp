#include "app/options.hpp"

#include "app/comparison.hpp"
#include "app/versions.hpp"

#include <driver/command_line.hpp>

#include <course/png.hpp>

namespace julia {
namespace {

constexpr int max_side = 65535;  // The most blocks a grid can have in y.
constexpr int max_iterations = 100000;
constexpr float max_part = 100;     // With c this small, a point that has escaped never returns.
constexpr float min_scale = 1e-6f;  // Below this, a float cannot tell the pixels apart.
constexpr float max_scale = 1000;

void add_complex(support::CommandLine& line, const std::string& flag, Complex& value,
                 const char* help) {
  const auto read = [=, &value](const std::string& text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string::npos || comma != text.rfind(',')) {
      throw course::InputError(
          fmt::format("{} must be two numbers, as in -0.8,0.156, not '{}'", flag, text));
    }
    value = {
        support::to_number("each part of " + flag, text.substr(0, comma), -max_part, max_part),
        support::to_number("each part of " + flag, text.substr(comma + 1), -max_part, max_part)};
  };
  line.add(flag, read, "RE,IM", fmt::format("{},{}", value.re, value.im), help);
}

}  // namespace

std::optional<Options> parse_options(int argc, char** argv) {
  Options options;
  View& view = options.view;

  support::CommandLine line(
      "julia", "Draws a Julia set on the GPU, checks it against the CPU, and times both.");
  line.add_number("--width", view.width, 1, max_side, "Pixels across");
  line.add_number("--height", view.height, 1, max_side, "Pixels down");
  add_complex(line, "--c", view.c, "What each step adds");
  add_complex(line, "--centre", view.centre, "The point in the middle of the picture");
  line.add_number("--scale", view.scale, min_scale, max_scale,
                  "From the centre to the nearest edge");
  line.add_number("--iterations", view.iterations, 1, max_iterations, "The largest count");
  line.add_text("--output", options.output, "The PNG to write");
  line.add_choice("--task", options.task, support::names_of(versions),
                  "Which task draws; by default the last one started");
  if (!line.parse(argc, argv)) return std::nullopt;

  if (pixel_count(view) > course::max_png_pixels) {
    throw course::InputError(fmt::format("{} is {} pixels, and the limit is {}", size_name(view),
                                         pixel_count(view), course::max_png_pixels));
  }
  return options;
}

}  // namespace julia
