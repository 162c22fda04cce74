; Closes the installed app as a click on its close button would, so that it saves. Never kills it.

!include "LogicLib.nsh"
!include "WinMessages.nsh"

!define CLOSE_TRIES 30
!define CLOSE_PAUSE_MS 500
!define PROCESS_QUERY_LIMITED_INFORMATION 0x1000

Var InUse
Var Tries
Var Window

; Windows lets nobody write to a program that is running.
!macro NoteIfInUse PROGRAM
  ${If} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${If} ${Errors}
      StrCpy $InUse "yes"
    ${Else}
      FileClose $0
    ${EndIf}
  ${EndIf}
!macroend

!macro AskWindowsToClose
  StrCpy $Window 0
  ${Do}
    FindWindow $Window "" "" 0 $Window
    ${IfThen} $Window == 0 ${|} ${ExitDo} ${|}
    ; Qt's windows only: closing the console that started the app would end it unsaved.
    System::Call "user32::GetClassName(p $Window, t .r0, i 3)"
    System::Call "user32::IsWindowVisible(p $Window) i .r1"
    ${If} $0 == "Qt"
    ${AndIf} $1 <> 0
      System::Call "user32::GetWindowThreadProcessId(p $Window, *i .r0)"
      System::Call "kernel32::OpenProcess(i ${PROCESS_QUERY_LIMITED_INFORMATION}, i 0, i r0) p .r1"
      System::Call "kernel32::QueryFullProcessImageName(p r1, i 0, t .r0, *i ${NSIS_MAX_STRLEN})"
      System::Call "kernel32::CloseHandle(p r1)"
      ${If} $0 == "$INSTDIR\${WINDOWED_PROGRAM}"
      ${OrIf} $0 == "$INSTDIR\${CONSOLE_PROGRAM}"
        System::Call "user32::PostMessage(p $Window, i ${WM_CLOSE}, p 0, p 0)"
      ${EndIf}
    ${EndIf}
  ${Loop}
!macroend

; Aborts, with nothing changed, if the app stays open: it does when it has edits it cannot save.
!macro CloseApp
  StrCpy $Tries 0
  ${Do}
    StrCpy $InUse "no"
    !insertmacro NoteIfInUse "${WINDOWED_PROGRAM}"
    !insertmacro NoteIfInUse "${CONSOLE_PROGRAM}"
    ${IfThen} $InUse == "no" ${|} ${ExitDo} ${|}
    ${If} $Tries >= ${CLOSE_TRIES}
      ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
          "${NAME} is still open. Close it, then choose Retry." /SD IDCANCEL IDRETRY`
        Abort "${NAME} is still open. Nothing was changed."
      ${EndIf}
      StrCpy $Tries 0
    ${EndIf}
    !insertmacro AskWindowsToClose
    Sleep ${CLOSE_PAUSE_MS}
    IntOp $Tries $Tries + 1
  ${Loop}
!macroend
