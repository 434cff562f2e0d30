"""An emulated arm64 machine, with no network and a USB speaker, and a Debian in place of Raspberry Pi OS Lite."""

import select
import shlex
import shutil
import socket
import subprocess
import time

import numpy as np

# Of what Lite has, all that the host or its installation touches.
LITE = (
    "systemd-sysv udev dbus kmod linux-image-arm64 cloud-init network-manager wpasupplicant bluez alsa-utils polkitd "
    "python3 python3-gpiozero"
)
FILES = {
    "etc/fstab": "/dev/vda / ext4 defaults,noatime 0 0\nLABEL=bootfs /boot/firmware vfat defaults 0 0\n",
    "etc/cloud/cloud.cfg.d/99-boot-partition.cfg": (
        "datasource_list: [NoCloud, None]\ndatasource: {NoCloud: {seedfrom: 'file:///boot/firmware/'}}\n"
        "ssh_genkeytypes: []\nresize_rootfs: false\n"
    ),
    "etc/initramfs-tools/conf.d/small": "MODULES=list\nCOMPRESS=gzip\nCOMPRESSLEVEL=1\nRESUME=none\n",
    "usr/share/initramfs-tools/modules.d/disk": "virtio_pci\nvirtio_blk\next4\ncrc32c\n",
    "etc/default/locale": "LANG=C.UTF-8\n",
    "boot/firmware/.keep": "",
}
RATE = 16000
PATIENCE_S = 1800


def run(*command):
    subprocess.run(list(map(str, command)), check=True)


def make_debian(folder):
    """Leaves lite.img, and the kernel and its initrd."""
    root, ours = folder / "root", folder / "files"
    shutil.rmtree(root, ignore_errors=True)
    for name, text in FILES.items():
        (ours / name).parent.mkdir(parents=True, exist_ok=True)
        (ours / name).write_text(text)
    flags = "--arch=arm64", "--variant=apt", f"--include={LITE}", f"--essential-hook=sync-in {ours} /"
    run("mmdebstrap", *flags, "trixie", root, "deb http://deb.debian.org/debian trixie main")
    for name in "vmlinuz", "initrd.img":
        shutil.copy(next(root.glob(f"boot/{name}-*")), folder / name)
    run("mkfs.ext4", "-qF", "-E", "lazy_itable_init=0", "-d", root, folder / "lite.img", "4G")
    shutil.rmtree(root)


def make_fat(image, label, megabytes):
    image.unlink(missing_ok=True)
    run("mkfs.vfat", "-C", "-n", label, image, megabytes * 1024)


def copy_to(image, *files):
    run("mcopy", "-i", image, "-s", "-o", *files, "::")


class Machine:
    """With `paced`, its clock counts instructions, a thousand million to the second, so that it can listen live."""

    def __init__(self, folder, paced):
        self._sound, self._heard = folder / "speaker.wav", 44
        disks = [f"file={folder / name}.img,format=raw,if=virtio" for name in ("root", "boot", "table")]
        self._shell, far_shell = socket.socketpair()
        self._monitor, far_monitor = socket.socketpair()
        command = [
            *(
                "qemu-system-aarch64",
                "-M",
                "virt",
                "-cpu",
                "cortex-a72",
                "-m",
                "1G",
                "-nic",
                "none",
                "-display",
                "none",
            ),
            *(("-icount", "shift=0,sleep=off") if paced else ("-smp", "2")),
            *("-kernel", folder / "vmlinuz", "-initrd", folder / "initrd.img"),
            *("-append", "root=/dev/vda rw quiet console=tty0 systemd.debug_shell=ttyAMA0 systemd.getty_auto=no"),
            *(part for disk in disks for part in ("-drive", disk)),
            *("-chardev", f"socket,id=shell,fd={far_shell.fileno()}", "-serial", "chardev:shell"),
            *("-chardev", f"socket,id=monitor,fd={far_monitor.fileno()}", "-mon", "monitor"),
            *("-audiodev", f"wav,id=table,path={self._sound},out.frequency={RATE},out.channels=1"),
            *("-device", "qemu-xhci", "-device", "usb-audio,audiodev=table", "-device", "usb-kbd"),
        ]
        with far_shell, far_monitor:
            self.process = subprocess.Popen(command, pass_fds=[far_shell.fileno(), far_monitor.fileno()])

    def __enter__(self):
        self._read_until(b"# ")
        self.shell(
            "stty -echo; PS1= PS2=; bind 'set enable-bracketed-paste off'; export SYSTEMD_PAGER= SYSTEMD_COLORS=0"
        )
        return self

    def __exit__(self, kind, *_):
        if kind is AssertionError and self.process.poll() is None:
            print(self.shell("journalctl -b -n 60 -u 'kings-cup*'; systemctl --failed", check=False))
        self.pull_the_plug()

    def shell(self, command, check=True):
        self._shell.sendall(f"{command}\necho \"<$?\"'>done'\n".encode())
        output, _, status = self._read_until(b">done").rpartition("<")
        assert not check or status == "0", f"{command}\n{output}"
        return output.strip()

    def eventually(self, condition, seconds):
        """By the machine's own clock."""
        waiting = f"timeout {seconds} sh -c {shlex.quote(f'until {condition}; do sleep 1; done')}"
        return self.shell(f"{waiting} >/dev/null 2>&1 && echo so", check=False).endswith("so")

    def press_a_key(self):
        self._monitor.sendall(b"sendkey ret\n")

    def new_sound(self):
        """What the speaker has played since the last call."""
        data = self._sound.read_bytes()[self._heard :]
        self._heard += len(data) // 2 * 2
        return np.frombuffer(data[: len(data) // 2 * 2], "<i2").astype(np.float32) / 32768

    def pull_the_plug(self):
        self.process.kill()
        self.process.wait()

    def _read_until(self, mark):
        data, deadline = b"", time.monotonic() + PATIENCE_S
        while mark not in data:
            if not select.select([self._shell], [], [], max(deadline - time.monotonic(), 0))[0]:
                raise TimeoutError(data[-2000:])
            if not (more := self._shell.recv(4096)):
                raise EOFError(data[-2000:])
            data += more
        return data.partition(mark)[0].decode(errors="replace").replace("\r", "")
