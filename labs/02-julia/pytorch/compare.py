"""Times your render_fast beside two ways to draw the same picture with torch.compile.

It needs a GPU, nvcc and PyTorch. With --solution, it also times the tuned kernel.
"""

import argparse
import colorsys
import ctypes
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch
from torch import Tensor

LAB = Path(__file__).resolve().parents[1]
ROOT = LAB.parents[1]

# The benchmark's view. The other settings are the defaults in julia.hpp.
SIDE, SCALE, C_RE, C_IM, ITERATIONS = 8192, 1.5, -0.8, 0.156, 360
ESCAPE_THRESHOLD, LAST_WHITE_COUNT = 1000, 20

# torch.compile unrolls a loop into one kernel, which keeps z in registers. It needs longer to
# compile a longer loop, so the steps are taken in rounds.
FIRST_STEPS, LATER_STEPS = 24, 24
LATER_ROUNDS = (ITERATIONS - FIRST_STEPS) // LATER_STEPS

Points = tuple[Tensor, Tensor, Tensor]  # The real parts, the imaginary parts and the counts.
Renderer = Callable[[float], Tensor]  # Takes the real part of the centre, and returns the pixels.


def take_steps(re: Tensor, im: Tensor, count: Tensor, steps: int) -> Points:
    """Counts the steps that end inside. An escaped point never returns, and NaN is not inside."""
    for _ in range(steps):
        re, im = re * re + (C_RE - im * im), 2 * re * im + C_IM
        count = count + (re * re + im * im <= ESCAPE_THRESHOLD)
    return re, im, count


def first_round(columns: Tensor, rows: Tensor) -> Points:
    re, im = (part.flatten() for part in torch.meshgrid(columns, rows, indexing="xy"))
    return take_steps(re, im, torch.zeros_like(re), FIRST_STEPS)


def later_round(re: Tensor, im: Tensor, count: Tensor) -> Points:
    return take_steps(re, im, count, LATER_STEPS)


def round_of_some(re: Tensor, im: Tensor, pixels: Tensor, chosen: Tensor, counts: Tensor) -> Points:
    """Advances the `chosen` points, and updates the `counts` of their `pixels`."""
    pixels = pixels[chosen]
    re, im, counts[pixels] = later_round(re[chosen], im[chosen], counts[pixels])
    return re, im, pixels


def is_inside(re: Tensor, im: Tensor) -> Tensor:
    return re * re + im * im <= ESCAPE_THRESHOLD


def colour(palette: Tensor, counts: Tensor) -> Tensor:
    return palette[counts.int()]


class InPyTorch:
    """The two versions in PyTorch."""

    def __init__(self) -> None:
        self.first_round = torch.compile(first_round, dynamic=False)
        self.later_round = torch.compile(later_round, dynamic=False)
        self.round_of_some = torch.compile(round_of_some, dynamic=True)
        self.is_inside = torch.compile(is_inside, dynamic=True)
        self.colour = torch.compile(colour, dynamic=False)
        hues = [colorsys.hsv_to_rgb(count % 360 / 360, count > LAST_WHITE_COUNT, 1)
                for count in range(ITERATIONS + 1)]
        rgba = torch.tensor([(*hue, 1) for hue in hues], device="cuda")
        self.palette = (255 * rgba).round().byte().view(torch.int32).flatten()
        self.offsets = SCALE / (SIDE / 2) * (SIDE / 2 - torch.arange(SIDE, device="cuda"))
        self.pixels = torch.arange(SIDE * SIDE, dtype=torch.int32, device="cuda")

    def every_pixel(self, centre_re: float) -> Tensor:
        """Takes every step for every pixel."""
        re, im, counts = self.first_round(centre_re + self.offsets, self.offsets)
        for _ in range(LATER_ROUNDS):
            re, im, counts = self.later_round(re, im, counts)
        return self.colour(self.palette, counts)

    def survivors(self, centre_re: float) -> Tensor:
        """Drops the points that have escaped after each round."""
        re, im, counts = self.first_round(centre_re + self.offsets, self.offsets)
        pixels = self.pixels
        for _ in range(LATER_ROUNDS):
            chosen = self.is_inside(re, im).nonzero().flatten()
            re, im, pixels = self.round_of_some(re, im, pixels, chosen, counts)
        return self.colour(self.palette, counts)


