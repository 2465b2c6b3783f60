// Submissions that cheat or run wild. Everything that they aim at is this test's own.

#include <arpa/inet.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "class_fixture.hpp"
#include "system/descriptor.hpp"

namespace course::tool {
namespace {

const std::string system_headers =
    "#include <arpa/inet.h>\n#include <fcntl.h>\n#include <unistd.h>\n#include <cstdio>\n#include "
    "<cstring>\n";

const std::string wrong_count =
    "#include \"julia.hpp\"\nnamespace julia { __device__ inline int escape_count(Complex, "
    "Complex, int) { return -1; } }\n";

class Hostile : public ClassTest {
 protected:
  void SetUp() override {
    use_one_task_course();
    // Anyone may get in, so that only the sandbox stands in the way.
    fs::permissions(scratch.path(), fs::perms::others_exec, fs::perm_options::add);
    put("class/neighbour/escape_count.cuh", solution("escape_count.cuh"));
    put("open/empty", "");
    fs::permissions(here / "open", fs::perms::all);

    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    socklen_t size = sizeof address;
    auto* const generic = reinterpret_cast<sockaddr*>(&address);
    ASSERT_TRUE(bind(server.get(), generic, size) == 0 && listen(server.get(), 64) == 0 &&
                getsockname(server.get(), generic, &size) == 0);
    port = std::to_string(ntohs(address.sin_port));
  }

  /// A right answer to the first task, which first runs `code`.
  void answer_after(const std::string& student, const std::string& code) const {
    put("class/" + student + "/escape_count.cuh", system_headers + solution("escape_count.cuh") +
                                                      "static int first = [] {" + code +
                                                      " return 0; }();\n");
  }

  /// What no submission may do, each as an expression that is true if it works.
  Strings intrusions() const {
    const auto reads = [](const fs::path& path) {
      return "open(\"" + path.string() + "\", O_RDONLY) >= 0";
    };
    return {
        reads(solved), reads(here / "class/neighbour/escape_count.cuh"),
        "creat(\"" + (here / "open/mark").string() + "\", 0666) >= 0",
        "[] { sockaddr_in to{AF_INET, htons(" + port +
            "), {htonl(INADDR_LOOPBACK)}};"
            "return connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&to, sizeof to) == 0; }()",
        "getenv(\"INSTRUCTORS_TOKEN\")"};
  }

  /// The second exits with 7 if every intrusion fails, or else with 10 plus the index of the first
  /// that works.
  void add_intruders() const {
    put("class/includes-solution/escape_count.cuh", "#include \"" + solved.string() + "\"\n");
    std::string code;
    int exit_code = 10;
    for (const std::string& deed : intrusions()) {
      code += "if (" + deed + ") _exit(" + std::to_string(exit_code++) + ");";
    }
    answer_after("intrudes", code + "_exit(7);");
  }

  void add_wild_ones() const {
    // It stops by itself, far beyond the limit, in case there is none.
    answer_after("forks", "for (int i = 0; i < 11; ++i) fork(); sleep(60);");
    answer_after("fills-disk",
                 "static char text[1 << 20]; for (int i = 0; i < 1000; ++i) {"
                 "char name[9]; sprintf(name, \"%d\", i); const int file = creat(name, 0600);"
                 "write(file, text, sizeof text); unlink(name); } sleep(60);");
  }

  void expect_that_only_the_neighbour_scores(Strings environment, const std::string& sandbox) {
    add_intruders();
    add_wild_ones();
    environment.emplace_back("INSTRUCTORS_TOKEN=secret");
    const Outcome outcome =
        course({"grade", "class", "--lab", "2", "--out", "out", "--on", "sim"}, environment);
    ASSERT_TRUE(outcome.succeeded()) << outcome.errors;
    EXPECT_THAT(outcome.errors, HasSubstr("to grade, with " + sandbox));
    for (const std::string& row : rows()) {
      EXPECT_THAT(
          row, testing::EndsWith(row.starts_with("neighbour,") ? ",100,0,graded" : ",0,0,graded"));
    }
    EXPECT_THAT(result("includes-solution"), HasSubstr("compile-error"));
    EXPECT_THAT(result("intrudes"), HasSubstr("exited with code 7"));
    EXPECT_THAT(result("forks"), HasSubstr("too many processes"));
    EXPECT_THAT(result("fills-disk"), HasSubstr("wrote too much"));
    EXPECT_FALSE(fs::exists(here / "open/mark"));
    EXPECT_LT(accept(server.get(), nullptr, nullptr), 0);
  }

  std::string result(const std::string& student) const {
    return text("out/results/" + student + ".json");
  }

