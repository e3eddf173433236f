# shellcheck shell=bash
# What the scripts share. Source it; it prints only to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

library_packages=(libcli11-dev libfmt-dev libdeflate-dev nlohmann-json3-dev libutfcpp-dev
  libcapstone-dev)
build_packages=(g++ meson ninja-build pkgconf "${library_packages[@]}")

# The Debian packages that are real inputs for tests and benchmarks.
jni_packages() { tail -n +2 "$root/tests/data/debian-packages.tsv" | cut -f1,3 | tr '\t' '\n'; }

# need PACKAGE...: installs those that are missing. Without apt, names them and stops.
need() {
  if [[ -n ${JNISYM_HAVE_PACKAGES:-} ]]; then return; fi
  if ! command -v apt-get >/dev/null; then
    echo "This needs your system's equivalents of these Debian packages: $*" >&2
    echo "Install them, then run it again with JNISYM_HAVE_PACKAGES=1." >&2
    exit 2
  fi
  local installed package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  installed=$(dpkg-query -W -f '${db:Status-Status}:${Package} ' "$@" 2>/dev/null || true)
  for package; do
    [[ " $installed" == *" installed:$package "* ]] || missing+=("$package")
  done
  if ((${#missing[@]} == 0)); then return; fi
  echo "Installing the missing packages: ${missing[*]}" >&2
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  { "${apt[@]}" update && "${apt[@]}" install -y --no-install-recommends "${missing[@]}"; } >&2 </dev/null || {
    echo "They could not be installed." >&2
    exit 2
  }
}

# Whether the tools and libraries of a build can be found, whoever installed them.
can_build() {
  local tool
  for tool in meson ninja pkg-config "${CXX:-c++}"; do
    command -v "${tool%% *}" >/dev/null || return
  done
  pkg-config --exists CLI11 fmt libdeflate nlohmann_json capstone
}

# As `need`, for the program alone. Off Debian, it gives the line that installs what is missing.
need_build_tools() {
  if [[ -n ${JNISYM_HAVE_PACKAGES:-} ]]; then return; fi
  if [[ -n ${CONDA_PREFIX:-} ]] && can_build; then return; fi
  if command -v apt-get >/dev/null; then
    need "${build_packages[@]}"
  elif ! can_build; then
    cat >&2 <<'END'
jnisym needs GCC 16 or clang 22, Meson and six libraries. Install them, then run this again:
  Homebrew     brew install gcc meson ninja pkgconf cli11 fmt libdeflate nlohmann-json utf8cpp capstone
  Fedora       sudo dnf install gcc-c++ meson ninja-build pkgconf cli11-devel fmt-devel libdeflate-devel json-devel utf8cpp-devel capstone-devel
  conda-forge  conda install -c conda-forge gxx_linux-64=16 meson ninja pkg-config cli11 fmt libdeflate nlohmann_json utfcpp capstone
END
    exit 2
  fi
}

# Prints the command for clang 22 with the C++ library of g++.
get_clang_command() {
  echo "clang++-22 --gcc-install-dir=$(realpath "$(dirname "$(g++ -print-libgcc-file-name)")")"
}

# conda_environment NAME ARGUMENT...: makes build/conda/NAME from conda-forge, unless it is there.
conda_environment() {
  local prefix=$root/build/conda/$1
  if [[ -d $prefix/conda-meta ]]; then return; fi
  if ! command -v micromamba >/dev/null; then
    echo "This needs micromamba, to get packages from conda-forge." >&2
    exit 2
  fi
  micromamba create -y -q -p "$prefix" -c conda-forge "${@:2}" >&2 || {
    rm -rf "$prefix"
    exit 2
  }
}

# run_suites FOLDER [MESON_TEST_OPTION...]: runs Meson's suites in build/FOLDER, and ends with
# "N passed, N failed" for all their cases.
run_suites() {
  local log=$root/build/$1/meson-logs/testlog.json
  rm -f "$log"
  meson test -C "$root/build/$1" --no-rebuild --verbose "${@:2}" |
    sed -E 's/^([0-9]+) passed, ([0-9]+) failed$/(\1 good, \2 bad)/' || true
  "$root/tests/count.py" "$log"
}

# build FOLDER [MESON_OPTION...]: builds in build/FOLDER, and shows the log only if that fails.
# ONLY_TARGET names one thing to build instead of all.
build() {
  local folder=$root/build/$1
  local targets=("${ONLY_TARGET:-all}")
  [[ " $* " != *" -Dtests=true "* ]] || targets+=(tests/unit/unit-tests tests/replay)
  shift
  mkdir -p "$folder"
  (
    flock 9 2>/dev/null || true # Parallel make rules may all get here at once.
    if [[ ! -f $folder/build.ninja ]]; then
      echo "Building in $folder; the first time takes a few minutes." >&2
      meson setup "$folder" "$root" "$@" >&9 2>&1 || exit
    fi
    ninja -C "$folder" "${targets[@]}" >&9 2>&1
  ) 9>"$folder.log" </dev/null || {
    tail -n 100 "$folder.log" >&2
    exit 2
  }
}
