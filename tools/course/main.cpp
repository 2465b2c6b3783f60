// The course tool. ./course builds it and hands over; docs/students/commands.md is its manual.

#include "commands/commands.hpp"

int main(int argc, char** argv) {
  using namespace course::tool;
  return run_program(argc, argv,
                     {{"check", check_command},
                      {"doctor", doctor_command},
                      {"hint", hint_command},
                      {"list", list_command},
                      {"run", run_command},
                      {"submit", submit_command},
                      {"test", test_command},
                      {"watch", watch_command}});
}
