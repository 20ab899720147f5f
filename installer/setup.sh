# Set-up shared by ./run, ./check and installer/package. Source it with $root set to the project's folder.
# Everything here talks on standard error, which leaves standard output to radask.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/radask
environment=${RADASK_ENV:-$cache/env}
build_folder=build
micromamba_release=https://github.com/mamba-org/micromamba-releases/releases/download/2.4.0-1

say() { printf 'radask: %s\n' "$*" >&2; }
fail() {
  say "$@"
  exit 1
}

# require_space FOLDER GIGABYTES REMEDY
require_space() {
  local free
  free=$(df -Pk "$1" | awk 'NR == 2 { print int($4 / 1048576) }')
  ((free >= $2)) || fail "$1 has $free GB free, and $2 GB are needed. $3"
}

# libtorch's CUDA builds lag behind its CPU builds, and hold OpenCV and Qt back with them.
cuda_spec() {
  sed -E 's/- libtorch=.*/- libtorch >=2.10 cuda*mkl*/
          s/- libopencv=.*/- libopencv >=4.13/
          s/- qt6-main=.*/- qt6-main >=6.11/' "$root/environment.yml"
  printf '  - %s\n' cuda-cudart-dev cuda-crt-dev_linux-64 # the headers of CUDA's runtime and driver
}

# A cluster's login node has no driver, and must not strip the environment that it shares with the GPU nodes.
wants_cuda() {
  [[ -e /proc/driver/nvidia/version || -e /usr/lib/wsl/lib/libcuda.so ]] || grep -qs cuda-cudart "$environment/radask.yml"
}

environment_spec() {
  if wants_cuda; then
    cuda_spec
  else
    cat "$root/environment.yml"
  fi
}

fetch_micromamba() {
  local url=$micromamba_release/micromamba-linux-64 published fetch=(curl -fsSL --retry 3)
  command -v curl >/dev/null || fetch=(wget -qO-)
  say "Downloading micromamba."
  { "${fetch[@]}" "$url" >"$cache/micromamba.partial" && published=$("${fetch[@]}" "$url.sha256"); } ||
    fail "Cannot download $url. Check the connection or proxy, or install micromamba or conda, and try again."
  sha256sum --check --status <<<"${published%% *}  $cache/micromamba.partial" ||
    fail "The download of $url is damaged. Try again."
  chmod +x "$cache/micromamba.partial"
  mv "$cache/micromamba.partial" "$cache/micromamba"
}

install_environment() {
  local manager action=(create) remedy="Free some space, or set XDG_CACHE_HOME to a folder on another disk."
  [[ $(uname -sm) == "Linux x86_64" ]] || fail "This set-up is for Linux on x86-64, not $(uname -sm)."
  if [[ -d $environment/conda-meta ]]; then
    action=(update --prune) # a package that is no longer listed could hold the others back
  elif wants_cuda; then
    require_space "$cache" 18 "$remedy"
  else
    require_space "$cache" 9 "$remedy"
  fi
  if ! manager=$(command -v micromamba || command -v mamba || command -v conda); then
    manager=$cache/micromamba
    [[ -x $manager ]] || fetch_micromamba
    export MAMBA_ROOT_PREFIX=$cache/mamba
  fi

  say "Installing the libraries and compiler in $environment. This happens once."
  environment_spec >"$cache/environment.yml"
  if ! CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
    "$manager" env "${action[@]}" --prefix "$environment" --file "$cache/environment.yml" >&2; then
    require_space "$cache" 1 "$remedy"
    fail "The installation failed; the cause is above. Check the connection or proxy and try again:" \
      "what has been downloaded is kept."
  fi
  environment_spec >"$environment/radask.yml"
}

# Leaves the environment's tools on PATH.
set_up_environment() {
  mkdir -p "$cache" || fail "Cannot create $cache. Set XDG_CACHE_HOME to a folder that you can write to."
  (
    flock 9
    [[ $(environment_spec) == "$(cat "$environment/radask.yml" 2>/dev/null)" ]] || install_environment
  ) 9>"$cache/lock" || exit
  export CONDA_PREFIX=$environment PATH=$environment/bin:$PATH CCACHE_BASEDIR=$root
  export CCACHE_SLOPPINESS=pch_defines,time_macros # or it would cache nothing that uses a precompiled header
}

# build TARGET...: silent when there is nothing to do.
build() (
  cd "$root" && mkdir -p $build_folder || exit
  exec 9>$build_folder/lock
  flock 9
  failed() {
    require_space $build_folder 1 "Free some space and try again."
    fail "The build failed; the cause is above. If you changed nothing, delete $root/$build_folder and try again."
  }
  rules=$build_folder/build.ninja
  if [[ ! $rules -nt $environment/radask.yml || ! $rules -nt CMakePresets.json ]]; then
    say "Building. The first time takes several minutes."
    cmake --preset default -B $build_folder --fresh --log-level=WARNING >&2 || failed
    touch $rules
  fi
  # A file that includes libtorch takes about a gigabyte to compile.
  jobs=$(awk -v cores="$(nproc)" '/MemAvailable/ { n = int($2 / 1500000) + 1; print n < cores ? n : cores }' /proc/meminfo)
  NINJA_STATUS='[%f/%t] ' ninja -C $build_folder -j "$jobs" "$@" |
    sed -u '/^ninja: \(Entering directory\|no work to do\)/d; /Re-checking globbed directories/d' >&2 || failed
)
