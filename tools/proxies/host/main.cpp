// The main() of the program that loads an answer.
#include "proxies/parcel.hpp"

#include <cstdlib>

int main(int /*argc*/, char** argv) {
  using namespace course::proxy;
  // The judge has already said why it stopped the test.
  static const std::terminate_handler usual =
      std::set_terminate([] { is_handling_foreign_exception() ? std::abort() : usual(); });
  side.entries = contract_entries();
  course_answer_run(argv, serve_request, &side.peer);
}
