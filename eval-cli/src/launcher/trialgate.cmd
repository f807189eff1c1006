@echo off
rem Starts Trialgate on Windows.
setlocal DisableDelayedExpansion
set "TRIALGATE_JAVA=java.exe"
if defined JAVA_HOME set "TRIALGATE_JAVA=%JAVA_HOME:"=%\bin\java.exe"
"%TRIALGATE_JAVA%" -fullversion >nul 2>&1
if errorlevel 1 (
  echo error: cannot find java; set JAVA_HOME to Java 17 or later>&2
  exit /b 4
)
"%TRIALGATE_JAVA%" "@%~dp0..\lib\jvm.options" %JAVA_OPTS% -jar "%~dp0..\lib\trialgate.jar" %*
exit /b %ERRORLEVEL%
