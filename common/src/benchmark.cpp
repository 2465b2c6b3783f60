#include <course/benchmark.hpp>

#include <course/event_timer.hpp>

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <locale>
#include <sstream>
#include <stdexcept>

namespace course {
namespace {

const char* name_of(Role role) {
  switch (role) {
    case Role::baseline: return "baseline";
    case Role::version: return "version";
    case Role::peer: return "peer";
    case Role::limit: return "limit";
    case Role::example: return "example";
  }
  throw std::invalid_argument("not a benchmark role");
}

/// Returns `text` as a JSON string. Names are one line, so control characters become spaces.
std::string json_string(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](unsigned char letter) { return letter < ' '; }, ' ');
  std::ostringstream json;
  json << std::quoted(text);
  return json.str();
}

std::string json_strings(const std::vector<std::string>& texts) {
  std::string json;
  for (const std::string& text : texts) json += (json.empty() ? "" : ", ") + json_string(text);
  return "[" + json + "]";
}

}  // namespace

float median_ms(const std::function<void()>& launch, int runs, int warm_up_runs) {
  return median_ms_after([] {}, launch, runs, warm_up_runs);
}

float median_ms_after(const std::function<void()>& prepare, const std::function<void()>& launch,
                      int runs, int warm_up_runs) {
  if (runs < 1) throw std::invalid_argument("a median needs at least one run");
  for (int run = 0; run < warm_up_runs; ++run) {
    prepare();
    launch();
  }

  EventTimer timer;
  std::vector<float> times(static_cast<std::size_t>(runs));
  for (float& time : times) {
    prepare();
    timer.start();
    launch();
    time = timer.stop_ms();
  }
  std::sort(times.begin(), times.end());
  return (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
}

std::string benchmark_json(const std::string& device, const std::vector<BenchmarkRow>& rows) {
  std::ostringstream json;
  json.imbue(std::locale::classic());  // A decimal comma is not JSON.
  json << R"({"format": 1, "device": )" << json_string(device) << R"(, "rows": [)";
  const char* separator = "\n";
  for (const BenchmarkRow& row : rows) {
    if (!std::isfinite(row.ms)) throw std::invalid_argument(row.name + " has no finite time");
    json << separator << R"(  {"name": )" << json_string(row.name) << R"(, "size": )"
         << json_string(row.size) << R"(, "ms": )" << row.ms << R"(, "role": )"
         << json_string(name_of(row.role));
    if (row.role == Role::version) {
      json << R"(, "task": )" << json_string(row.task.empty() ? row.name : row.task);
    }
    if (!row.needs.empty()) json << R"(, "needs": )" << json_strings(row.needs);
    if (row.n > 0) json << R"(, "n": )" << row.n;
    if (row.work > 0 && row.ms > 0) {
      json << R"(, "rate": )" << 1000 * row.work / row.ms << R"(, "unit": )"
           << json_string(row.unit);
    }
    json << "}";
    separator = ",\n";
  }
  json << "\n]}\n";
  return json.str();
}

}  // namespace course
