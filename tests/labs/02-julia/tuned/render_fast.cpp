// Puts the tuned version in place of the task's function, so that the task's tests run it.

#include "tuned/render.hpp"

void julia::render_fast(const View& view, Rgba* device_image) { render_tuned(view, device_image); }
