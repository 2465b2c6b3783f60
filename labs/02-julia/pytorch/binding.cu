// Gives one of the lab's renderers a C interface, which Python's ctypes can call. compare.py
// compiles this file, and defines FUNCTION (such as render_fast).

#include "julia.hpp"

#include <string>

/// Draws a square view. Returns null if the work was queued, and the text of the error if not.
extern "C" const char* draw(int side, float centre_re, julia::Rgba* device_image) {
  julia::View view{side, side};
  view.centre.re = centre_re;
  try {
    julia::FUNCTION(view, device_image);
    return nullptr;
  } catch (const std::exception& error) {
    // An exception that left this function would end the whole Python process.
    thread_local std::string message;
    message = error.what();
    return message.c_str();
  }
}
