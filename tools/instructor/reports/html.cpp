#include "reports/html.hpp"

#include <fmt/format.h>

#ifdef COURSE_HAS_MUSTACHE
#include <kainjow/mustache.hpp>
#endif

#include "system/error.hpp"

namespace course::tool {

#ifdef COURSE_HAS_MUSTACHE

namespace {

namespace mustache = kainjow::mustache;

mustache::data to_mustache(const Json& value) {
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_null()) return false;
  if (value.is_number()) return value.dump();
  if (value.is_string()) {
    const auto& text = value.get_ref<const std::string&>();
    return text.empty() ? mustache::data(false) : mustache::data(text);
  }
  mustache::data data(value.is_array() ? mustache::data::type::list : mustache::data::type::object);
  for (const auto& item : value.items()) {
    if (value.is_array()) {
      data.push_back(to_mustache(item.value()));
    } else {
      data.set(item.key(), to_mustache(item.value()));
    }
  }
  return data;
}

}  // namespace

void require_mustache() {}

std::string fill_page(const ClassFacts& facts, const std::string& name, Json values) {
  values.update({{"lab", facts.lab->name},
                 {"lab_title", facts.lab->title},
                 {"toolkit", facts.toolkit},
                 {"gpu", facts.gpu}});
  mustache::data data = to_mustache(Json::parse(json_text(values)));  // Now it is valid UTF-8.
  for (const auto& part : fs::directory_iterator(facts.templates)) {
    data.set(part.path().filename(), mustache::partial([part] { return trim(read_file(part)); }));
  }
  mustache::mustache page(read_file(facts.templates / name));
  page.set_custom_escape(escaped_for_html);  // The library's own lets control characters through.
  std::string html = page.render(data);
  if (page.is_valid()) return html;
  throw Error(exit_usage, (facts.templates / name).string() + ": " + page.error_message());
}

#else

void require_mustache() {
  throw Error(exit_missing,
              "grade writes its pages with the Mustache library, which was not found. Install "
              "libkainjow-mustache-dev (on Debian and Ubuntu), and then run ./course doctor");
}

std::string fill_page(const ClassFacts&, const std::string&, Json) {
  require_mustache();
  return {};
}

#endif

Json section_of(const Json& rows) { return rows.empty() ? Json() : Json{{"rows", rows}}; }

Json badge(const std::string& status) {
  return {{"status", status}, {"words", replace_all(status, "-", " ")}};
}

std::string speed_text(const ClassFacts& facts, const TaskResult& task) {
  const double speed = facts.speed_of(task);
  return speed > 0 ? fmt::format("{:.2f}", speed) : "";
}

}  // namespace course::tool
