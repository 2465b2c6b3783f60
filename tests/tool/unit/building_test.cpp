#include <chrono>

#include "building/cached_step.hpp"
#include "loose/loose_program.hpp"
#include "matchers.hpp"

namespace course::tool {
namespace {

TEST(CompilerText, ReadsADependencyFileWithSpaces) {
  EXPECT_THAT(parse_depfile("/my\\ labs/a.o : /my\\ labs/a.cu \\\n    /usr/b.h\n"),
              ElementsAre("/my labs/a.cu", "/usr/b.h"));
  EXPECT_THAT(parse_depfile(""), IsEmpty());
}

TEST(CompilerText, RewritesOnlyTheLocation) {
  EXPECT_EQ(tidy_diagnostics("/labs (1)/a.cu(21): error: f(2): no\n\n  case f(x): break;\n"
                             "1 error detected in the compilation of \"a.cu\".\n"),
            "/labs (1)/a.cu:21: error: f(2): no\n  case f(x): break;");
}

TEST(CompilerText, ShowsARepeatedWarningOnce) {
  const std::string first = "a.cu:1: warning: unused\n  int a;\n      ^\n";
  const std::string second = "a.cu:2: warning: unused\n  int b;\n      ^";
  EXPECT_EQ(tidy_diagnostics(first + second + "\n" + first), first + second);
}

TEST(CompilerText, ExplainsABeginnersSlips) {
  EXPECT_THAT(advice_on_compiling(R"(error: macro "CUDA_CHECK" passed 2 arguments)"),
              HasSubstr("cudaGetLastError"));
  EXPECT_THAT(advice_on_compiling(R"(no instance of overloaded function "cudaMallocHost" matches)"),
              HasSubstr("&pointer"));
  EXPECT_THAT(advice_on_compiling("ptxas: Feature 'cp.async' requires .target sm_80 or higher"),
              HasSubstr("compiled for compute capability 7.5"));
  EXPECT_EQ(advice_on_compiling("error: expected a \";\""), "");
}

TEST(CompilerText, ExplainsTheLinker) {
  EXPECT_THAT(advice_on_linking("ld: b.o: multiple definition of `kernel'"),
              HasSubstr("unnamed namespace"));
  EXPECT_THAT(advice_on_linking("a.o: undefined reference to `render'"),
              HasSubstr("checked alone"));
}

TEST(MissingFeatures, AreToldFromMistakes) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"a.cu:2: undefined reference to `cufftPlan1d'", "cuFFT"},
      {"a.cu:1:10: fatal error: cublas_v2.h: No such file or directory", "cuBLAS"},
      {"a.cu:2: undefined reference to `cut()'\na.cu:3: undefined reference to `cuInit'",
       "driver API"},
      {"ptxas fatal   : Unresolved extern function '_Z1fv'", "-rdc"},
      {"error: kernel launch from __device__ or __global__ functions requires separate compilation "
       "mode",
       "a kernel from a kernel"},
      {"ptxas: error: Feature 'elect' requires .target sm_90 or higher", "a newer GPU"}};
  for (const auto& [diagnostics, feature] : cases) {
    EXPECT_THAT(missing_feature_in(diagnostics), HasSubstr(feature));
  }
  EXPECT_EQ(missing_feature_in("a.cu:2: undefined reference to `cube(int)'"), "");
  EXPECT_EQ(missing_feature_in(R"(a.cu:1: error: identifier "cublas" is undefined)"), "");
}

/// A "compiler" that copies its input, and counts its runs.
class CachedStep : public testing::Test {
 protected:
  CachedStep() { write_file(input, "one"); }

  Product build(const std::string& extra = "true") const {
    const std::string script = R"(printf x >>"$1.runs"; cp "$1" "$3"; )" + extra;
    return run_cached_step({"sh", "-c", script, "sh", input}, product, {input});
  }

  std::size_t runs() const { return read_file(input + ".runs").size(); }

  static void touch(const fs::path& path) {
    fs::last_write_time(path, fs::file_time_type::clock::now() + std::chrono::seconds(5));
  }

  TemporaryFolder folder;
  std::string input = folder.path() / "input";
  std::string product = folder.path() / "product";
};

TEST_F(CachedStep, RunsAgainOnlyWhenItsCommandOrInputChanges) {
  build("echo careful >&2");
  EXPECT_EQ(build("echo careful >&2").diagnostics, "careful");
  EXPECT_EQ(runs(), 1U);
  build();
  EXPECT_EQ(runs(), 2U);
  touch(input);
  build();
  EXPECT_EQ(runs(), 3U);
}

TEST_F(CachedStep, FollowsTheDependencyFile) {
  const std::string header = folder.path() / "header";
  write_file(header, "");
  write_file(product + ".d", "product: " + replace_all(header, " ", "\\ "));
  build();
  build();
  touch(header);
  build();
  EXPECT_EQ(runs(), 2U);
}

TEST_F(CachedStep, ACompilerGetsItsSlowFeaturesOnlyIfItFailsWithoutThem) {
  const auto compile = [&](const std::string& condition) {
    const std::string script =
        R"(for last; do :; done; printf x >>"$1.runs"; )" + condition + R"( && echo "$2" >"$last")";
    EXPECT_TRUE(run_cached_compile({"sh", "-c", script, "sh", input}, product, {input}).is_built);
    return read_file(product);
  };
  EXPECT_THAT(compile("true"), Not(HasSubstr("lambda")));
  EXPECT_EQ(runs(), 1U);
  const std::string needs_lambdas = R"(test "$2" = --extended-lambda)";
  EXPECT_EQ(compile(needs_lambdas), "--extended-lambda\n");
  EXPECT_EQ(runs(), 3U);
  compile(needs_lambdas);
  EXPECT_EQ(runs(), 3U) << "the second attempt is cached too";
}

TEST_F(CachedStep, AFailureLeavesNoStaleProduct) {
  EXPECT_TRUE(build().is_built);
  EXPECT_FALSE(build("false").is_built);
  EXPECT_FALSE(build("false").is_machine_fault);
  EXPECT_FALSE(fs::exists(product));
  EXPECT_TRUE(build("echo No space left on device >&2; false").is_machine_fault);
}

}  // namespace
}  // namespace course::tool
