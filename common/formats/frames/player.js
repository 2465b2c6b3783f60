// Plays the pictures with no server. If the run stopped early, it ends at the first missing one.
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
