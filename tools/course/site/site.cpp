#include "site/site.hpp"

#include "site/markdown.hpp"
#include "system/error.hpp"
#include "system/process.hpp"
#include "system/terminal.hpp"

namespace course::tool {
namespace {

void copy_from_tools(const SiteBuild& build, const fs::path& file, const fs::path& folder) {
  if (!fs::exists(build.tools / file)) {
    throw Error(exit_missing, (build.tools / file).string() + " is missing. Delete " +
                                  build.tools.string() + ", and run ./course docs again");
  }
  write_with_folders(folder / file.filename(), read_file(build.tools / file));
}

void run_site_tool(const Command& command, int exit_code, const std::string& failure) {
  const Outcome outcome = run_captured(command);
  if (!outcome.succeeded()) throw Error(exit_code, failure + "\n" + abridge(outcome.errors, 40));
}

/// Doxygen reads copies, so that no path in its settings needs quoting.
void run_doxygen(const SiteMap& map, const SiteBuild& build) {
  const fs::path input = build.work / "input";
  const std::string version = run_captured({{"doxygen", "--version"}}).output;
  for (const auto& [path, text] : doxygen_pages(map, build.has_pdfs)) {
    write_with_folders(input / path, titled_for_doxygen(text, version));
  }
  for (const char* file : {"Doxyfile", "layout.xml", "site.css"}) {
    write_file(build.work / file, map.read(fs::path("tools/site") / file));
  }
  for (const char* file : {"doxygen-awesome.css", "doxygen-awesome-sidebar-only.css",
                           "node_modules/mathjax-full/es5/tex-svg.js"}) {
    copy_from_tools(build, file, build.work);
  }

  // The header that this Doxygen would write, but for its way to MathJax, which uses the network.
  run_site_tool(
      {{"doxygen", "-w", "html", "default.html", "footer.html", "default.css"}, {}, build.work},
      exit_missing, "Doxygen does not run.");
  write_file(build.work / "header.html",
             replace_all(read_file(build.work / "default.html"), "$mathjax",
                         R"(<script defer="defer" src="$relpath^tex-svg.js"></script>)"));
  const Outcome outcome = run_captured({{"doxygen", "Doxyfile"}, {}, build.work});
  if (outcome.succeeded()) return;
  throw Error(exit_usage,
              "Doxygen's warnings are errors:\n" +
                  abridge(replace_all(outcome.errors, input.string(), map.root().string()), 40));
}

/// Writes the decks into `site`, has Marp convert them, and removes their Markdown again.
void run_marp(const SiteMap& map, const SiteBuild& build, const fs::path& site, bool to_pdf) {
  Strings arguments{
      build.tools / "node_modules/.bin/marp", "--no-stdin", "--config-file",
      map.root() / "slides/marp.json",        "--theme",    map.root() / "slides/theme.css"};
  if (to_pdf) append(arguments, {"--pdf", "--pdf-outlines", "--browser-timeout", "300"});
  for (const std::string& deck : map.decks()) {
    const std::string text = with_code_cut_in(map.root() / deck);
    write_with_folders(site / deck, rewrite_links(text, [&](const Link& link) {
                         if (!link.is_local()) return link.to(link.target);
                         const std::string address = map.address(link, deck);
                         // In a PDF, a link to a page would name a folder of this machine.
                         if (address.empty() || (to_pdf && !link.is_picture)) return link.words;
                         return link.to("../../" + address);
                       }));
    arguments.push_back(deck);
  }
  run_site_tool({arguments, {}, site}, exit_missing,
                to_pdf ? "Marp could not print the slides; --no-pdf leaves that out."
                       : "Marp could not build the slides.");
  for (const std::string& deck : map.decks()) fs::remove(site / deck);
}

}  // namespace

fs::path build_site(const SiteMap& map, const SiteBuild& build) {
  fs::path site = build.work / "html";
  print_progress("Building the pages...");
  run_doxygen(map, build);
  for (const std::string& file : map.pictures()) write_with_folders(site / file, map.read(file));
  if (map.decks().empty()) return site;

  print_progress("Building the slides...");
  for (const char* font :
       {"inter/files/inter-latin-wght-normal.woff2", "inter/files/inter-latin-wght-italic.woff2",
        "jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2"}) {
    copy_from_tools(build, fs::path("node_modules/@fontsource-variable") / font,
                    site / "slides/fonts");
  }
  run_marp(map, build, site, false);
  if (build.has_pdfs) run_marp(map, build, site, true);
  return site;
}

}  // namespace course::tool
