# shellcheck shell=bash
# Sourced by the other scripts: the system packages that they need, by their Debian names.

# To build with sound, and to open a window on X11 or Wayland.
GAME_PACKAGES=(gcc libc6-dev libasound2-dev libvulkan1 libx11-6 libx11-xcb1 libxcursor1 libxi6
    libxkbcommon0 libxkbcommon-x11-0)
# Two packages provide it, and on some releases each would remove the other.
command -v pkg-config >/dev/null || GAME_PACKAGES+=(pkgconf)

# Installs those that are missing on Debian and Ubuntu, and names them all on any other Linux.
need_packages() {
    [ "$(uname -s)" = Linux ] || return 0
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This needs your system's equivalents of these Debian packages: $*" >&2
        return 0
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing system packages: ${missing[*]}" >&2
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

need_rust() {
    command -v cargo >/dev/null || {
        echo "This needs Rust 1.95 or later: see https://rustup.rs" >&2
        exit 1
    }
}

# Installs the tools in web/package.json.
need_web_tools() {
    command -v npm >/dev/null || need_packages nodejs npm
    if [ ! web/node_modules/.package-lock.json -nt web/package-lock.json ]; then
        echo "Installing the page's checkers in web/node_modules." >&2
        npm ci --prefix web --no-audit --no-fund >&2
    fi
}
