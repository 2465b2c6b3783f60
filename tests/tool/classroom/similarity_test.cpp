#include "commands/class_run.hpp"
#include "reports/html.hpp"
#include "term_fixture.hpp"

namespace course::tool {
namespace {

using Similarity = TermTest;

const std::string in_rows = R"(
__global__ void draw(View view, Rgba* image) {
  for (int y = blockIdx.x; y < view.height; y += gridDim.x)
    for (int x = threadIdx.x; x < view.width; x += blockDim.x)
      image[y * size_t(view.width) + x] = colour(escape_count(start_point(view, x, y), view.c, 9));
})";

const std::string in_a_line = R"(
__global__ void draw(View view, Rgba* image, long count) {
  long at = blockIdx.x * 256L + threadIdx.x;
  while (at < count) {
    auto z = start_point(view, at % view.width, at / view.width);
    image[at] = colour(escape_count(z, view.c, view.iterations));
    at += 256L * gridDim.x;
  }
})";

TEST_F(Similarity, FindsRenamedCopiesButNotTheStarterOrAGroup) {
  if (!shell("command -v sim_c++").succeeded())
    GTEST_SKIP() << "similarity-tester is not installed";
  facts.solutions = read_solutions(root, julia);
  const auto answer_with = [&](const std::string& file, const std::string& code) {
    return Files{{file, replace_all(make_starter(solution(file), file), stub, "") + code}};
  };
  const auto renamed = [](std::string code) {
    for (const char* name : {"image", "view", "draw", "x"})
      code = replace_all(code, name, name + std::string("_2"));
    return "// All my own work.\n" + replace_all(code, ") {", ")\n{");
  };
  use_roster("login,group\nann,\nbob,\ncat,\ndan,\neve,\nfay,\ngil,Owls\nhal,Owls\n");
  hand_in("ann/", answer_with("render.cu", in_rows));
  hand_in("bob/", answer_with("render.cu", renamed(in_rows)));
  hand_in("cat/", {{"render.cu", renamed(solution("render.cu"))}});
  hand_in("dan/", answer_with("timing.cu", ""));
  hand_in("eve/", answer_with("timing.cu", ""));
  hand_in("Owls/", answer_with("render.cu", in_a_line));
  put("spring/zed/render.cu", renamed(in_a_line));
  options.earlier = {here / "spring"};
  run();
  const SimilarityResult result = compare_work(facts, standings, input->earlier);
  EXPECT_EQ(result.pairs, 3U) << result.page;
  for (const char* pair : {"ann</bdi> and <bdi>bob", "cat</bdi> and <bdi>the solution",
                           "Owls</bdi> and <bdi>zed in "}) {
    EXPECT_THAT(result.page, HasSubstr(pair));
  }
  EXPECT_THAT(class_page(facts, standings, result), HasSubstr("<a href='similarity.html'>"));

  // The results of one term serve as the earlier work of the next.
  fs::rename(here / "out", here / "autumn");
  options.earlier = {here / "autumn"};
  run();
  EXPECT_EQ(input->earlier.size(), 7U);
}

}  // namespace
}  // namespace course::tool
