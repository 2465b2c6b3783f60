#include "grading/logs.hpp"

#include <nlohmann/json.hpp>

namespace course::tool {
namespace {

using Json = nlohmann::ordered_json;

template <typename Visit>
void for_each_record(const std::string& text, Visit visit) {
  for (const std::string& line : split_lines(text)) {
    try {
      visit(Json::parse(line));
    } catch (const Json::exception&) {
      continue;  // The verdict rests on the records that are whole, and on the exit code.
    }
  }
}

std::string text_of(const Json& record, const char* key) {
  return trim(record.at(key).get<std::string>());
}

}  // namespace

HarnessLog parse_harness_log(const std::string& text) {
  HarnessLog log;
  for_each_record(text, [&](const Json& record) {
    const std::string event = text_of(record, "event");
    if (event == "start") log.last_test = text_of(record, "test");
    if (event == "failure") log.failures.push_back(text_of(record, "message"));
    if (event == "note") log.notes.push_back(text_of(record, "message"));
    if (event == "finished") {
      log.ran = record.at("ran").get<int>();
      log.failed = record.at("failed").get<int>();
      log.finished = true;
    }
  });
  return log;
}

SimulatorLog parse_simulator_log(const std::string& text) {
  SimulatorLog log;
  for_each_record(text, [&](const Json& record) {
    if (record.contains("counts")) {
      record.at("counts").get_to(log.counts);
    } else {
      log.faults.push_back({text_of(record, "kind"), text_of(record, "text")});
    }
  });
  return log;
}

}  // namespace course::tool