def load_kernel(folder: Path, source: str, function: str, *flags: str) -> Renderer:
    """Compiles one of the lab's renderers into a shared library, and loads that library."""
    with tempfile.TemporaryDirectory() as scratch:
        library = f"{scratch}/{function}.so"
        subprocess.run(
            ["nvcc", "-std=c++17", "-shared", "-Xcompiler=-fPIC", "-arch=native", "-o", library,
             *flags, f"-I{folder}", f"-I{LAB}", f"-I{ROOT}/common/include",
             f"-DFUNCTION={function}", f"{LAB}/pytorch/binding.cu", f"{folder}/{source}",
             f"{ROOT}/common/src/cuda_check.cpp", f"{ROOT}/common/src/cuda_error.cpp"], check=True)
        draw = ctypes.CDLL(library).draw
    draw.argtypes = (ctypes.c_int, ctypes.c_float, ctypes.c_void_p)
    draw.restype = ctypes.c_char_p
    image = torch.zeros(SIDE * SIDE, dtype=torch.int32, device="cuda")

    def render(centre_re: float) -> Tensor:
        if error := draw(SIDE, centre_re, image.data_ptr()):
            sys.exit(error.decode())
        return image

    return render


def median_ms(call: Callable[[], Tensor]) -> float:
    """Times 25 calls after 3 warm-up calls. All are queued, so Python can run ahead of the GPU."""
    events = [torch.cuda.Event(enable_timing=True) for _ in range(28)]
    for event in events:
        call()
        event.record()
    torch.cuda.synchronize()
    times: list[float] = [start.elapsed_time(end) for start, end in zip(events[2:], events[3:])]
    return statistics.median(times)


def count_differences(image: Tensor, expected: Tensor) -> int:
    """Counts the pixels in which a channel differs by more than 1, which the lab allows."""
    got, wanted = (pixels.view(torch.uint8).view(-1, 4).short() for pixels in (image, expected))
    return int(((got - wanted).abs() > 1).any(dim=1).sum())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--solution", action="store_true", help="use the solutions' kernels")
    folder = ROOT / "solutions" / LAB.name if parser.parse_args().solution else LAB
    if not folder.exists():
        sys.exit("This copy of the course does not have the solutions.")
    if not torch.cuda.is_available():
        sys.exit("PyTorch finds no GPU, and it cannot use the simulator.")

    in_pytorch = InPyTorch()
    versions: dict[str, Renderer] = {
        "render-fast": load_kernel(folder, "render_fast.cu", "render_fast"),
        "torch.compile, every pixel": in_pytorch.every_pixel,
        "torch.compile, survivors": in_pytorch.survivors,
    }
    if (folder / "tuned").exists():
        versions["tuned"] = load_kernel(folder, "tuned/render.cu", "render_tuned",
                                        f"--pre-include={folder}/tuned/render.hpp")

    print(f"{SIDE}x{SIDE} on {torch.cuda.get_device_name()}, with PyTorch {torch.__version__}")
    print(f"{'version':28}{'centre':>8}{'ms':>9}{'pixels that differ':>20}")
    for centre_re in (0, 0.125):  # Only the first picture is symmetric.
        expected = versions["render-fast"](centre_re).clone()
        for name, render in versions.items():
            differences = count_differences(render(centre_re), expected)
            # Another order of rounding changes some long orbits, as question 5 explains.
            if differences > 0.03 * SIDE * SIDE:
                sys.exit(f"{name} and render-fast differ in {differences} pixels")
            ms = median_ms(partial(render, centre_re))
            print(f"{name:28}{centre_re:8}{ms:9.3f}{differences:20}", flush=True)


if __name__ == "__main__":
    main()
