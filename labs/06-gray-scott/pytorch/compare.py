"""Times your challenge beside the same simulation in PyTorch, with and without torch.compile.

It needs a GPU, nvcc and PyTorch. With --solution, it times the solution and its tuned version.
"""

import argparse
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
SOLUTIONS = ROOT / "solutions" / LAB.name

# The model and the sizes of the lab's benchmark. MODEL has the layout of the struct Model.
WEIGHTS = (0.5, 1.0, 0.7, 1.1, 0.4, 0.9, 0.3, 1.2, 0.6)
DIFFUSION_U, DIFFUSION_V, FEED, KILL, DT = 0.1, 0.05, 0.014, 0.054, 1.0
MODEL = (ctypes.c_float * 14)(*WEIGHTS, DIFFUSION_U, DIFFUSION_V, FEED, KILL, DT)
SIZES = ((1080, 1920), (8192, 8192))
STEPS = 40  # An even number, and a whole number of launches for the solution and the tuned version.
MARGIN, TOLERANCE = 32, 1e-4

# A run does STEPS steps on the fields that it was prepared for, and returns the new u and v.
Run = Callable[[], list[Tensor]]
Step = Callable[[Tensor, Tensor, Tensor, Tensor], None]


def laplacian(field: Tensor) -> Tensor:
    """Returns L for the cells of a field that includes its border."""
    rows, columns = field.shape[0] - 2, field.shape[1] - 2
    terms = [weight * (field[i // 3:i // 3 + rows, i % 3:i % 3 + columns] - field[1:-1, 1:-1])
             for i, weight in enumerate(WEIGHTS) if i != 4]
    return sum(terms[1:], terms[0])


def step(old_u: Tensor, old_v: Tensor, new_u: Tensor, new_v: Tensor) -> None:
    """Does one step. The old fields include their border, and the new ones are only the cells.

    torch.compile makes one kernel of this form. A function that returns whole new fields is
    less than half as fast, even if it does two steps per call.
    """
    u, v = old_u[1:-1, 1:-1], old_v[1:-1, 1:-1]
    reaction = u * v * v
    new_u.copy_(u + DT * (DIFFUSION_U * laplacian(old_u) - reaction + FEED * (1 - u)))
    new_v.copy_(v + DT * (DIFFUSION_V * laplacian(old_v) + reaction - (FEED + KILL) * v))


def in_pytorch(one_step: Step, fields: list[Tensor], columns: int) -> Run:
    """Prepares a run that calls `one_step` from Python, and alternates between the two pairs."""
    whole = [field[:, MARGIN - 1:MARGIN + columns + 1] for field in fields]
    cells = [field[1:-1, 1:-1] for field in whole]

    def run() -> list[Tensor]:
        for _ in range(STEPS // 2):
            one_step(whole[0], whole[1], cells[2], cells[3])
            one_step(whole[2], whole[3], cells[0], cells[1])
        return fields[:2]

    return run


def in_graph(one_step: Step, fields: list[Tensor], columns: int) -> Run:
    """Records all the steps in one CUDA graph, so that Python does not delay the launches.

    The mode "reduce-overhead" makes no graph of a function that writes to its arguments.
    """
    record = in_pytorch(one_step, fields, columns)
    record()  # Nothing may be compiled during the recording.
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        record()

    def run() -> list[Tensor]:
        graph.replay()
        return fields[:2]

    return run


def load(source: Path, *flags: str) -> ctypes.CDLL:
    """Compiles a stepper and the lab's reference into a shared library, and loads that library."""
    common = [f"{ROOT}/common/src/{name}.cpp"
              for name in ("cuda_check", "cuda_error", "device_info")]
    with tempfile.TemporaryDirectory() as folder:
        library = f"{folder}/{source.stem}.so"
        subprocess.run(["nvcc", "-std=c++17", "-O2", "-arch=native", "-shared", "-Xcompiler=-fPIC",
                        "-o", library, f"-I{LAB}", f"-I{ROOT}/common/include", *flags, str(source),
                        f"{LAB}/pytorch/binding.cu", f"{LAB}/app/reference.cpp", *common],
                       check=True)
        return ctypes.CDLL(library)


def call(function: Callable[..., int], fields: list[Tensor], columns: int) -> int:
    """Calls one of the two functions of binding.cu."""
    pointers = (ctypes.c_void_p * len(fields))(*(field.data_ptr() for field in fields))
    return function(MODEL, len(fields[0]) - 2, columns, pointers, STEPS)


def in_cuda(library: ctypes.CDLL, fields: list[Tensor], columns: int) -> Run:
    """Prepares a run that calls the stepper in `library`."""
    def run() -> list[Tensor]:
        newest = call(library.advance, fields, columns)
        if newest < 0:
            sys.exit("The stepper failed.")
        return fields[2 * newest:2 * newest + 2]

    return run


def median_ms(run: Run, count: int) -> float:
    """Times `count` runs after one warm-up run. Each run is queued without waiting for the last."""
    events = [torch.cuda.Event(enable_timing=True) for _ in range(count + 1)]
    for event in events:
        run()
        event.record()
    torch.cuda.synchronize()
    return float(statistics.median(a.elapsed_time(b) for a, b in zip(events, events[1:])))


def compare(libraries: dict[str, ctypes.CDLL], rows: int, columns: int) -> None:
    """Checks and times every version at one size."""
    default, autotuned = (torch.compile(step, mode=mode, fullgraph=True, dynamic=False)
                          for mode in ("default", "max-autotune-no-cudagraphs"))
    versions: dict[str, Callable[[list[Tensor], int], Run]] = {
        "PyTorch, not compiled": partial(in_pytorch, step),
        "torch.compile": partial(in_pytorch, default),
        "torch.compile, graph": partial(in_graph, default),
        "max-autotune, graph": partial(in_graph, autotuned),
        **{name: partial(in_cuda, library) for name, library in libraries.items()},
    }

    # Every version gets the lab's layout, in which each row is aligned to 128 bytes.
    start = torch.rand(2, rows + 2, MARGIN + (columns // MARGIN + 1) * MARGIN, device="cuda")
    start[1] /= 2
    fields = [field.clone() for field in (*start, *start)]  # u, v, and a spare pair.
    if (rows, columns) == SIZES[0]:
        expected = start.cpu()
        call(libraries["fused"].advance_on_cpu, list(expected), columns)
    else:  # The CPU would need a minute. The first size has shown that `step` agrees with it.
        expected = torch.stack(in_pytorch(step, [field.double() for field in fields], columns)())

    for name, prepare in versions.items():
        run = prepare(fields, columns)
        for field, values in zip(fields, (*start, *start)):
            field.copy_(values)
        difference = (torch.stack(run()) - expected.cuda())[:, :, MARGIN - 1:MARGIN + columns + 1]
        error = float(difference.abs().max())
        if not error <= TOLERANCE:
            sys.exit(f"At {rows}x{columns}, {name} is wrong by {error}.")
        ms = median_ms(run, 3 if name == "PyTorch, not compiled" else 25) / STEPS
        print(f"{name:24}{f'{rows}x{columns}':12}{ms:12.5f}{1e-6 * rows * columns / ms:11.1f}"
              f"{error:15.1e}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--solution", action="store_true", help="use the solutions' kernels")
    folder = SOLUTIONS if parser.parse_args().solution else LAB
    if not folder.exists():
        sys.exit("This copy of the course does not have the solutions.")
    if not torch.cuda.is_available():
        sys.exit("PyTorch finds no GPU, and it cannot use the simulator.")

    libraries = {"fused": load(folder / "fused.cu")}
    if folder == SOLUTIONS:
        libraries["tuned"] = load(folder / "tuned/pipeline.cu", f"-I{folder}", "-DCOURSE_HAS_TUNED")
    torch.manual_seed(0)
    print(f"One step on {torch.cuda.get_device_name()}, with PyTorch {torch.__version__}")
    print(f"{'version':24}{'size':12}{'ms':>12}{'G cells/s':>11}{'largest error':>15}")
    for rows, columns in SIZES:
        compare(libraries, rows, columns)


if __name__ == "__main__":
    main()
