# shellcheck shell=bash
# What check-windows downloads. Each part is kept, and made again only when its recipe changes.

DEBIAN_SUITE=trixie # for Wine 10; Debian 12's Wine 8 is too old for Qt 6
DEBIAN_PACKAGES=wine,wine64,nsis,binutils-mingw-w64-x86-64,fontconfig,fonts-dejavu-core
DEBIAN_PACKAGES+=,xvfb,xdotool,x11-apps,netpbm,procps
PYTHON_VERSION=$(<packaging/python-version.txt)

apt_install() {
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
}

make_wine_root() { cached "$1" "$DEBIAN_SUITE $DEBIAN_PACKAGES" bootstrap_debian "$1"; }

bootstrap_debian() {
  local mirror
  apt_install debootstrap
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  [[ $mirror ]] || fail "apt's sources name no Debian mirror"
  debootstrap --variant=minbase --include="$DEBIAN_PACKAGES" "$DEBIAN_SUITE" "$1" "$mirror" \
    >"$1.log" 2>&1 || fail "debootstrap failed: see $1.log"
}

make_windows_python() {
  local wheels=$1/python/Lib/site-packages
  cached "$1/python" "$PYTHON_VERSION" install_python "$1"
  cached "$wheels" "$(cat packaging/constraints.txt pyproject.toml)" install_wheels "$wheels"
}

install_python() {
  command -v micromamba >/dev/null || fail "install micromamba: it fetches the Windows Python"
  # Its package folder stays beside the Python, because the build reads licences from it.
  MAMBA_ROOT_PREFIX=$1/conda micromamba create --yes --quiet --prefix "$1/python" \
    --override-channels --channel conda-forge --platform win-64 "python=$PYTHON_VERSION"
  rm -rf "$1/python/lib" # under Wine, it would hide Lib
}

install_wheels() {
  python3 -m pip --version &>/dev/null || apt_install python3-pip
  "$(python3 -c 'import run; print(run.find_uv())')" pip install --quiet --target "$1" \
    --python python3 --python-platform x86_64-pc-windows-msvc --python-version "$PYTHON_VERSION" \
    --only-binary :all: --constraint packaging/constraints.txt \
    --requirements pyproject.toml --group build
}
