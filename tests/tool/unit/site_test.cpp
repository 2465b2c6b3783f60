// What the site is made from. tests/site/check.sh checks what Doxygen and Marp make of it.

#include "site/site.hpp"
#include "matchers.hpp"
#include "site/markdown.hpp"

namespace course::tool {
namespace {

class Site : public testing::Test {
 protected:
  Site() {
    put("README.md",
        "# Course\n[The manual](docs/manual.md#a-gpu), [key](solutions/01-a/sum.cu)\n");
    put("docs/manual.md",
        "# Manual\n## A GPU\n**`__x = &y; a --b`**\n## A GPU\n```math\nx^2\n```\n");
    put("docs/unlinked.md", "# Not on the site\n");
    put("labs/01-a/lab.json", R"({"format": 1, "name": "01-a", "title": "A", "tasks": [
        {"name": "sum", "title": "Sum", "file": "sum.cu",
         "groups": [{"name": "Right", "title": "right", "points": 100}]}]})");
    put("labs/01-a/README.md",
        "# Lab 01\n[Slides](../../slides/01-a/deck.md) [Contracts](a.hpp) [Task](sum.cu)\n");
    put("labs/01-a/a.hpp", "namespace lab_a {\nvoid sum();\n}\n");
    put("labs/01-a/sum.cu", "void sum() { typed_secret(); }\n");
    put("solutions/01-a/sum.cu",
        "void sum() {\n  // BEGIN SOLUTION: add up.\n  secret();\n  // END SOLUTION\n}\n");
    put("slides/01-a/deck.md", "# A\n");
    put("slides/01-a/demo.cu",
        "int main() {\r\n  // [all]\r\n\r\n  if (a) {\r\n    // [inner]\r\n    b();\r\n"
        "    // [inner]\r\n  }\r\n  // [all]\r\n}");
  }

  void put(const fs::path& file, const std::string& text) const {
    write_with_folders(scratch_.path() / file, text);
  }

  SiteMap map() const { return SiteMap(scratch_.path()); }

  std::string deck_of(const std::string& text) const {
    put("slides/01-a/deck.md", text);
    return with_code_cut_in(scratch_.path() / "slides/01-a/deck.md");
  }

 private:
  TemporaryFolder scratch_;
};

TEST_F(Site, AHandoutItsDeckAndItsContractsLinkToEachOther) {
  const auto pages = doxygen_pages(map(), true);
  EXPECT_THAT(
      pages.at("labs/01-a/README.md"),
      HasSubstr("[Slides](slides/01-a/deck.html) [Contracts](group__lab__a__contracts.html) "
                "[Task](labs-01-a-sum-cu.html)"));
  EXPECT_THAT(pages.at("labs/01-a/a.hpp"),
              HasSubstr("[Handout](labs-01-a.html), [slides](slides/01-a/deck.html), [PDF]"));
  EXPECT_EQ(map().address({"", "../../labs/01-a/README.md"}, "slides/01-a/deck.md"),
            "labs-01-a.html");
  EXPECT_THAT(doxygen_pages(map(), false).at("1-labs.md"), Not(HasSubstr("PDF")));
}

TEST_F(Site, ATitleSuitsTheVersionOfDoxygen) {
  const std::string page = "# A lab {#labs-01}\n# Tasks {#tasks}\n";
  EXPECT_EQ(titled_for_doxygen(page, "1.9.4\n"), page);
  for (const char* version : {"1.9.7 (a5f0654)\n", "1.18.0\n"}) {
    EXPECT_EQ(titled_for_doxygen(page, version), "@page labs-01 A lab\n# Tasks {#tasks}\n");
    EXPECT_EQ(titled_for_doxygen("# Home\n# A {#a}\n", version), "# Home\n# A {#a}\n");
  }
}

TEST_F(Site, APageKeepsItsLinesAndItsCode) {
  const auto pages = doxygen_pages(map(), true);
  EXPECT_THAT(split_lines(pages.at("docs/manual.md")),
              ElementsAre("# Manual {#docs-manual}", "# A GPU {#docs-manual_a_gpu}",
                          R"(<b><code>\_\_x = \&y; a \--b</code></b>)",
                          "# A GPU {#docs-manual_a_gpu_1}", R"(\f[)", "x^2", R"(\f])"));
  EXPECT_THAT(pages.at("README.md"), HasSubstr("(docs-manual.html#docs-manual_a_gpu), key\n"));
  EXPECT_FALSE(pages.contains("docs/unlinked.md"));
}

TEST_F(Site, ShowsNoAnswer) {
  const auto pages = doxygen_pages(map(), true);
  EXPECT_THAT(pages.at("labs/01-a/sum.cu.md"), HasSubstr("TODO: add up."));
  for (const auto& [path, text] : pages) EXPECT_THAT(text, Not(HasSubstr("secret"))) << path;
}

TEST_F(Site, ALinkToNothingNamesItsPage) {
  put("docs/manual.md", "# Manual\n![A plot](plot.svg)\n");
  EXPECT_THAT([&] { map(); },
              fails_with(exit_usage, "docs/manual.md links to plot.svg, which is not there"));
}

TEST_F(Site, ADecksCodeIsCutFromItsProgram) {
  EXPECT_EQ(
      deck_of("```cpp demo.cu#all\n```\n```sh\nls\n```\n```cpp demo.cu#inner\r\nold();\r\n```"),
      "```cpp demo.cu#all\nif (a) {\n  b();\n}\n```\n```sh\nls\n```\n```cpp "
      "demo.cu#inner\nb();\n```\n");
}

TEST_F(Site, CodeThatIsNotCutIsRefused) {
  const auto refuses = [&](const std::string& fence, const std::string& cause) {
    EXPECT_THAT([&] { deck_of("# A\n" + fence + "\n```\n"); },
                fails_with(exit_usage, "deck.md:2: " + cause));
  };
  refuses("```CUDA\nint typed;", "code on a slide is cut from a file");
  refuses("```cpp demo.cu#other", "demo.cu needs the line // [other] twice");
  refuses("```cpp gone.cu", "there is no gone.cu beside the deck");
  refuses("```cpp ../../solutions/01-a/sum.cu", "there is no ../../solutions/01-a/sum.cu beside");
}

}  // namespace
}  // namespace course::tool
