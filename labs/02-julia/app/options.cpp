#include "app/options.hpp"

#include "app/comparison.hpp"
#include "app/versions.hpp"

#include <course/input_error.hpp>
#include <course/png.hpp>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <charconv>
#include <type_traits>
#include <vector>

namespace julia {
namespace {

constexpr int max_side = 65535;  // The most blocks a grid can have in y.
constexpr int max_iterations = 100000;
constexpr float max_part = 100;     // With c this small, a point that has escaped never returns.
constexpr float min_scale = 1e-6f;  // Below this, a float cannot tell the pixels apart.
constexpr float max_scale = 1000;

/// Converts strictly, where CLI11 would read 010 as 8 and find NaN to be in any range.
template <typename T>
T to_number(const std::string& flag, const std::string& text, T low, T high) {
  const char* const last = text.data() + text.size();
  const char* const first = text.data() + (text[0] == '+' ? 1 : 0);
  T value{};
  const auto [end, error] = std::from_chars(first, last, value);
  if (error == std::errc{} && end == last && value >= low && value <= high) return value;
  throw course::InputError(fmt::format("{} must be a {} from {} to {}, not '{}'", flag,
                                       std::is_integral_v<T> ? "whole number" : "number", low, high,
                                       text));
}

template <typename T>
void add_number(CLI::App& app, const std::string& flag, T& value, T low, T high, const char* help) {
  const auto read = [=, &value](const std::string& text) {
    value = to_number(flag, text, low, high);
  };
  app.add_option_function<std::string>(flag, read, fmt::format("{}, {} to {}", help, low, high))
      ->type_name("N")
      ->default_str(fmt::format("{}", value));
}

void add_complex(CLI::App& app, const std::string& flag, Complex& value, const char* help) {
  const auto read = [=, &value](const std::string& text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string::npos || comma != text.rfind(',')) {
      throw course::InputError(
          fmt::format("{} must be two numbers, as in -0.8,0.156, not '{}'", flag, text));
    }
    value = {to_number("each part of " + flag, text.substr(0, comma), -max_part, max_part),
             to_number("each part of " + flag, text.substr(comma + 1), -max_part, max_part)};
  };
  app.add_option_function<std::string>(flag, read, help)
      ->type_name("RE,IM")
      ->default_str(fmt::format("{},{}", value.re, value.im));
}

}  // namespace

std::optional<Options> parse_options(int argc, char** argv) {
  Options options;
  View& view = options.view;
  std::vector<std::string> tasks;
  tasks.reserve(versions.size());
  for (const Version& version : versions) tasks.emplace_back(version.name);

  CLI::App app("Draws a Julia set on the GPU, checks it against the CPU, and times both.", "julia");
  add_number(app, "--width", view.width, 1, max_side, "Pixels across");
  add_number(app, "--height", view.height, 1, max_side, "Pixels down");
  add_complex(app, "--c", view.c, "What each step adds");
  add_complex(app, "--centre", view.centre, "The point in the middle of the picture");
  add_number(app, "--scale", view.scale, min_scale, max_scale,
             "From the centre to the nearest edge");
  add_number(app, "--iterations", view.iterations, 1, max_iterations, "The largest count");
  app.add_option("--output", options.output, "The PNG to write")->capture_default_str();
  app.add_option("--task", options.task, "Which task draws; by default the last one started")
      ->check(CLI::IsMember(tasks));
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    fmt::print("{}", app.help());
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw course::InputError(fmt::format("{}; see --help", error.what()));
  }

  if (pixel_count(view) > course::max_png_pixels) {
    throw course::InputError(fmt::format("{} is {} pixels, and the limit is {}", size_name(view),
                                         pixel_count(view), course::max_png_pixels));
  }
  return options;
}

}  // namespace julia
