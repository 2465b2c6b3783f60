#include "bench/benchmark.hpp"

#include <algorithm>

#include "system/error.hpp"

namespace course::tool {
namespace {

Timing to_timing(const nlohmann::json& row) {
  Timing timing{row.at("name").get<std::string>(),
                row.at("size").get<std::string>(),
                row.at("ms").get<double>(),
                row.at("role").get<std::string>(),
                row.value("task", ""),
                row.value("rate", 0.0),
                row.value("unit", ""),
                row.value("needs", std::vector<std::string>{}),
                row.value("n", 0.0)};
  if (timing.milliseconds <= 0) throw std::runtime_error(timing.name + " took no time");
  return timing;
}

std::string lay_out_json(const Json& value, const std::string& rows, bool has_rows) {
  const auto text_of = [](const Json& part) {
    return part.dump(-1, ' ', false, Json::error_handler_t::replace);
  };
  if (!value.is_structured()) return text_of(value);
  std::string text;
  for (const auto& item : value.items()) {
    if (!text.empty()) text += has_rows ? "," : ", ";
    if (has_rows) text += "\n  ";
    if (value.is_object()) text += text_of(item.key()) + ": ";
    text += lay_out_json(item.value(), rows, item.key() == rows);
  }
  if (has_rows) text += "\n";
  return value.is_object() ? "{" + text + "}" : "[" + text + "]";
}

}  // namespace

double Benchmark::milliseconds_of(const std::string& role, const Timing& row) const {
  double longest = 0;
  for (const Timing& other : rows) {
    if (other.role == role && other.size == row.size) {
      longest = std::max(longest, other.milliseconds);
    }
  }
  return longest;
}

Benchmark Benchmark::without_points() const {
  Benchmark rest = *this;
  std::erase_if(rest.rows, [](const Timing& row) { return row.is_point(); });
  return rest;
}

Benchmark parse_benchmark(const std::string& text, const std::string& origin) {
  try {
    const auto document = nlohmann::json::parse(text);  // Unlike Json, safe at any depth.
    if (document.at("format") != 1) throw std::runtime_error("its format is not 1");
    Benchmark benchmark{document.at("device").get<std::string>(), {}};
    for (const auto& row : document.at("rows")) benchmark.rows.push_back(to_timing(row));
    if (benchmark.rows.empty()) throw std::runtime_error("it has no rows");
    return benchmark;
  } catch (const std::exception& error) {
    throw Error(exit_usage, origin + " is not a benchmark's JSON: " + error.what());
  }
}

fs::path recorded_file(const fs::path& folder) { return folder / "app" / "recorded.json"; }

Benchmark read_recorded(const fs::path& folder) {
  return parse_benchmark(read_file(recorded_file(folder)), recorded_file(folder));
}

std::string json_by_rows(const Json& document, const std::string& rows) {
  return lay_out_json(document, rows, false) + "\n";
}

std::string measured_json(const std::string& text, const std::string& answers) {
  Json document = Json::parse(text);
  document["answers"] = answers;
  return json_by_rows(document, "rows");
}

}  // namespace course::tool
