#!/usr/bin/env bash
# Prints Nsight Compute's figures for the kernels of patterns.cu, as recorded.txt holds them.
# It needs a GPU whose counters this user may read.
set -euo pipefail

if (($# != 1)); then
  echo "usage: record.sh BUILD/tests/simulator/counts/simulator_counts_test >recorded.txt" >&2
  exit 2
fi

# Each of the simulator's counts, and the metric that it stands for.
columns=(
  load_requests=l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum
  load_sectors=l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum
  store_requests=l1tex__t_requests_pipe_lsu_mem_global_op_st.sum
  store_sectors=l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum
  load_bank_conflicts=l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_ld.sum
  store_bank_conflicts=l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_st.sum
)
metrics=$(IFS=, && echo "${columns[*]#*=}")

report=$(ncu --clock-control none --metrics "$metrics" --csv --print-units base \
  --print-kernel-base function "$1" --gtest_filter='Patterns.Run') || { echo "$report" >&2 && exit 3; }

echo "# $(nvidia-smi --query-gpu=name --format=csv,noheader --id=0), Nsight Compute" \
  "$(ncu --version | awk '/^Version/ { print $2 }')"
awk -F '","' -v columns="${columns[*]}" '
  /^"ID"/ { for (i = 1; i <= NF; ++i) field[$i] = i }
  /^"[0-9]/ {
    kernel = $field["Kernel Name"]
    sub(/.*::/, "", kernel)
    if (kernel != kernels[count]) kernels[++count] = kernel
    gsub(/[",]/, "", $NF)
    figure[kernel, $field["Metric Name"]] = $NF
  }
  END {
    width = split(columns, words, /[ =]/)
    printf "%-24s", "kernel"
    for (i = 1; i < width; i += 2) printf " %s", words[i]
    for (k = 1; k <= count; ++k) {
      printf "\n%-24s", kernels[k]
      for (i = 1; i < width; i += 2) printf " %" length(words[i]) "s", figure[kernels[k], words[i + 1]]
    }
    print ""
  }' <<<"$report"
