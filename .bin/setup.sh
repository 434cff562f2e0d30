# shellcheck shell=bash
# What play and test share. The caller sets $root to the checkout.

export UV_PROJECT_ENVIRONMENT=$root/.venv
unset VIRTUAL_ENV

# libasound2-plugins lets PortAudio reach PulseAudio or PipeWire. Vosk needs libatomic1 on ARM.
play_packages=(ca-certificates python3 espeak-ng libportaudio2 libasound2-plugins libatomic1)

say() { echo "kings-cup: $*" >&2; }
fail() { say "$@"; exit 1; }
has() { command -v "$1" >/dev/null; }
installed() { [[ $(dpkg-query -W -f '${db:Status-Status} ' "$1" 2>/dev/null) =~ (^| )installed ]]; }

require_64_bits() {
  # Not uname: 32-bit Raspberry Pi OS boots a 64-bit kernel.
  [[ $(getconf LONG_BIT) == 64 ]] ||
    fail "This system is 32-bit, and the speech libraries are not built for that: install 64-bit Raspberry Pi OS."
}

install_packages() {
  if ! has apt-get; then
    say "This is not Debian, so see to it yourself that these are installed: $*"
    return
  fi
  local package missing=() as_root=()
  for package; do installed "$package" || missing+=("$package"); done
  ((${#missing[@]})) || return 0
  if [[ $(id -u) != 0 ]]; then
    has sudo || fail "Run this as root, then try again: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "Installing ${missing[*]}"
  # One dead source fails the update, yet the packages may still be had from the others.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-remove --no-install-recommends \
    -o DPkg::Lock::Timeout=120 "${missing[@]}" ||
    fail "Could not install ${missing[*]}: put right what apt says above, and try again."
}

install_test_packages() {
  local packages=("${play_packages[@]}" pulseaudio-utils flite chromium systemd git strace dbus-daemon python3-dbusmock)
  # PulseAudio would remove a desktop's PipeWire, or fight it for the sound card.
  if has pulseaudio || ! { installed pipewire-pulse || installed pipewire-alsa; }; then
    packages+=(pulseaudio)
  else
    say "PipeWire plays this machine's sound, so PulseAudio is left out, and with it the virtual sound card's tests."
  fi
  install_packages "${packages[@]}"
}

# Brings .venv into line with the lock file. The arguments go to `uv sync`.
sync_environment() {
  local uv=uv
  if ! has uv; then
    uv=$root/.tools/bin/uv
    if [[ ! -x $uv ]]; then
      python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
      say "Installing uv into $root/.tools"
      { python3 -m venv "$root/.tools" && "$root/.tools/bin/python" -m pip install -q --disable-pip-version-check uv; } ||
        fail "Could not install uv: check the internet connection, which only the first run needs."
    fi
  fi
  # --inexact keeps what the other script installed, and the piper extra.
  "$uv" sync --project "$root" --frozen --inexact "$@" ||
    fail "Could not install the Python packages: check the internet connection, which only the first run needs."
}

# One try for each models folder ("" is the usual one), so that no later start waits for a network.
fetch_voice() {
  local tried=$root/.venv/voice.stamp command=("$root/.venv/bin/kings-cup" models)
  [[ $(cat "$tried" 2>/dev/null) != *"<$1>"* ]] || return 0
  if [[ ! $("${command[@]}" list ${1:+--models "$1"}) =~ \ piper\ +installed ]]; then
    say "Fetching the host's voice, 64 MB"
    "${command[@]}" install piper ${1:+--models "$1"} || say "Going on without it."
  fi
  echo "<$1>" >>"$tried" || true
}
