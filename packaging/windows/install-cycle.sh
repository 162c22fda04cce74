#!/usr/bin/env bash
# The part of check-windows that runs inside its Wine root. The argument is the folder that holds
# the Windows Python and the copy of the source.
set -euo pipefail
files=$1
cd "$files/source"

# shellcheck source=packaging/windows/steps.sh
source packaging/windows/steps.sh
# shellcheck source=packaging/windows/wine.sh
source packaging/windows/wine.sh

MOST_BYTES=40000000
OLD_VERSION=0.0.1
INSTALLED_APP='HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Gambeson'
EXTENSION='HKCU\Software\Classes\.gambeson'
FILE_TYPE='HKCU\Software\Classes\Gambeson.Character'

user=$files/prefix/drive_c/users/root
program=$user/AppData/Local/Programs/Gambeson
shortcut="$user/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Gambeson.lnk"
data=$user/AppData/Roaming/Gambeson
characters=$user/Documents/Gambeson

prints() { [[ $("${@:2}") == *"$1"* ]]; }
registered() { quietly wine reg query "$1"; }
showing() { quietly xdotool search --onlyvisible --name "^$1.*Gambeson"; }
app_processes() { pgrep --full '^C:.*gambesonw\.exe'; }
one_app_runs() { (($(app_processes | wc -l) == 1)); }
# The shell's own command for a double click. Its output is not piped, which would wait for the app.
double_click() { quietly timeout 60 wine start /unix "$1" || fail "could not open $1"; }
# The app writes its window's place only when it closes in good order, after saving.
closed_in_good_order() { grep -q '^geometry=' "$data/settings.ini"; }
product_version() { x86_64-w64-mingw32-windres "$1" | grep '"ProductVersion"'; }
players_files() { sha256sum "$characters"/* "$program"/*.gambeson "$data/kept"; }

start_screen

step "Freeze"
fresh_prefix "$files/prefix" "$files/python"
WINEPATH="Z:$files/python;Z:$files/python/Library/bin" \
  expect "the app builds and passes its self-test" wine "$files/python/python.exe" packaging/build.py
wine_finishes
expect "no network library and no stand-in is bundled" \
  not grep -iE 'icuuc|ucrtbase|network|libssl' <(find dist/gambeson -name '*.dll')

step "Make the installer, and an older one to upgrade from"
makensis -V2 -WX packaging/windows/installer.nsi
installer=$(echo dist/*-setup.exe)
bytes=$(stat --format %s "$installer")
expect "the installer, at $bytes bytes, is under $MOST_BYTES" test "$bytes" -lt $MOST_BYTES
cp -rl dist/gambeson build/old
echo >build/old/gambeson-libraries/PySide6/dropped-since.dll
makensis -V2 -WX -DUNCOMPRESSED -DVERSION=$OLD_VERSION -DFROZEN=build/old \
  -DINSTALLER=build/old.exe packaging/windows/installer.nsi

step "Install the older one into a clean prefix"
fresh_prefix "$files/prefix" "$files/python"
expect "it installs silently" wine build/old.exe /S
expect "it is in the Start menu" test -f "$shortcut"
expect "it is in Installed apps" prints $OLD_VERSION wine reg query "$INSTALLED_APP"

step "Open characters by double click"
# Windows merges a user's file types with the machine's. Wine reads only the machine's.
for key in "$EXTENSION" "$FILE_TYPE"; do
  expect "$key is registered" quietly wine reg copy "$key" "${key/HKCU/HKLM}" /s /f
done
mkdir -p "$characters"
first="$characters/Zoë the first.gambeson" second=$characters/second.gambeson
echo '{"format": 1, "game": "upheaval", "name": "Opened first"}' >"$first"
sed '0,/"name": "[^"]*"/s//"name": "Opened second"/' \
  resources/gambeson_resources/examples/upheaval.gambeson >"$second"
double_click "$first"
expect "the first opens" soon showing "Opened first"
double_click "$second"
expect "the second opens" soon showing "Opened second"
expect "it took the first one's window" not showing "Opened first"
expect "the second launch has ended" soon one_app_runs
sleep 1 # for the painting to finish
xwd -root -silent | xwdtopnm -quiet | pnmtopng -quiet >dist/windows.png

step "Upgrade while the app does not answer"
app=$(app_processes)
kill -STOP "$app"
expect "the installer gives up" not wine "$installer" /S
expect "the older version is whole" diff -r --exclude uninstall.exe build/old "$program"
expect "the app is left running" one_app_runs

step "Upgrade while the app runs"
kill -CONT "$app" # it now obeys the requests that have queued up
expect "the app closes once it answers" soon not quietly app_processes
sed -i '/^geometry=/d' "$data/settings.ini"
double_click "$shortcut"
expect "the Start menu entry reopens the characters" soon showing "Opened second"
expect "it installs silently" wine "$installer" /S
expect "the app was closed" not app_processes
expect "the app had the chance to save" closed_in_good_order
expect "only the new version's files remain" diff -r --exclude uninstall.exe dist/gambeson "$program"
version=$(wine "$program/gambeson.exe" --version)
expect "Installed apps shows $version" \
  prints "${version#Gambeson }" wine reg query "$INSTALLED_APP" /v DisplayVersion

step "Run the installed programs"
expect "the console one passes its self-test" wine "$program/gambeson.exe" --self-test
expect "the windowed one passes it too" wine "$program/gambesonw.exe" --self-test
expect "sheet prints a character" prints "Opened first" wine "$program/gambeson.exe" sheet "Z:$first"
expect "the programs carry their version" \
  prints "${version#Gambeson }" product_version "$program/gambesonw.exe"
expect "the licences are there" \
  grep -q "GNU LESSER GENERAL PUBLIC LICENSE" "$program/gambeson-libraries/Licences.txt"

step "Uninstall while the app runs"
cp "$first" "$program/saved here by mistake.gambeson"
echo "anything that the app keeps" >"$data/kept"
double_click "$second"
expect "the app is open" soon showing "Opened second"
before=$(players_files)
expect "it uninstalls silently" wine "$program/uninstall.exe" /S
expect "the app and the uninstaller end" wine_finishes
expect "characters and the app's data are untouched" test "$(players_files)" = "$before"
expect "the settings stay" closed_in_good_order
expect "the program is gone" test "$(ls -A "$program")" = "saved here by mistake.gambeson"
expect "the Start menu entry is gone" not test -e "$shortcut"
for key in "$INSTALLED_APP" "$EXTENSION" "$FILE_TYPE"; do
  expect "$key is gone" not registered "$key"
done
