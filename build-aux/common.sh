# shellcheck shell=bash
# What build-aux/run, build-aux/test and .ci/run share: getting packages, and building.

source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=$(realpath -m "${REVIEWER_BUILD_DIR:-$source_dir/_build}")
data_dir=${XDG_DATA_HOME:-$HOME/.local/share}/reviewer
onnxruntime_prefix=$data_dir/onnxruntime

# A requirement is a Debian package, then how to recognize it on other distributions: as a
# program, a pkg-config module, or a file under /usr.
# shellcheck disable=SC2034 # Read by the scripts that source this file.
app_requirements=(
  'gcc                 program cc'
  'libc6-dev           file    include/stdio.h'
  'meson               program meson'
  'ninja-build         program ninja'
  'pkgconf             program pkg-config'
  'gettext             program msgfmt'
  'libxml2-utils       program xmllint'
  'desktop-file-utils  program update-desktop-database'
  'libgtk-4-bin        program gtk4-update-icon-cache'
  'libglib2.0-dev      module  gio-2.0'
  'libgtk-4-dev        module  gtk4'
  'libadwaita-1-dev    module  libadwaita-1'
  'libarchive-dev      module  libarchive'
  'libicu-dev          module  icu-uc'
  'libjson-glib-dev    module  json-glib-1.0'
  'libpoppler-glib-dev module  poppler-glib'
  'libsecret-1-dev     module  libsecret-1'
  'libsoup-3.0-dev     module  libsoup-3.0'
  'libsqlite3-dev      module  sqlite3'
  'libxml2-dev         module  libxml-2.0'
  'libtesseract-dev    module  tesseract'
  'libleptonica-dev    module  lept'
  'libheif-dev         module  libheif'
  'libwebp-dev         module  libwebp'
  'libyaml-dev         module  yaml-0.1'
  'libzbar-dev         module  zbar'
  'tesseract-ocr-eng   file    share/*/eng.traineddata'
  'tesseract-ocr-deu   file    share/*/deu.traineddata'
  'tesseract-ocr-fra   file    share/*/fra.traineddata'
  'tesseract-ocr-osd   file    share/*/osd.traineddata'
  'adwaita-icon-theme  file    share/icons/Adwaita/index.theme'
  'librsvg2-common     file    lib*/librsvg-2.so*'
  'shared-mime-info    file    share/mime/mime.cache'
  'glib-networking     file    lib*/gio/modules/libgiognutls.so'
  'ca-certificates     file    *bin/update-ca-*'
  'poppler-data        file    share/poppler/cMap'
  'fonts-cantarell     file    share/fonts/*Cantarell*'
  'fonts-dejavu-core   file    share/fonts/*DejaVuSans*'
  'fonts-liberation    file    share/fonts/*LiberationSans*'
)

on_debian() {
  grep -qsx 'ID=debian' /etc/os-release
}

# is_present PACKAGE KIND NAME
is_present() {
  if on_debian; then
    [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$1" 2>/dev/null) =~ (^| )installed ]]
    return
  fi

  case $2 in
    program) command -v "$3" >/dev/null ;;
    module) pkg-config --exists "$3" 2>/dev/null ;;
    file) [[ -n $(find /usr -maxdepth 5 -path "/usr/$3" -print -quit 2>/dev/null) ]] ;;
  esac
}

install_packages() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing, and so is sudo. As root, run: apt-get install $*" >&2
      exit 1
    fi
    as_root=(sudo "${as_root[@]}")
  fi

  echo "Installing $*"
  # One unreachable source fails the update, though the packages may come from another.
  "${as_root[@]}" apt-get -qq update || true
  "${as_root[@]}" apt-get -qq -o DPkg::Lock::Timeout=300 install --no-install-recommends "$@"
}

# require REQUIREMENT...
# Installs what is missing on Debian, and names it elsewhere.
require() {
  local requirement package kind name packages=() report=() blocked=false

  for requirement; do
    read -r package kind name <<<"$requirement"
    if ! is_present "$package" "$kind" "$name"; then
      packages+=("$package")
      report+=("$package (for the $kind ${name##*/})")
      # Distributions keep files in different places, so an unfound one is only reported.
      [[ $kind == file ]] || blocked=true
    fi
  done

  if ((${#packages[@]} == 0)); then
    return
  elif on_debian; then
    install_packages "${packages[@]}"
  else
    echo "These Debian packages, or your distribution's equivalents, seem to be missing:" >&2
    printf '  %s\n' "${report[@]}" >&2
    if $blocked; then
      exit 1
    fi
  fi
}

# install_from_conda_forge TITLE PREFIX PACKAGE...
install_from_conda_forge() {
  if ! command -v micromamba >/dev/null; then
    echo "$1 cannot be fetched from conda-forge, since micromamba is missing." >&2
    return 1
  fi

  echo "Downloading $1 from conda-forge into $2" >&2
  micromamba create --yes --quiet --prefix "$2" --override-channels --channel conda-forge \
    "${@:3}" >&2
}

# install_ollama PREFIX
# From conda-forge, unless it is there already. Its llama.cpp is built without AVX, and far slower.
install_ollama() {
  [[ -x $1/bin/ollama ]] || install_from_conda_forge Ollama "$1" 'ollama=*=cpu*'
}

# Prints where ONNX Runtime is, and fails if it is nowhere. The build looks in the same places.
find_onnxruntime() {
  local prefix

  if pkg-config --atleast-version=1.20 libonnxruntime 2>/dev/null; then
    pkg-config --variable=libdir libonnxruntime
    return
  fi
  for prefix in "$onnxruntime_prefix" ${CONDA_PREFIX:+"$CONDA_PREFIX"}; do
    if [[ -e $prefix/lib/libonnxruntime.so ]]; then
      echo "$prefix/lib"
      return
    fi
  done
  return 1
}

install_onnxruntime() {
  [[ -e $onnxruntime_prefix/lib/libonnxruntime.so ]] ||
    install_from_conda_forge 'ONNX Runtime' "$onnxruntime_prefix" 'onnxruntime-cpp=1.24.2=*cpu*'
}

# Reviewer works without it, so a failure is only reported.
provide_onnxruntime() {
  find_onnxruntime >/dev/null || install_onnxruntime ||
    echo "Without ONNX Runtime, scans are read by Tesseract alone. See docs/installing.md." >&2
}

# configure [-DOPTION=VALUE...]
# Meson does not notice by itself that ONNX Runtime has come or gone.
configure() {
  local runtime stamp=$build_dir/onnxruntime.stamp

  runtime=$(find_onnxruntime) || runtime=none
  if [[ ! -f $build_dir/build.ninja ]]; then
    meson setup "$@" "$build_dir" "$source_dir"
  elif ! grep -qsxF "$runtime" "$stamp"; then
    meson setup --reconfigure "$@" "$build_dir" "$source_dir"
  elif (($# > 0)); then
    meson configure "$@" "$build_dir"
  fi
  echo "$runtime" >"$stamp"
}

# build [-DOPTION=VALUE...]
build() {
  configure "$@"
  ninja -C "$build_dir" -j "$(nproc)"
}

# Only the programs, and what they need to run uninstalled.
build_programs() {
  # shellcheck disable=SC2119 # It keeps the options that the build has.
  configure
  ninja -C "$build_dir" -j "$(nproc)" src/reviewer src/reviewer-cli data/gschemas.compiled \
    reviewer-gmo
}
