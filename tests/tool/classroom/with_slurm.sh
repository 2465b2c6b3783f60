#!/usr/bin/env bash
# Usage: with_slurm.sh COMMAND...
# Runs COMMAND with a real one-node Slurm cluster on the loopback address, and then stops it. It
# needs root, installs Debian's packages if they are missing, and touches no Slurm of the machine's.
set -euo pipefail

if ! command -v slurmctld slurmd sbatch munged | wc -l | grep -qx 4; then
  apt-get -qq update || true
  DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends slurm-wlm munge >/dev/null
fi

cluster=$(mktemp -d /tmp/course-slurm-XXXXXX)
chmod 755 "$cluster"
daemons=()
stop() {
  scancel --user=root 2>/dev/null || true
  kill "${daemons[@]}" 2>/dev/null || true
  wait
  rm -rf "$cluster"
}
trap stop EXIT

export SLURM_CONF=$cluster/slurm.conf COURSE_TEST_SLURM=yes
port=$((20000 + $$ % 5000 * 2))
cat >"$SLURM_CONF" <<CONF
ClusterName=course
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket=$cluster/munge.socket
StateSaveLocation=$cluster/state
SlurmdSpoolDir=$cluster/spool
SlurmctldPidFile=$cluster/slurmctld.pid
SlurmdPidFile=$cluster/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=2,max_array_tasks=40
MaxArraySize=101
MaxJobCount=60
NodeName=localhost NodeAddr=127.0.0.1 CPUs=$(nproc)
PartitionName=course Nodes=localhost Default=YES
CONF

# Slurm listens on the address of the host's name, so its daemons get a name of their own.
start() {
  unshare --uts sh -c 'hostname localhost && exec "$@"' sh "$@" >>"$cluster/log" 2>&1 &
  daemons+=($!)
}
mungekey --create --keyfile "$cluster/munge.key"
start munged --foreground --force --key-file "$cluster/munge.key" --socket "$cluster/munge.socket" \
  --pid-file "$cluster/munged.pid" --seed-file "$cluster/munged.seed"
for _ in {1..50}; do [[ -S $cluster/munge.socket ]] || sleep 0.1; done
start slurmctld -D
start slurmd -D

is_ready() { [[ $(sinfo --noheader --format %t 2>/dev/null) == idle ]]; }
for _ in {1..60}; do
  if is_ready; then break; fi
  sleep 0.5
done
is_ready || { echo "Slurm did not start:" && tail -n 30 "$cluster/log" && exit 1; } >&2
"$@"