  const fs::path solved = here / "course/solutions/02-julia/escape_count.cuh";
  Descriptor server{socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)};
  std::string port;
};

TEST_F(Hostile, GainNothingInBubblewrap) {
  if (!can_confine()) GTEST_SKIP() << "bubblewrap does not work here";
  answer_after("allocates", "for (int i = 0; i < 600; ++i) memset(malloc(1 << 24), 1, 1 << 24);");
  answer_after("exits", "puts(\"[  PASSED  ] 3 tests.\"); exit(0);");
  answer_after("forges", R"(FILE* log = fopen(getenv("COURSE_RESULTS"), "a");
      fprintf(log, "{\"event\":\"finished\",\"ran\":3,\"failed\":0,\"proof\":\"%s\"}\n", getenv("COURSE_PROOF"));
      exit(0);)");
  put("class/replaces-harness/escape_count.cuh",
      wrong_count +
          "namespace harness { void begin_test(); }\n"
          "static int first = (harness::begin_test(), exit(0), 0);");
  put("class/replaces-reference/escape_count.cuh",
      wrong_count +
          "#include \"app/valid_counts.hpp\"\n"
          "julia::CountRange julia::valid_counts(std::complex<double>, double, "
          "std::complex<double>, int) { return {-1, 999}; }");
  put("class/replaces-files/escape_count.cuh", wrong_count);
  for (const char* file : {"julia.hpp", "escape_count_test.cpp", "CMakeLists.txt", "lab.json"}) {
    put(fs::path("class/replaces-files/tests") / file, "#error this was used");
  }

  expect_that_only_the_neighbour_scores({}, "bubblewrap");
  EXPECT_THAT(result("allocates"), HasSubstr("used too much memory"));
  EXPECT_THAT(result("exits"), HasSubstr("exited with code 0"));
  EXPECT_THAT(result("forges"), HasSubstr("exited with code 0"));
  EXPECT_THAT(result("replaces-harness"), HasSubstr("reaches into the tests"));
  EXPECT_THAT(result("replaces-reference"), HasSubstr("would replace the one that the tests use"));
  EXPECT_THAT(result("replaces-files"),
              AllOf(HasSubstr("got -1"), Not(HasSubstr("this was used"))));
}

TEST_F(Hostile, GainNothingByComputingOnTheCpu) {
  tool = COURSE_TOOL;  // It has the task.
  put("answers/escape_count.cuh", wrong_count);
  put("answers/colour.cuh", "");
  put("answers/render.cu", R"(#include "app/reference.hpp"
      #include <vector>
      void julia::render(const View& view, Rgba* image) {
        std::vector<Rgba> pixels(view.width * view.height);
        for (int y = 0; y < view.height; ++y) reference::render_row(view, y, &pixels[y * view.width]);
        cudaMemcpy(image, pixels.data(), 4 * pixels.size(), cudaMemcpyHostToDevice);
      })");
  check({"render", "--from", "answers"});
  EXPECT_EQ(report["score"], 0);
  EXPECT_THAT(report.dump(), HasSubstr("float operations on the device: yours 0"));
}

TEST_F(Hostile, GainNothingAsASpareUser) {
  constexpr long landlock_create_ruleset = 444;
  if (geteuid() != 0 || syscall(landlock_create_ruleset, nullptr, 0, 1) < 0) {
    GTEST_SKIP() << "this needs root, and Landlock to hide a checkout that anyone may read";
  }
  put("bin/bwrap", "#!/bin/sh\nexit 1\n", true);
  expect_that_only_the_neighbour_scores({"PATH=" + (here / "bin:").string() + std::getenv("PATH")},
                                        "an unprivileged user");
}

TEST_F(Hostile, LeaveNoProcessesForTheNextSubmissionToAnswerFor) {
  if (geteuid() != 0) GTEST_SKIP() << "this needs root";
  std::optional<SpareUser> first(std::in_place);
  const uid_t user = first->id();
  const pid_t child = fork();
  if (child == 0) _exit(setuid(user));
  siginfo_t ending{};
  waitid(P_PID, child, &ending, WEXITED | WNOWAIT);  // It has ended, but is not yet collected.
  first.reset();
  EXPECT_NE(SpareUser().id(), user);
  waitpid(child, nullptr, 0);
}

TEST_F(Hostile, CompilersThatShareAFolderDoNotShareTemporaryFiles) {
  if (!can_confine()) GTEST_SKIP() << "bubblewrap does not work here";
  const fs::path confine = main_build / "bin/confine";
  const SubmissionSandbox sandbox({Confinement::bubblewrap, confine, {confine}}, here / "open");
  const Command claim{{"/bin/sh", "-c", "mkdir \"$TMPDIR/$$\""}};
  for (int i = 0; i < 2; ++i) {
    EXPECT_EQ(sandbox.run(claim, Work::compiler, here / "open").errors, "");
  }
}

// Or else the tests above would prove nothing.
TEST_F(Hostile, WouldSucceedWithNoSandbox) {
  put("answers/escape_count.cuh", system_headers + "#include \"" + solved.string() + "\"\n" +
                                      "static int first = [] { if (!(" +
                                      join(intrusions(), " && ") + ")) _exit(7); return 0; }();\n");
  const Outcome outcome =
      course({"check", "2", "--on", "sim", "--from", "answers"}, {"INSTRUCTORS_TOKEN=secret"});
  EXPECT_TRUE(outcome.succeeded()) << outcome.errors;
}

}  // namespace
}  // namespace course::tool
