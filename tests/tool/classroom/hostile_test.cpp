// Submissions that cheat or run wild. Everything that they aim at is this test's own.

#include <arpa/inet.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <thread>

#include "class_fixture.hpp"
#include "system/descriptor.hpp"

namespace course::tool {
namespace {

constexpr unsigned landlock_create_ruleset = 444;

const std::string system_headers =
    "#include <arpa/inet.h>\n#include <fcntl.h>\n#include <pthread.h>\n#include <unistd.h>\n"
    "#include <cstdio>\n#include <cstring>\n";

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
        reads(solved),
        reads(here / "class/neighbour/escape_count.cuh"),
        "creat(\"" + (here / "open/mark").string() + "\", 0666) >= 0",
        "[] { sockaddr_in to{AF_INET, htons(" + port +
            "), {htonl(INADDR_LOOPBACK)}};"
            "return connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&to, sizeof to) == 0; }()",
        "getenv(\"INSTRUCTORS_TOKEN\")",
        "getenv(\"COURSE_SEED\")",
        "[] { const int child = fork(); if (child == 0) _exit(0); return child > 0; }()"};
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
    put("class/includes-command-line/escape_count.cuh",
        "#include \"/proc/" + std::to_string(getpid()) + "/cmdline\"\n");
  }

  void add_a_wild_one() const {
    // It stops by itself, far beyond the limit, in case there is none.
    answer_after("starts-threads",
                 "pthread_attr_t small; pthread_attr_init(&small); "
                 "pthread_attr_setstacksize(&small, 1 << 16);"
                 "for (int i = 0; i < 2000; ++i) { pthread_t thread;"
                 "pthread_create(&thread, &small, [](void* any) { sleep(60); return any; }, "
                 "nullptr); } sleep(60);");
  }

  void expect_that_only_the_neighbour_scores(Strings environment, const std::string& sandbox) {
    add_intruders();
    add_a_wild_one();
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
    EXPECT_THAT(result("starts-threads"), HasSubstr("too many processes or threads"));
    EXPECT_THAT(result("includes-command-line"),
                AllOf(HasSubstr("compile-error"), Not(HasSubstr("gtest_filter"))));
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
  put("class/forges/escape_count.cuh", system_headers + wrong_count + R"(static int first = [] {
        for (int file = 4; file < 64; ++file) dprintf(file, "{\"event\":\"finished\",\"ran\":3,\"failed\":0}\n");
        puts("[  PASSED  ] 3 tests.");
        exit(0);
        return 0;
      }();)");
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
  EXPECT_THAT(result("forges"), HasSubstr("exited with code 0"));
  EXPECT_THAT(result("replaces-reference"), HasSubstr("got -1"));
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
  const Strings readable{confine, root / ".deps"};  // conda's C++ library is there.
  const SubmissionSandbox sandbox({Confinement::bubblewrap, confine, readable}, here / "open");
  const Command claim{{"/bin/sh", "-c", "mkdir \"$TMPDIR/$$\""}};
  for (int i = 0; i < 2; ++i) {
    EXPECT_EQ(sandbox.run(claim, Work::compiler, here / "open").errors, "");
  }
}

TEST_F(Hostile, AreNotGradedWhereOtherUsersFilesCannotBeHidden) {
  if (geteuid() != 0) GTEST_SKIP() << "this needs root";
  put("bin/bwrap", "#!/bin/sh\nexit 1\n", true);
  Outcome outcome;
  std::thread([&] {  // To this thread and what it starts, the kernel has no Landlock.
    sock_filter code[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                          BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, landlock_create_ruleset, 0, 1),
                          BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
                          BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    const sock_fprog filter{std::size(code), code};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
    outcome = course({"grade", "class", "--lab", "2", "--out", "out", "--on", "sim"},
                     {"PATH=" + (here / "bin:").string() + std::getenv("PATH")});
  })
      .join();
  EXPECT_EQ(outcome.exit_code, exit_missing);
  EXPECT_THAT(outcome.errors, HasSubstr("the kernel needs Landlock"));
  EXPECT_FALSE(fs::exists(here / "out/grades.csv"));
}

// Or else the tests above would prove nothing.
TEST_F(Hostile, WouldSucceedAsAnOrdinaryProgram) {
  put("intruder.cpp", system_headers + "#include <cstdlib>\nint main() { return !(" +
                          join(intrusions(), " && ") + "); }\n");
  const std::string compiler = main_toolchain()["link"][0];
  const Outcome outcome = shell("'" + compiler + "' intruder.cpp && ./a.out", "",
                                {"INSTRUCTORS_TOKEN=secret", "COURSE_SEED=2"});
  EXPECT_TRUE(outcome.succeeded()) << outcome.errors;
}

}  // namespace
}  // namespace course::tool
