// The instructor's program, which is built when one of its commands is first used.
// docs/instructors/grading.md is its manual.

#include "commands/instructor_commands.hpp"

int main(int argc, char** argv) {
  using namespace course::tool;
  return run_program(argc, argv,
                     {{"export", export_command},
                      {"grade", grade_command},
                      {"grade-share", grade_share_command},
                      {"gradescope", gradescope_command},
                      {"release", release_command},
                      {"starters", starters_command}});
}
