; The per-user Windows installer. It packs what `python run.py freeze` left in dist/.

!cd ..
!cd ..
!include "build\names.nsh"

; Debian's NSIS can make a 64-bit installer, the only kind that a 64-bit-only Wine runs.
; NSIS for Windows makes 32-bit ones, which every Windows runs.
!if /FileExists "${NSISDIR}\Stubs\zlib-amd64-unicode"
  Target amd64-unicode
!else
  Target x86-unicode
!endif

!ifdef UNCOMPRESSED
  SetCompress off
!else
  SetCompressor /SOLID lzma
  SetCompressorDictSize 32
!endif

!include "MUI2.nsh"
!include "FileFunc.nsh"
!include "WinVer.nsh"
!include "packaging\windows\close-app.nsh"

!define APP "$INSTDIR\${WINDOWED_PROGRAM}"
!define UNINSTALLER "$INSTDIR\uninstall.exe"
!define SHORTCUT "$SMPROGRAMS\${NAME}.lnk"
!define FILE_TYPE "${NAME}.Character"
!define EXTENSION_KEY "Software\Classes\.${EXTENSION}"
!define FILE_TYPE_KEY "Software\Classes\${FILE_TYPE}"
!define INSTALLED_APP_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\${NAME}"

Name "${NAME}"
OutFile "${INSTALLER}"
BrandingText "${NAME} ${VERSION}"
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${INSTALLED_APP_KEY}" "InstallLocation"

VIProductVersion "${FOUR_NUMBERS}"
VIAddVersionKey "ProductName" "${NAME}"
VIAddVersionKey "ProductVersion" "${VERSION}"
VIAddVersionKey "FileVersion" "${VERSION}"
VIAddVersionKey "FileDescription" "${NAME} installer"
VIAddVersionKey "CompanyName" "${PUBLISHER}"
VIAddVersionKey "LegalCopyright" "${COPYRIGHT}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} ${VERSION} for you alone. It needs no \
  administrator and no network.$\n$\nIf ${NAME} is open, it will save your characters and close."
!define MUI_FINISHPAGE_RUN "${APP}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes ${NAME}. Your characters and settings stay."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"

; By name and never the whole folder, in which a player may have saved a character.
!macro RemoveProgram
  RMDir /r "$INSTDIR\${LIBRARIES}"
  Delete "$INSTDIR\${CONSOLE_PROGRAM}"
  Delete "${APP}"
  Delete "${UNINSTALLER}"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "${NAME} needs Windows 10 or later." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section "Install"
  !insertmacro CloseApp
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File "${FROZEN}\${CONSOLE_PROGRAM}" "${FROZEN}\${WINDOWED_PROGRAM}"
  WriteUninstaller "${UNINSTALLER}"
  SetOutPath "$INSTDIR\${LIBRARIES}"
  File /r "${FROZEN}\${LIBRARIES}\*"
  SetOutPath "$INSTDIR"
  CreateShortcut "${SHORTCUT}" "${APP}"

  WriteRegStr HKCU "${EXTENSION_KEY}" "" "${FILE_TYPE}"
  WriteRegStr HKCU "${FILE_TYPE_KEY}" "" "${DOCUMENT_KIND}"
  WriteRegStr HKCU "${FILE_TYPE_KEY}\DefaultIcon" "" "${APP},0"
  WriteRegStr HKCU "${FILE_TYPE_KEY}\shell\open\command" "" '"${APP}" "%1"'
  ${RefreshShellIcons}

  WriteRegStr HKCU "${INSTALLED_APP_KEY}" "DisplayName" "${NAME}"
  WriteRegStr HKCU "${INSTALLED_APP_KEY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${INSTALLED_APP_KEY}" "DisplayIcon" "${APP},0"
  WriteRegStr HKCU "${INSTALLED_APP_KEY}" "Publisher" "${PUBLISHER}"
  WriteRegStr HKCU "${INSTALLED_APP_KEY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${INSTALLED_APP_KEY}" "UninstallString" '"${UNINSTALLER}"'
  WriteRegStr HKCU "${INSTALLED_APP_KEY}" "QuietUninstallString" '"${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${INSTALLED_APP_KEY}" "NoModify" 1
  WriteRegDWORD HKCU "${INSTALLED_APP_KEY}" "NoRepair" 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${INSTALLED_APP_KEY}" "EstimatedSize" $0
SectionEnd

Section "Uninstall"
  !insertmacro CloseApp
  !insertmacro RemoveProgram
  RMDir "$INSTDIR"
  Delete "${SHORTCUT}"
  ReadRegStr $0 HKCU "${EXTENSION_KEY}" ""
  ${If} $0 == "${FILE_TYPE}"
    DeleteRegKey HKCU "${EXTENSION_KEY}"
  ${EndIf}
  DeleteRegKey HKCU "${FILE_TYPE_KEY}"
  DeleteRegKey HKCU "${INSTALLED_APP_KEY}"
  ${RefreshShellIcons}
SectionEnd
