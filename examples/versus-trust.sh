#!/usr/bin/env bash
# How often is a verdict of `versus` right? Compares HEAD with a changed copy again and again, and counts verdicts.
#
#   examples/versus-trust.sh RUNS FILTER [FILE=PERCENT...]
#
# The copy always gains a function at the top of each problem's module, which only moves code. The strategy in
# each FILE also waits for PERCENT of its own time. The copy is a commit on no branch; your files stay as they are.
set -euo pipefail
cd "$(dirname "$0")/.."
runs=$1 filter=$2
shift 2
base=$(git rev-parse "${BASE:-HEAD}")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
export GIT_INDEX_FILE=$scratch/index
git read-tree "$base"

# Replaces a file of the copy with standard input.
put() { git update-index --cacheinfo "100644,$(git hash-object -w --stdin),$1"; }

for problem in ddr fireball marble; do
  filler="#[used] static FILLER: fn(\&[u64]) -> u64 = |xs| xs.iter().fold(${#problem}, |sum, x| sum.rotate_left(7) ^ x);"
  git show ":src/$problem/mod.rs" | sed "0,/^use /s//$filler\nuse /" | put "src/$problem/mod.rs"
done
for plant in "$@"; do
  {
    git show ":${plant%=*}" | sed '/fn solve(&self/a let _wait = Wait(std::time::Instant::now());'
    echo "struct Wait(std::time::Instant);
      impl Drop for Wait {
        #[inline(never)]
        fn drop(&mut self) {
          let end = self.0.elapsed().mul_f64(1.0 + ${plant#*=} as f64 / 100.0);
          while self.0.elapsed() < end {}
        }
      }"
  } | put "${plant%=*}"
done
copy=$(git commit-tree -p "$base" -m "A change for versus to judge" "$(git write-tree)")
unset GIT_INDEX_FILE

for ((run = 1; run <= runs; run++)); do
  # A slowdown exits 1.
  ${TRIATHLON:-cargo run --quiet --release --} versus "$base" "$copy" --filter "$filter" >"$scratch/run" || [[ $? == 1 ]]
  cat "$scratch/run" >&2
  sed -nE 's/^([^ ]+\/[^ ]+) .*\) +(faster|slower).*/\1 \2/p' "$scratch/run" >>"$scratch/verdicts"
done
echo "Verdicts in $runs comparisons:"
sort "$scratch/verdicts" | uniq -c
