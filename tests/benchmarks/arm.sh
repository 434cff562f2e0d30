#!/usr/bin/env bash
# arm.sh FOLDER: installs the locked packages for aarch64 into FOLDER, and plays a spoken script there under qemu-user.
# Run it as root on Debian 12, with uv, debootstrap, qemu-user-static and flite installed. It needs about 700 MB.
set -euo pipefail
checkout=$(readlink -f "$(dirname "$0")/../..")
mkdir -p "${1:?Give a folder to work in.}"
cd "$1"

# Unpacking is enough: nothing is configured, so no ARM program has to run through the kernel.
if [[ ! -e debian/usr/bin/python3.11 ]]; then
  debootstrap --arch=arm64 --foreign --variant=minbase --include=python3,espeak-ng,libatomic1 bookworm debian >/dev/null
  for package in debian/var/cache/apt/archives/*.deb; do
    dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C debian
  done
fi

uv export -q --project "$checkout" --frozen --no-dev --no-emit-project >requirements.txt
# Raspberry Pi OS 12 has glibc 2.36 and Python 3.11, and its successor has Python 3.13. srt is pure Python with no wheel.
for_arm=(--python-platform aarch64-manylinux_2_36 --only-binary :all: --no-binary srt -r requirements.txt)
uv pip install -q --target packages --python-version 3.11 "${for_arm[@]}"
uv pip install -q --target packages-3.13 --python-version 3.13 --dry-run "${for_arm[@]}"
echo "The locked packages have aarch64 wheels for Python 3.11 and 3.13."
uv pip install -q --target packages --no-deps --reinstall "$checkout"

# The Cortex-A72 is a Raspberry Pi 4's processor, so an instruction that it lacks fails here too.
# onnxruntime crashes on reading an x86 machine's /proc/cpuinfo, and qemu looks for it in this folder first.
[[ ! -L debian/proc ]] || rm debian/proc # in a container, debootstrap links it to the real one
mkdir -p debian/proc
for ((core = 0; core < $(nproc --all); core++)); do
  printf 'processor\t: %d\nFeatures\t: fp asimd evtstrm crc32 cpuid\nCPU implementer\t: 0x41\n' "$core"
  printf 'CPU architecture: 8\nCPU variant\t: 0x0\nCPU part\t: 0xd08\nCPU revision\t: 3\n\n'
done >debian/proc/cpuinfo
python() { PYTHONPATH=packages qemu-aarch64-static -cpu cortex-a72 -L debian debian/usr/bin/python3.11 -P "$@"; }
python -c 'import platform, pywebrtc_audio, vosk; print(platform.machine(), platform.python_version())'

number=0
for words in draw animals elephant "I give up" draw "nobody may point with a finger" draw draw draw draw; do
  flite -voice rms -t "$words" -o "$((++number)).wav"
  printf '@hear %s\n@wait 3\n' "$number.wav"
done >script.txt
rm -rf home
python -m host play --script script.txt --json --players Ann,Ben,Cy --deck 10S,JH,KH,KS,KD,KC \
  --home home >game.json
python3 - <<'PYTHON'
import json

replies = [json.loads(line) for line in open("game.json")]
print(*(" ".join(reply["said"]) for reply in replies if reply["said"]), sep="\n")
state = replies[-1]["state"]
assert state["over"] and "finger" in state["house_rules"][0], state
assert any(reply["state"]["round"] and reply["state"]["round"]["answers"] == ["elephant"] for reply in replies)
PYTHON
