#!/bin/bash
# Proves a Linux archive in a Debian root that has no Python, no Qt and no X library, on an X server outside it.
#   tests/packaging/minimal_root.sh ARCHIVE FOLDER
# Run it as root, with debootstrap, xvfb, xdotool and x11-xkb-utils installed. FOLDER is made if it is absent.
set -euo pipefail
archive=$1 root=$(realpath -m "$2")
fail() { echo "FAILED: $1" >&2; exit 1; }

# Beyond the base system, only data: a font, and the tables of dead keys.
[ -d "$root" ] || debootstrap --variant=minbase --include=fonts-dejavu-core,fontconfig-config,libx11-data \
    bookworm "$root" >/dev/null
[ -e "$root/etc/debian_version" ] || fail "$root is not a Debian root"
if chroot "$root" dpkg-query -W | grep -E '^(python|libpython|libqt|libxcb|libx11-6|libgl1|libwayland)'; then
    fail "the root is not minimal"
fi
rm -rf "$root/opt/ls-sheet" "$root/home/joueur"
tar -xf "$archive" -C "$root/opt"
install -d -o 1000 "$root/home/joueur"
home=$root/home/joueur

exec 3< <(exec Xvfb -displayfd 1 -noreset -screen 0 1366x768x24 2>/dev/null)
started=($!)
trap 'kill "${started[@]}" 2>/dev/null || true' EXIT
read -r screen <&3
export DISPLAY=:$screen

# As an ordinary user. The root gets a /proc of its own, which ends with the program.
inside=(unshare --mount-proc="$root/proc" chroot --userspec=1000:1000 "$root"
    env -i -C /home/joueur HOME=/home/joueur LANG=C.UTF-8 LANGUAGE=fr DISPLAY="$DISPLAY")

timeout 300 "${inside[@]}" LS_SHEET_PROBE=smoke LS_SHEET_HOME=smoke /opt/ls-sheet/ls-sheet ||
    fail "the walkthrough: $(cat "$home/report.json")"
grep '"platform": "xcb"' "$home/report.json" || fail "no X11 window"
"${inside[@]}" /opt/ls-sheet/ls-sheet export campagne/players/Maëlle.json commande.pdf
grep -q /FontFile "$home/commande.pdf" || fail "the PDF has no text"
"${inside[@]}" /opt/ls-sheet/add-to-menu.sh

setxkbmap fr
"${inside[@]}" /opt/ls-sheet/ls-sheet &
started=($! "${started[@]}")
window=$(timeout 60 xdotool search --sync --onlyvisible --name '^ls-sheet$')
xdotool windowfocus --sync "$window" sleep 1 key ctrl+n sleep 2
# By key code, as on an AZERTY keyboard: ^ then e, ¨ then i.
xdotool key --delay 100 34 26 50+34 31 Tab
for _ in $(seq 20); do
    if grep -rhs '"name": "êï"' "$home/.local/share/ls-sheet/drafts"; then
        echo "Passed: the walkthrough, PDF, menu entry and dead keys."
        exit
    fi
    sleep 0.5
done
fail "the dead keys did not give êï"
