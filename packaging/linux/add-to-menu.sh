#!/bin/sh
# Adds ls-sheet, where it now is, to this user's application menu. Run it again after moving the folder.
set -eu
here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/ls-sheet.desktop

mkdir -p "$data/applications" "$data/icons/hicolor/scalable/apps"
cp "$here/ls-sheet.svg" "$data/icons/hicolor/scalable/apps/"
# A desktop entry escapes twice: once for the command, and once for the file.
program=$(printf '%s\n' "$here/ls-sheet" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
{
    grep -v '^Exec=' "$here/ls-sheet.desktop"
    printf 'Exec="%s" %%F\n' "$program"
} >"$entry"
echo "$entry"
