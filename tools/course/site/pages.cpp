#include "site/site.hpp"

#include <fmt/format.h>

#include <cstring>

#include "labs/given_files.hpp"

namespace course::tool {
namespace {

std::string linked_on_the_site(const SiteMap& map, const fs::path& page) {
  return rewrite_links(map.read(page), [&](const Link& link) {
    const std::string address = link.is_local() ? map.address(link, page) : link.target;
    if (address.empty()) return link.words;
    if (!link.is_picture) return link.to(address);
    // Doxygen's own pictures share one folder, in which every lab's picture.png would be the same.
    return fmt::format(R"(<img src="{}" alt="{}"/>)", address, escaped_for_html(link.words));
  });
}

/// Between backquotes, some versions of Doxygen still find commands, entities and dashes.
std::string code_element(const std::string& code) {
  std::string text = replace_all(code, "\\|", "|");  // As a table must write it.
  for (const std::string mark :
       {"\\", "@", "&", "<", ">", "#", "%", "$", "\"", "|", "--", "_", "*"}) {
    text = replace_all(text, mark, fmt::format("\\{}", mark));
  }
  return "<code>" + text + "</code>";
}

/// Doxygen misses bold text that begins or ends with code.
std::string with_bold_elements(std::string prose) {
  bool is_bold = false;
  for (std::size_t at = 0; (at = prose.find("**", at)) != std::string::npos; is_bold = !is_bold) {
    prose.replace(at, 2, is_bold ? "</b>" : "<b>");
  }
  return prose;
}

/// Labels the headings. A page's title is its only one of the first level, so the others go up one.
std::string with_labels(const std::string& prose, const fs::path& page, Strings& anchors) {
  std::string text;
  for (const std::string& line : split_lines(prose)) {
    const std::string heading = heading_of(line);
    if (heading.empty()) {
      text.append(line).append("\n");
      continue;
    }
    const bool is_title = anchors.empty();
    const auto repeats = std::ranges::count(anchors, anchor_of(heading));
    anchors.push_back(anchor_of(heading));
    const std::string anchor = anchors.back() + (repeats == 0 ? "" : fmt::format("-{}", repeats));
    const std::string label = label_of(page, is_title ? "" : anchor);
    const std::string plain = replace_all(line.substr(line.starts_with("##") ? 1 : 0), "`", "");
    if (page != "README.md") {
      text += fmt::format("{} {{#{}}}\n", plain, label);
    } else {  // Doxygen labels its main page itself, and would list that page's sections as pages.
      text += is_title ? plain + "\n" : fmt::format("<h1 id=\"{}\">{}</h1>\n", label, heading);
    }
  }
  return text;
}

std::string markdown_page(const SiteMap& map, const fs::path& page) {
  std::string text;
  Strings anchors;
  for (const Passage& passage : split_at_fences(linked_on_the_site(map, page))) {
    if (!passage.is_fenced) {
      const std::string prose = with_labels(passage.text, page, anchors);
      text += with_bold_elements(rewrite_code_spans(prose, code_element));
    } else if (passage.label == "math") {
      text += fmt::format("\\f[\n{}\\f]\n", passage.text);
    } else if (passage.label == "cpp") {
      text += passage.markdown();
    } else {  // Doxygen would colour it as C++.
      text += fmt::format("@verbatim\n{}@endverbatim\n", passage.text);
    }
  }
  return text;
}

std::string listing_page(const SiteMap& map, const fs::path& file) {
  const bool is_code = contains({".cpp", ".cu", ".cuh", ".hpp"}, file.extension().string());
  return fmt::format("# {} {{#{}}}\n\n~~~~~~{{.{}}}\n{}\n~~~~~~\n", replace_all(file, "labs/", ""),
                     label_of(file), is_code ? "cpp" : "unparsed", trim(normalise(map.read(file))));
}

std::string subpages(const Strings& files) {
  std::string text;
  for (const std::string& file : files) text += fmt::format("- @subpage {}\n", label_of(file));
  return text;
}

std::string slides_links(const SiteMap& map, const fs::path& deck, bool has_pdfs) {
  if (!contains(map.decks(), deck.string())) return {};
  const std::string stem = deck.parent_path() / deck.stem();
  return fmt::format("[slides]({}.html)", stem) +
         (has_pdfs ? fmt::format(", [PDF]({}.pdf)", stem) : "");
}

/// The namespace of the lab's contracts, or nothing.
std::string contracts_of(const SiteMap& map, const Lab& lab) {
  for (const std::string& file : given_files(map.root(), lab)) {
    if (std::string name = map.contracts_in(file); !name.empty()) return name;
  }
  return {};
}

std::string labs_page(const SiteMap& map, bool has_pdfs) {
  std::string text =
      "# Labs and lectures {#labs}\n\n| Lab | Lecture | Contracts |\n|---|---|---|\n";
  for (const fs::path deck : map.decks()) {
    const std::string name = deck.parent_path().filename();
    if (std::ranges::count(map.labs(), name, &Lab::name) != 0) continue;
    text += fmt::format("| The {} | {} | &nbsp; |\n",
                        replace_all(name.substr(name.find('-') + 1), "-", " "),
                        slides_links(map, deck, has_pdfs));
  }
  for (const Lab& lab : map.labs()) {
    const std::string contracts = contracts_of(map, lab);
    text += fmt::format("| @subpage {} | {} | {} |\n", label_of(handout_of(lab)),
                        slides_links(map, deck_of(lab), has_pdfs),
                        contracts.empty() ? "" : "@ref " + contracts + "_contracts \"contracts\"");
  }
  return text + "\nIn a deck, the arrow keys turn the slides, and P opens the speaker's notes.\n";
}

/// Gathers what a lab's header declares on a page of its own, apart from the given code in the same
/// namespace, with the way back to its handout and its lecture.
std::string as_contracts(const SiteMap& map, const fs::path& header, bool has_pdfs) {
  const std::string name = map.contracts_in(header);
  const Lab& lab = *map.lab_of(header);
  const std::string slides = slides_links(map, deck_of(lab), has_pdfs);
  std::string text = map.read(header);
  text.insert(text.rfind('}'), "/** @} */ ");
  text.insert(text.find('{', text.find("namespace " + name)) + 1,
              fmt::format(" /** @addtogroup {}_contracts */ /** @{{ */", name));
  return text + fmt::format(
                    "/** @defgroup {0}_contracts {1}: contracts\n@copybrief {0}\n\n"
                    "@details [Handout]({2}.html){3}\n\n@copydetails {0}\n*/\n",
                    name, lab.name, label_of(handout_of(lab)), slides.empty() ? "" : ", " + slides);
}

}  // namespace

std::string titled_for_doxygen(const std::string& page, const std::string& version) {
  const std::size_t label = page.find(" {#");
  const std::size_t end = page.find("}\n");
  const bool has_labelled_title = page.starts_with("# ") && label < end && end < page.find('\n');
  if (!has_labelled_title || strverscmp(version.c_str(), "1.9.7") < 0) return page;
  return fmt::format("@page {} {}{}", page.substr(label + 3, end - label - 3),
                     page.substr(2, label - 2), page.substr(end + 1));
}

std::map<std::string, std::string> doxygen_pages(const SiteMap& map, bool has_pdfs) {
  std::map<std::string, std::string> pages;
  Strings manual;
  Strings files = map.listings();
  for (const std::string& file : map.listings()) pages[file + ".md"] = listing_page(map, file);
  for (const std::string& page : map.pages()) {
    pages[page] = markdown_page(map, page);
    const bool is_handout = std::ranges::count(map.labs(), fs::path(page), handout_of) != 0;
    if (!is_handout && page != "README.md") {
      (page.starts_with("labs/") ? files : manual).push_back(page);
    }
  }
  const std::string readme = map.read("README.md");  // It ends with the manual's table.
  std::ranges::sort(manual, {}, [&](const std::string& page) { return readme.rfind(page); });
  std::ranges::sort(files);

  // The numbers set the order in the side bar.
  pages["1-labs.md"] = labs_page(map, has_pdfs);
  pages["2-manual.md"] = "# Manual {#manual}\n\n" + subpages(manual);
  pages["3-files.md"] = "# Starters and other files {#listings}\n\n" + subpages(files);

  for (const char* folder : {"common", "labs"}) {
    for (const std::string& file : files_below(map.root(), folder)) {
      if (!file.ends_with(".hpp")) continue;
      pages[file] =
          map.contracts_in(file).empty() ? map.read(file) : as_contracts(map, file, has_pdfs);
    }
  }
  return pages;
}

}  // namespace course::tool
