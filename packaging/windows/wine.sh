# shellcheck shell=bash
# A clean Wine prefix, with what Wine lacks of Windows filled in.

export DISPLAY=:70 WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;ucrtbase=n,b;winedbg.exe=d'

# With a time limit, and with Unix line ends.
wine() { timeout 600 wine "$@" </dev/null 2>&1 | tr -d '\r'; }

wine_finishes() { timeout 120 wineserver --wait; }

start_screen() {
  Xvfb "$DISPLAY" -screen 0 1400x860x24 -nolisten tcp -noreset &>/dev/null &
  expect "the virtual screen starts" soon quietly xdotool getdisplaygeometry
}

# fresh_prefix FOLDER PYTHON
fresh_prefix() {
  export WINEPREFIX=$1
  rm -rf "$1"
  timeout 300 wineboot --init &>/dev/null
  wine_finishes
  # numpy needs functions that Wine's own C runtime lacks.
  cp "$2/ucrtbase.dll" "$1/drive_c/windows/system32"
  make_icu_stand_in "$2/Lib/site-packages/PySide6/Qt6Core.dll" "$1/drive_c/windows/system32"
}

# Qt links to Windows' icuuc.dll, for text encodings that the app never asks for. Wine has no such
# library, so the prefix gets one in which every function returns 0.
make_icu_stand_in() {
  local tools=x86_64-w64-mingw32
  {
    $tools-objdump -p "$1" | grep -oiE '\bucnv_\w+' | sed 's/.*/.globl &\n&:/'
    echo 'xor %eax, %eax; ret'
  } | $tools-as -o /tmp/icuuc.o
  $tools-ld --shared --export-all-symbols --entry 0 -o "$2/icuuc.dll" /tmp/icuuc.o
}
