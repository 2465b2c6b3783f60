#include "app/player_page.hpp"

#include "app/host_fields.hpp"

#include <fmt/format.h>

namespace gray_scott {
namespace {

constexpr const char* head = R"(
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Gray-Scott</title>
<style>
  body { margin: 0 auto; padding: 1rem; max-width: 60rem; background: #070918; color: #e6e9f2;
         font: 1rem sans-serif; }
  h1 { margin: 0 0 1rem; font-size: 1.2rem; }
  img { display: block; width: 100%; max-height: calc(100vh - 8rem); object-fit: contain; }
  p { display: flex; gap: 1rem; align-items: center; }
  button { width: 5rem; font: inherit; }
  input { flex: 1; min-width: 0; }
  output { font-variant-numeric: tabular-nums; white-space: nowrap; }
</style>
)";

constexpr const char* script = R"(<script>
  const [picture, button, slider, caption] = document.querySelectorAll("img, button, input, output");
  const planned = Number(slider.max);
  let isPlaying = true;

  /** @param {number} frame */
  function show(frame) {
    slider.value = frame;
    picture.src = `frame-${slider.value.padStart(picture.dataset.digits, "0")}.png`;
    const partial = Number(slider.max) < planned ? ` (partial: ${planned} were planned)` : "";
    caption.value = `frame ${slider.value} of ${slider.max}${partial}`;
  }
  /** @param {boolean} plays */
  function setPlaying(plays) {
    isPlaying = plays;
    button.textContent = plays ? "Pause" : "Play";
  }

  picture.onerror = () => {
    if (slider.valueAsNumber === 1) return;
    slider.max = slider.valueAsNumber - 1;
    show(slider.valueAsNumber);
  };
  button.onclick = () => setPlaying(!isPlaying);
  slider.oninput = () => {
    setPlaying(false);
    show(slider.valueAsNumber);
  };
  // A short film is played more slowly, so that it lasts some seconds.
  setInterval(() => {
    if (isPlaying && picture.complete) show((slider.valueAsNumber % Number(slider.max)) + 1);
  }, Math.min(Math.max(4000 / planned, 33), 500));
  show(1);
</script>
</html>
)";

}  // namespace

std::string player_page(const Film& film, int digits) {
  return fmt::format(R"({}{}<h1>Gray-Scott: v on {} cells</h1>
<img alt="The amount of v, from dark blue for none to yellow for most" data-digits="{}">
<p><button>Pause</button><input type="range" min="1" max="{}" aria-label="Frame"><output></output></p>
{})",
                     player_page_first_line, head, size_name(film.grid), digits, film.frames,
                     script);
}

}  // namespace gray_scott
