/// @file
/// JSON, as the tool writes it.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace course::tool {

using Json = nlohmann::ordered_json;

/// A student's program may print bytes that are not UTF-8; those are replaced.
inline std::string json_text(const Json& document) {
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace course::tool
