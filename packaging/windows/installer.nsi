; Installs ls-sheet for one user, with no administrator rights. `build.py` defines VERSION, FOLDER and OUTPUT.
Unicode true
; Debian's NSIS can make a 64-bit installer, which a Wine with no 32-bit half can run. The official one cannot.
!if /FileExists "${NSISDIR}\Stubs\lzma_solid-amd64-unicode"
    Target amd64-unicode
!endif
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

Name "ls-sheet"
OutFile "${OUTPUT}"
BrandingText "ls-sheet ${VERSION}"
; The user's own data is in $LOCALAPPDATA\ls-sheet, which nothing here touches.
InstallDir "$LOCALAPPDATA\Programs\ls-sheet"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\ls-sheet"
!define OPEN_WITH_KEY "Software\Classes\Applications\ls-sheet.exe"
!define JSON_KEY "Software\Classes\.json\OpenWithList\ls-sheet.exe"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define MUI_ICON "${FOLDER}\_internal\ls-sheet.ico"
!define MUI_UNICON "${FOLDER}\_internal\ls-sheet.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${FOLDER}\_internal\installer.bmp"
!define MUI_WELCOMEPAGE_TEXT "$(WELCOME)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT "$(INSTALLED)"
!define MUI_FINISHPAGE_RUN "$INSTDIR\ls-sheet.exe"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(DATA_STAYS)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows' own language chooses. The first one serves for any other.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE French

LangString WELCOME ${LANG_ENGLISH} "This installs ls-sheet ${VERSION} for you alone. It needs no administrator rights.$\n$\nAn earlier version is replaced. Your sheets, campaigns and preferences stay as they are."
LangString WELCOME ${LANG_FRENCH} "ls-sheet ${VERSION} va être installé pour vous uniquement, sans droits d’administrateur.$\n$\nUne version précédente sera remplacée. Vos fiches, vos campagnes et vos préférences sont conservées."
LangString INSTALLED ${LANG_ENGLISH} "ls-sheet is now in the Start menu."
LangString INSTALLED ${LANG_FRENCH} "ls-sheet se trouve maintenant dans le menu Démarrer."
LangString DATA_STAYS ${LANG_ENGLISH} "Only the program is removed. Your sheets, campaigns and preferences stay as they are."
LangString DATA_STAYS ${LANG_FRENCH} "Seul le programme sera retiré. Vos fiches, vos campagnes et vos préférences sont conservées."
LangString STILL_OPEN ${LANG_ENGLISH} "ls-sheet is open. Close it, then try again."
LangString STILL_OPEN ${LANG_FRENCH} "ls-sheet est ouvert. Fermez-le, puis réessayez."
LangString TOO_OLD ${LANG_ENGLISH} "ls-sheet needs a 64-bit Windows 10 (version 1809) or later."
LangString TOO_OLD ${LANG_FRENCH} "ls-sheet nécessite Windows 10 (version 1809) ou plus récent, en 64 bits."

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "ls-sheet"
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription "ls-sheet"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright ""

; Windows refuses to open a running program for writing.
!macro WaitUntilClosed PROGRAM
    ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(STILL_OPEN)" /SD IDCANCEL IDRETRY`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

; By name, so that a sheet saved beside the program stays.
!macro RemoveProgram
    !insertmacro WaitUntilClosed ls-sheet.exe
    !insertmacro WaitUntilClosed ls-sheet-console.exe
    ${If} ${FileExists} "$INSTDIR\_internal\ls_sheet\*.*"
        RMDir /r "$INSTDIR\_internal"
    ${EndIf}
    Delete "$INSTDIR\ls-sheet.exe"
    Delete "$INSTDIR\ls-sheet-console.exe"
    Delete "$INSTDIR\THIRD-PARTY-NOTICES.txt"
!macroend

Section
    ${IfNot} ${RunningX64}
    ${OrIfNot} ${AtLeastBuild} 17763
        MessageBox MB_ICONSTOP "$(TOO_OLD)" /SD IDOK
        SetErrorLevel 2
        Quit
    ${EndIf}
    ; A library left by an earlier version could be loaded in place of a new one.
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r /x installer.bmp /x ls-sheet.ico "${FOLDER}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    ; The folder that the program starts in, from the shortcut and from the last page.
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\ls-sheet.lnk" "$INSTDIR\ls-sheet.exe"
    ; Offered under “Open with”, without becoming the owner of every JSON file.
    WriteRegStr HKCU "${OPEN_WITH_KEY}\shell\open\command" "" '"$INSTDIR\ls-sheet.exe" "%1"'
    WriteRegStr HKCU "${OPEN_WITH_KEY}\SupportedTypes" ".json" ""
    WriteRegStr HKCU "${JSON_KEY}" "" ""

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "ls-sheet"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\ls-sheet.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\ls-sheet.lnk"
    DeleteRegKey HKCU "${OPEN_WITH_KEY}"
    DeleteRegKey HKCU "${JSON_KEY}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
