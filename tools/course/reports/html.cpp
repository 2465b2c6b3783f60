#include "reports/html.hpp"

#include <fmt/format.h>

namespace course::tool {
namespace {

const char* const page_style = R"(
:root { color-scheme: light dark; --ink: #1f2328; --faint: #59636e; --line: #d1d9e0; --paper: #fff;
  --panel: #f6f8fa; --good: #1a7f37; --bad: #cf222e; --open: #9a6700; --bar: #0969da; }
@media (prefers-color-scheme: dark) { :root { --ink: #e6edf3; --faint: #9198a1; --line: #3d444d;
  --paper: #0d1117; --panel: #151b23; --good: #3fb950; --bad: #f85149; --open: #d29922;
  --bar: #4493f8; } }
body { font: 16px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper);
  max-width: 62rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word; }
h1 { font-size: 1.7rem; margin: 0; }
h2 { font-size: 1.25rem; margin: 2.2rem 0 .6rem; }
h3 { font-size: 1rem; margin: 1.4rem 0 .3rem; }
a { color: var(--bar); }
p { margin: .5rem 0; }
pre { font: 13px/1.45 ui-monospace, monospace; background: var(--panel); margin: .4rem 0;
  padding: .6rem .8rem; border-radius: 6px; white-space: pre-wrap; overflow-wrap: anywhere; }
.wide { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; }
th, td { text-align: left; vertical-align: top; padding: .3rem .6rem;
  border-bottom: 1px solid var(--line); }
th { font-size: .85rem; color: var(--faint); vertical-align: bottom; }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.faint { color: var(--faint); }
.small { font-size: .85rem; }
.figures { display: flex; flex-wrap: wrap; gap: .8rem; margin: 1.2rem 0; }
.figures div { background: var(--panel); border-radius: 8px; padding: .6rem 1.1rem;
  color: var(--faint); }
.figures b { display: block; font-size: 1.6rem; color: var(--ink); }
.notice { border-left: 4px solid var(--open); background: var(--panel); padding: .5rem .9rem; }
.badge { font-size: .8rem; font-weight: 600; white-space: nowrap; border: 1px solid;
  border-radius: 1rem; padding: 0 .5rem; color: var(--faint); }
.passed { color: var(--good); }
.failed, .timeout, .compile-error { color: var(--bad); }
.needs-review, .overridden, .late { color: var(--open); }
.stack { display: flex; min-width: 10rem; height: 1rem; margin-top: .25rem; background: var(--line); }
.stack span { background: currentColor; }
.spread { display: flex; align-items: flex-end; gap: 4px; text-align: center; font-size: .8rem; }
.spread > div { flex: 1; min-width: 0; }
.spread span { display: block; background: var(--bar); min-height: 1px; }
summary { cursor: pointer; }
)";

}  // namespace

std::string escaped(const std::string& text) {
  std::string html;
  for (const unsigned char letter : text) {
    if (std::string_view("<>&\"'").find(letter) != std::string_view::npos) {
      html += fmt::format("&#{};", static_cast<int>(letter));
    } else {
      const bool is_control = letter < ' ' && letter != '\n' && letter != '\t';
      html += is_control ? '?' : static_cast<char>(letter);
    }
  }
  return html;
}

std::string html_page(const std::string& title, const std::string& body) {
  return fmt::format(
      "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n"
      "<meta http-equiv='Content-Security-Policy' "
      "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
      "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
      "<title>{}</title>\n<style>{}</style>\n{}</html>\n",
      escaped(title), page_style, body);
}

std::string badge(const std::string& status) {
  return fmt::format("<span class='badge {}'>{}</span>", status, replace_all(status, "-", " "));
}

std::string message_blocks(const Strings& messages) {
  std::string html;
  for (const std::string& message : messages) html += "<pre>" + escaped(message) + "</pre>\n";
  return html;
}

}  // namespace course::tool
